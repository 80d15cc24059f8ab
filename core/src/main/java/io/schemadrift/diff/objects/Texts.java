package io.schemadrift.diff.objects;

import io.schemadrift.diff.match.Match;
import io.schemadrift.diff.match.SchemaMapping;
import io.schemadrift.diff.match.TablePair;
import io.schemadrift.diff.sql.Respelling;
import io.schemadrift.model.Column;
import io.schemadrift.model.TableName;
import io.schemadrift.model.names.Names;
import io.schemadrift.model.sql.SqlToken;
import io.schemadrift.model.sql.SqlToken.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Compares the texts of objects word by word, since a body is no query whose names could be
 * resolved. White space and comments do not count, nor does a name that follows a rename.
 */
final class Texts {
  private final BodyWords words;
  private final SchemaMapping schemas;
  private final Respelling respelling = new Respelling();

  /** By a folded old and new name, the tables that have it or that have a column of it. */
  private final Map<List<String>, List<TablePair>> renames = new HashMap<>();

  private final Set<List<String>> renamedRoutines = new HashSet<>();
  private final Set<String> laterTables = new HashSet<>();

  Texts(String engine, List<TablePair> tables, SchemaMapping schemas) {
    words = new BodyWords(engine);
    this.schemas = schemas;
    for (TablePair pair : tables) {
      TableName was = pair.before().name();
      TableName is = pair.after().name();
      laterTables.add(Names.fold(is.table()));
      if (!was.equals(is)) {
        respelling.add(was, is, false);
        note(was.table(), is.table(), pair);
      }
      for (Match<Column> column :
          pair.columns().map(tree -> tree.pairing().matches()).orElse(List.of())) {
        note(column.before().name(), column.after().name(), pair);
      }
    }
  }

  private void note(String was, String is, TablePair table) {
    if (!was.equals(is)) {
      renames.computeIfAbsent(folded(was, is), names -> new ArrayList<>()).add(table);
    }
  }

  private static List<String> folded(String was, String is) {
    return List.of(Names.fold(was), Names.fold(is));
  }

  /** A routine's name qualifies its parameters in its own body. */
  void noteRoutine(String was, String is) {
    renamedRoutines.add(List.of(was, is));
  }

  BodyWords words() {
    return words;
  }

  /** Knows the renames of tables, and takes those of objects. */
  Respelling respelling() {
    return respelling;
  }

  /** Whether two bodies in a language mean the same. One that is not known counts as it stands. */
  boolean sameBody(String was, String is, String language, @Nullable TablePair owner) {
    return switch (language) {
      case "sql", "plpgsql" -> same(was, is, owner);
      case "java" -> was.equals(is) || BodyWords.ofJava(was).equals(BodyWords.ofJava(is));
      default -> was.strip().lines().toList().equals(is.strip().lines().toList());
    };
  }

  /** Whether two SQL texts of an object mean the same, if need be within the table that owns it. */
  boolean same(String was, String is, @Nullable TablePair owner) {
    return was.equals(is)
        || sameWords(was, is, owner)
        || (!respelling.isEmpty()
            && sameWords(respelling.ofEarlier(was), respelling.ofLater(is), owner));
  }

  private boolean sameWords(String was, String is, @Nullable TablePair owner) {
    List<SqlToken> first = words.of(was);
    List<SqlToken> second = words.of(is);
    return sameWords(first, second, owner)
        || (!renames.isEmpty()
            && sameWords(withoutKeptLabels(first), withoutKeptLabels(second), owner));
  }

  /** PostgreSQL prints a renamed column in a select list as {@code new AS old}, and the reverse. */
  private List<SqlToken> withoutKeptLabels(List<SqlToken> tokens) {
    List<SqlToken> kept = new ArrayList<>();
    for (int i = 0; i < tokens.size(); i++) {
      if (i > 0
          && i + 1 < tokens.size()
          && tokens.get(i).is("as")
          && (renames.containsKey(folded(tokens.get(i + 1).text(), tokens.get(i - 1).text()))
              || renames.containsKey(folded(tokens.get(i - 1).text(), tokens.get(i + 1).text())))) {
        i++;
      } else {
        kept.add(tokens.get(i));
      }
    }
    return kept;
  }

  private boolean sameWords(
      List<SqlToken> first, List<SqlToken> second, @Nullable TablePair owner) {
    return first.size() == second.size()
        && IntStream.range(0, first.size())
            .allMatch(i -> words.same(first, second, i) || follows(first, second, i, owner));
  }

  /**
   * Whether the word is a mapped schema's or a renamed routine's name, or was renamed in a table
   * that the text is about.
   */
  private boolean follows(
      List<SqlToken> first, List<SqlToken> second, int at, @Nullable TablePair owner) {
    SqlToken was = first.get(at);
    SqlToken is = second.get(at);
    if (was.kind() == Kind.STRING && is.kind() == Kind.STRING) {
      return at > 1
          && first.get(at - 2).lower().matches("(next|curr|set)val")
          && same(was.text(), is.text(), owner);
    } else if (!was.isName() || !is.isName()) {
      return !renames.isEmpty() && words.requoted(was, is);
    }
    boolean qualifies = at + 1 < first.size() && first.get(at + 1).is(".");
    return ((qualifies || first.get(0).is("search_path"))
            && schemas.toAfter(was.text()).equals(is.text()))
        || (qualifies && renamedRoutines.contains(List.of(was.text(), is.text())))
        || renames.getOrDefault(folded(was.text(), is.text()), List.of()).stream()
            .anyMatch(table -> mayBeOf(table, second, at, owner));
  }

  private boolean mayBeOf(
      TablePair table, List<SqlToken> tokens, int at, @Nullable TablePair owner) {
    String name = Names.fold(table.after().name().table());
    if (at > 1 && tokens.get(at - 1).is(".") && !Names.fold(tokens.get(at).text()).equals(name)) {
      Set<String> meant = tablesCalled(tokens.get(at - 2).text(), tokens);
      if (!meant.isEmpty()) {
        return meant.contains(name);
      }
    }
    return table.equals(owner)
        || tokens.stream()
            .anyMatch(token -> token.isName() && Names.fold(token.text()).equals(name));
  }

  /** The tables that have this name, or stand before it as before their alias. */
  private Set<String> tablesCalled(String qualifier, List<SqlToken> tokens) {
    Set<String> names = new HashSet<>(Set.of(Names.fold(qualifier)));
    for (int i = 2; i < tokens.size(); i++) {
      if (tokens.get(i).text().equalsIgnoreCase(qualifier)) {
        names.add(Names.fold(tokens.get(tokens.get(i - 1).is("as") ? i - 2 : i - 1).text()));
      }
    }
    names.retainAll(laterTables);
    return names;
  }
}
