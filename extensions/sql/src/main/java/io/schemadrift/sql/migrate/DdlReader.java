package io.schemadrift.sql.migrate;

import static io.schemadrift.sql.migrate.DdlWords.MODIFIERS;
import static io.schemadrift.sql.migrate.DdlWords.OTHER_KINDS;
import static io.schemadrift.sql.migrate.DdlWords.RELATIONS;
import static io.schemadrift.sql.migrate.DdlWords.afterModifiers;

import io.schemadrift.model.sql.SqlToken;
import io.schemadrift.sql.text.Dialect;
import io.schemadrift.sql.text.Dialect.Engine;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Turns one statement that makes, drops or renames a table or a column into steps. */
record DdlReader(Dialect dialect, Steps steps) {
  /** An {@code optional} statement stands under a condition, and so may not have run. */
  void read(Words words, boolean optional) {
    SqlToken first = words.take();
    boolean replaces = words.skip("or", "replace");
    while (words.isAt(0, MODIFIERS)) {
      words.take();
    }
    boolean ofView = words.peek(0).is("view");
    boolean ofRelation = words.isAt(0, RELATIONS);
    if (ofRelation) {
      words.take();
    }
    if (first.is("rename")) {
      rename(words, optional);
    } else if (first.is("alter") && ofRelation) {
      AlterTable.read(words, optional, steps);
    } else if (first.is("alter") && words.skip("schema")) {
      alterSchema(words, optional);
    } else if (first.is("create") && ofRelation) {
      create(words, optional, replaces, ofView);
    } else if (first.is("drop") && ofRelation) {
      boolean conditional = words.skipCondition() || optional;
      names(words).forEach(path -> steps.add(new Step.Drop(steps.name(path)), conditional));

    } else if (first.is("use") || (first.is("set") && setsSchema(words))) {
      steps.switchTo(names(words).stream().map(path -> path.get(0)).toList());
    } else if (words.looksLikeRename() && !altersOther(words)) {
      throw words.unreadable("it is no statement that renames");
    }
  }

  private static boolean altersOther(Words words) {
    Words all = new Words(words.script(), words.all());
    return IntStream.range(0, all.all().size())
        .anyMatch(
            i -> all.peek(i).is("alter") && all.isAt(afterModifiers(all, i + 1), OTHER_KINDS));
  }

  private static boolean setsSchema(Words words) {
    words.skip("session");
    boolean sets = words.skip("search_path") || words.skip("schema");
    words.skip("to");
    words.skip("=");
    return sets;
  }

  private static List<List<String>> names(Words words) {
    return words.items().stream().map(Words::path).filter(path -> !path.isEmpty()).toList();
  }

  private void rename(Words words, boolean optional) {
    if (words.isAt(0, OTHER_KINDS) && !words.peek(1).is("to") && !words.peek(1).is(".")) {
      return;
    }
    boolean ofColumn = words.skip("column");
    boolean conditional = words.skipCondition() || optional;
    for (Words item : words.items()) {
      if (item.all().isEmpty()) {
        throw words.unreadable("a name is missing");
      }
      Renaming renaming = Renaming.around(item);
      List<String> from = renaming.from();
      int last = from.size() - 1;
      if (!ofColumn) {
        steps.add(steps.move(steps.name(from), renaming.to()), conditional);
      } else if (last == 0) {
        throw words.unreadable("the column's table is missing");
      } else {
        Map<List<String>, String> names = Map.of(List.of(from.get(last)), renaming.newName());
        steps.add(new Step.RenameColumns(steps.name(from.subList(0, last)), names), conditional);
      }
    }
  }

  private void alterSchema(Words words, boolean optional) {
    words.skipCondition();
    List<SqlToken> schema = List.of(words.take());
    if (words.skip("rename", "to")) {
      Renaming renaming = Renaming.of(words, schema, words.rest());
      steps.renameSchema(renaming.from().get(0), renaming.newName());
    } else if (words.skip("transfer")) {
      words.skip("object", ":", ":");
      List<String> path = words.path();
      if (path.isEmpty()) {
        throw words.unreadable("a name is missing");
      }
      Name table = steps.name(path);
      steps.add(
          new Step.Move(table, new Name(words.key(schema.get(0)), table.table(), true)), optional);
    } else if (words.looksLikeRename()) {
      throw words.unreadable("its schema's name is not a plain name");
    }
  }

  private void create(Words words, boolean optional, boolean replaces, boolean ofView) {
    boolean conditional = words.skipCondition() || optional;
    List<String> path = words.path();
    if (path.isEmpty()) {
      return;
    }
    Name table = steps.name(path);
    List<String> columns = new ArrayList<>();
    boolean listsAll = !ofView;
    for (Words item : words.skip("(") ? words.items() : List.<Words>of()) {
      listsAll &= !item.peek(0).is("like");
      if (Words.isName(item.peek(0)) && !startsKey(item)) {
        columns.add(item.key(item.peek(0)));
      }
    }
    if (replaces && !ofView) {
      steps.add(new Step.Drop(table), true);
    }
    listsAll &= !words.peek(0).is("inherits");
    steps.add(new Step.Create(table, listsAll ? columns : List.of()), conditional || replaces);
  }

  /** Outside MySQL a column can be called {@code key} or {@code index}. */
  private boolean startsKey(Words item) {
    return item.isAt(0, Set.of("constraint", "primary", "foreign", "unique", "check", "like"))
        || (dialect.engine() == Engine.MYSQL
            && item.isAt(0, Set.of("key", "index", "fulltext", "spatial")));
  }
}
