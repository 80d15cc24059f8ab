package io.schemadrift.sql.migrate;

import io.schemadrift.model.sql.SqlToken;
import io.schemadrift.sql.parse.Unparsed;
import io.schemadrift.sql.text.Dialect;
import io.schemadrift.sql.text.Dialect.Engine;
import io.schemadrift.sql.text.MySqlText;
import io.schemadrift.sql.text.Script;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the statements of scripts that make, drop or rename a table or a column. */
final class ScriptReader {
  private static final int DEEPEST_STRING = 3;
  private static final Set<String> RELATIONS = Set.of("table", "tables", "view");
  private static final Set<String> MODIFIERS =
      Set.of(
          "or",
          "replace",
          "materialized",
          "foreign",
          "online",
          "ignore",
          "temp",
          "temporary",
          "global",
          "local",
          "unlogged",
          "cached",
          "memory",
          "virtual",
          "external",
          "transient",
          "dynamic",
          "iceberg",
          "secure");

  /** What else can be altered or renamed, by its first word. */
  private static final Set<String> OTHER_KINDS =
      Set.of(
          """
          aggregate collation constraint conversion data database domain event file function group
          index language macro masking operator pipe policy procedural procedure publication role
          routine row rule sequence server stage statistics stream subscription tablespace tag task
          text trigger type user warehouse"""
              .split("\\s+", -1));

  /** These name statements without running them, as {@code GRANT DROP TABLE} does. */
  private static final Set<String> NO_STATEMENTS_INSIDE =
      Set.of("grant", "revoke", "deny", "comment");

  private static final Set<String> RUNS_STRINGS = Set.of("do", "exec", "execute", "prepare");

  /** Flyway puts a schema in place of {@code ${schema}}, and any may be meant. */
  private static final Pattern SCHEMA_PLACEHOLDER =
      Pattern.compile("[\"`\\[]?\\$\\{[\\w:.-]++}[\"`\\]]?\\.");

  private final Dialect dialect;
  private final Steps steps;
  private final List<String> computed = new ArrayList<>();
  private String file = "";

  ScriptReader(Dialect dialect, Steps steps) {
    this.dialect = dialect;
    this.steps = steps;
  }

  /** A message for each rename whose names are put together when it runs. */
  List<String> computedRenames() {
    return computed;
  }

  void read(MigrationScript migration) {
    file = migration.name();
    steps.startScript();
    String text = SCHEMA_PLACEHOLDER.matcher(migration.text()).replaceAll("");
    try {
      read(
          new Script(
              dialect.engine() == Engine.MYSQL ? MySqlText.plain(text, dialect) : text, dialect),
          0,
          0);
    } catch (Unparsed e) {
      throw new IllegalArgumentException(message(e.line(), e.getMessage()), e);
    }
  }

  private String message(int line, @Nullable String cause) {
    return "Cannot read the rename in " + file + ":" + line + ": " + cause;
  }

  /**
   * {@code depth} counts the strings that hold the script, and {@code above} the lines before it.
   */
  private void read(Script script, int depth, int above) {
    List<List<SqlToken>> statements = script.statements();
    boolean runsStrings = statements.stream().anyMatch(ScriptReader::runsStrings);
    for (List<SqlToken> tokens : statements) {
      Words whole = new Words(script, tokens);
      if (whole.isAt(0, NO_STATEMENTS_INSIDE)) {
        continue;
      }
      for (List<SqlToken> part : split(whole)) {
        try {
          Words words = new Words(script, part);
          if (depth > 0
              && words.peek(0).is("rename")
              && !words.isAt(1, OTHER_KINDS)
              && !words.isAt(1, RELATIONS)) {
            throw words.unreadable("it is a part of a statement");
          }
          statement(words, depth > 0 || part.get(0).start() > tokens.get(0).start(), above);
        } catch (Unparsed e) {
          if (depth == 0) {
            throw e;
          }
          computed.add(message(above + e.line(), "it is put together when the script runs"));
        }
      }
      boolean setsVariable = tokens.stream().anyMatch(token -> token.is("@") || token.is(":"));
      if (depth < DEEPEST_STRING && (runsStrings(tokens) || (runsStrings && setsVariable))) {
        readStrings(whole, depth, above);
      }
    }
  }

  private static boolean runsStrings(List<SqlToken> tokens) {
    return tokens.stream().anyMatch(token -> token.isWord() && RUNS_STRINGS.contains(token.lower()))
        && !tokens.get(0).is("insert")
        && !tokens.get(0).is("create")
        && tokens.stream()
            .noneMatch(token -> token.lower().startsWith("sp_") && !token.is("sp_executesql"));
  }

  private void readStrings(Words statement, int depth, int above) {
    for (SqlToken token : statement.all()) {
      if (token.kind() == SqlToken.Kind.STRING) {
        read(
            new Script(token.text(), dialect),
            depth + 1,
            above + statement.script().lineOf(token) - 1);
      }
    }
  }

  /** Statements also follow {@code THEN} or {@code BEGIN}, and in SQL Server simply each other. */
  private static List<List<SqlToken>> split(Words whole) {
    List<SqlToken> tokens = whole.all();
    List<List<SqlToken>> parts = new ArrayList<>();
    boolean listsTables =
        whole.peek(0).is("alter")
            && (whole.peek(1).is("publication") || whole.peek(1).is("extension"));
    int start = 0;
    for (int i = 1; i < tokens.size() && !listsTables; i++) {
      if (startsStatement(whole, i)) {
        parts.add(tokens.subList(start, i));
        start = i;
      }
    }
    parts.add(tokens.subList(start, tokens.size()));
    return parts;
  }

  private static boolean startsStatement(Words words, int at) {
    SqlToken token = words.peek(at);
    if (!token.isWord()) {
      return isSpRename(token);
    }
    return switch (token.lower()) {
      case "alter", "create", "drop" ->
          words.isAt(afterModifiers(words, at + 1), RELATIONS) || words.peek(at + 1).is("schema");
      case "rename" -> words.peek(at + 1).is("table");

      default -> isSpRename(token);
    };
  }

  private static boolean isSpRename(SqlToken token) {
    return token.isName() && token.lower().equals("sp_rename");
  }

  private static int afterModifiers(Words words, int from) {
    int at = from;
    while (words.isAt(at, MODIFIERS)) {
      at++;
    }
    return at;
  }

  private void statement(Words words, boolean optional, int above) {
    SqlToken first = words.take();
    if (isSpRename(first)) {
      if (!SpRename.read(words, optional, steps)) {
        computed.add(message(above + words.script().lineOf(first), "a variable holds a name"));
      }
      return;
    }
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
