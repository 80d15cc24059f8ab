package io.schemadrift.diff.objects;

import io.schemadrift.diff.match.Match;
import io.schemadrift.diff.match.SchemaMapping;
import io.schemadrift.diff.match.TablePair;
import io.schemadrift.diff.sql.Respelling;
import io.schemadrift.model.Column;
import io.schemadrift.model.TableName;
import io.schemadrift.model.names.Names;
import io.schemadrift.model.sql.SqlDialect;
import io.schemadrift.model.sql.SqlDialect.Flag;
import io.schemadrift.model.sql.SqlToken;
import io.schemadrift.model.sql.SqlToken.Kind;
import io.schemadrift.model.sql.SqlTokenizer;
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
  private static final Set<String> BEFORE_A_TABLE =
      Set.of("from", "join", "into", "update", "table");
  private static final SqlDialect JAVA =
      SqlDialect.PLAIN.with(
          Flag.SLASH_COMMENTS, Flag.BACKSLASH_IN_STRINGS, Flag.BACKSLASH_IN_DOUBLE_QUOTES);

  private final String engine;
  private final SchemaMapping schemas;
  private final Respelling respelling = new Respelling();

  /** By a folded old and new name, the tables that have it or that have a column of it. */
  private final Map<List<String>, List<TablePair>> renames = new HashMap<>();

  private final Set<List<String>> renamedRoutines = new HashSet<>();

  Texts(String engine, List<TablePair> tables, SchemaMapping schemas) {
    this.engine = engine;
    this.schemas = schemas;
    for (TablePair pair : tables) {
      TableName was = pair.before().name();
      TableName is = pair.after().name();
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

  /** Knows the renames of tables, and takes those of objects. */
  Respelling respelling() {
    return respelling;
  }

  /** Whether two bodies in a language mean the same. One that is not known counts as it stands. */
  boolean sameBody(String was, String is, String language, @Nullable TablePair owner) {
    return switch (language) {
      case "sql", "plpgsql" -> same(was, is, owner);
      case "java" -> was.equals(is) || javaWords(was).equals(javaWords(is));
      default -> was.strip().lines().toList().equals(is.strip().lines().toList());
    };
  }

  private static List<String> javaWords(String source) {
    // A decrement would start a comment in SQL.
    return SqlTokenizer.tokenize(source.replace("--", "-\0-"), JAVA).stream()
        .map(token -> token.kind() + token.text())
        .toList();
  }

  /** Whether two SQL texts of an object mean the same, if need be within the table that owns it. */
  boolean same(String was, String is, @Nullable TablePair owner) {
    return was.equals(is)
        || sameWords(was, is, owner)
        || (!respelling.isEmpty()
            && sameWords(respelling.ofEarlier(was), respelling.ofLater(is), owner));
  }

  private boolean sameWords(String was, String is, @Nullable TablePair owner) {
    List<SqlToken> first = tokens(was);
    List<SqlToken> second = tokens(is);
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
            .allMatch(i -> sameWord(first, second, i) || follows(first, second, i, owner));
  }

  private List<SqlToken> tokens(String sql) {
    SqlDialect dialect =
        switch (engine) {
          case "postgresql", "duckdb" -> SqlDialect.POSTGRESQL;
          case "sqlite" -> SqlDialect.SQLITE;
          // MySQL shows a body with its escapes undone.
          case "mysql" -> SqlDialect.mySql("NO_BACKSLASH_ESCAPES");
          case "mariadb" -> SqlDialect.mySql("");
          default -> SqlDialect.ANY;
        };
    List<SqlToken> tokens = SqlTokenizer.tokenize(sql, dialect);
    boolean closed = !tokens.isEmpty() && tokens.get(tokens.size() - 1).is(";");
    return closed ? tokens.subList(0, tokens.size() - 1) : tokens;
  }

  private boolean sameWord(List<SqlToken> first, List<SqlToken> second, int at) {
    SqlToken was = first.get(at);
    SqlToken is = second.get(at);
    if (was.isName() && is.isName()) {
      return switch (engine) {
        case "sqlite", "duckdb" -> was.text().equalsIgnoreCase(is.text());
        // There, double quotes make a string, and a table's name has its letter case.
        case "mysql", "mariadb" ->
            (was.isWord()
                    && is.isWord()
                    && (at == 0 || !BEFORE_A_TABLE.contains(first.get(at - 1).lower())))
                ? was.text().equalsIgnoreCase(is.text())
                : was.text().equals(is.text());
        default ->
            (was.isWord() ? was.lower() : was.text()).equals(is.isWord() ? is.lower() : is.text());
      };
    }
    // Any rename makes SQLite put its double-quoted strings in single quotes.
    boolean requoted =
        engine.equals("sqlite")
            && !renames.isEmpty()
            && was.kind() == Kind.QUOTED_NAME
            && is.kind() == Kind.STRING;
    return (was.kind() == is.kind() || requoted)
        && was.text().replace("\r\n", "\n").equals(is.text().replace("\r\n", "\n"));
  }

  /**
   * Whether the name is a mapped schema's or a renamed routine's, or was renamed in a table that
   * the text is about.
   */
  private boolean follows(
      List<SqlToken> first, List<SqlToken> second, int at, @Nullable TablePair owner) {
    SqlToken was = first.get(at);
    SqlToken is = second.get(at);
    if (!was.isName() || !is.isName()) {
      return false;
    }
    boolean qualifies = at + 1 < first.size() && first.get(at + 1).is(".");
    return (qualifies
            && (schemas.toAfter(was.text()).equals(is.text())
                || renamedRoutines.contains(List.of(was.text(), is.text()))))
        || renames.getOrDefault(folded(was.text(), is.text()), List.of()).stream()
            .anyMatch(table -> table.equals(owner) || names(second, table.after().name().table()));
  }

  private static boolean names(List<SqlToken> tokens, String table) {
    return tokens.stream()
        .anyMatch(token -> token.isName() && token.text().equalsIgnoreCase(table));
  }
}
