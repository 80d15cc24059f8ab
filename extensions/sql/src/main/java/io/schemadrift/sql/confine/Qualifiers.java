package io.schemadrift.sql.confine;

import io.schemadrift.model.sql.SqlToken;
import io.schemadrift.sql.scratch.ScratchDatabase;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Finds the databases in MySQL's qualified names, where {@code a.b} may also be a column. */
final class Qualifiers {
  private static final Set<String> BEFORE_AN_OBJECT =
      Set.of(
          "table",
          "tables",
          "view",
          "trigger",
          "procedure",
          "function",
          "sequence",
          "exists",
          "to",
          "as",
          "rename",
          "references",
          "into",
          "call",
          "truncate");

  private final ScratchDatabase scratch;
  private final DatabaseNames databases;

  Qualifiers(ScratchDatabase scratch, DatabaseNames databases) {
    this.scratch = scratch;
    this.databases = databases;
  }

  /**
   * Puts the scratch database in place of the scripts' own.
   *
   * @return the first name that lies in any other
   */
  Optional<String> redirect(Outline statement, Edits edits) throws SQLException {
    List<SqlToken> tokens = statement.tokens();
    Set<String> noDatabases = new HashSet<>(Set.of("information_schema", scratch.name()));
    for (int i = 0; i + 1 < tokens.size(); i++) {
      if (!qualifies(statement, i)) {
        continue;
      }
      int start = startOfName(tokens, i);
      String name =
          start < tokens.get(i).start()
              ? edits.original(start, tokens.get(i).end())
              : tokens.get(i).text();
      boolean own = databases.isDeclared(name);
      if (!own
          && (noDatabases.contains(name)
              || name.equalsIgnoreCase("information_schema")
              || !exists(name))) {
        noDatabases.add(name);
      } else if (isDatabase(statement, i, own ? scratch.name() : name)) {
        if (!own) {
          return Optional.of(
              edits.original(start, tokens.get(Math.min(i + 2, tokens.size() - 1)).end()));
        }
        databases.mention(name);
        edits.replace(
            start,
            tokens.get(i).end(),
            tokens.get(i).isWord() ? scratch.name() : "`" + scratch.name() + "`");
      }
    }
    return Optional.empty();
  }

  /** The first database that a string is the name of, or qualifies a name with. */
  Optional<String> namedInAString(Outline statement) throws SQLException {
    for (SqlToken string : statement.strings()) {
      List<SqlToken> words = scratch.dialect().tokenize(string.text());
      for (int i = 0; i < words.size(); i++) {
        String name = words.get(i).text();
        boolean mayBeOne = words.size() == 1 || (i + 1 < words.size() && words.get(i + 1).is("."));
        if (mayBeOne && isAnother(name)) {
          return Optional.of(name);
        }
      }
    }
    return Optional.empty();
  }

  /** In shop.2024_sales, the dot seems to start a number. */
  private static boolean qualifies(Outline statement, int at) {
    SqlToken name = statement.tokens().get(at);
    SqlToken next = statement.tokens().get(at + 1);
    return name.isName()
        && !statement.isAt(at - 1, ".")
        && (next.is(".")
            ? at + 2 < statement.tokens().size()
            : next.kind() == SqlToken.Kind.NUMBER
                && next.text().startsWith(".")
                && next.start() == name.end());
  }

  /** A name can start with a digit, as 2024_shop does. */
  private static int startOfName(List<SqlToken> tokens, int at) {
    SqlToken before = tokens.get(Math.max(0, at - 1));
    boolean joined =
        before.kind() == SqlToken.Kind.NUMBER
            && tokens.get(at).isWord()
            && before.end() == tokens.get(at).start();
    return joined ? before.start() : tokens.get(at).start();
  }

  boolean isAnother(String database) throws SQLException {
    return !database.equals(scratch.name())
        && !database.equalsIgnoreCase("information_schema")
        && exists(database);
  }

  private boolean exists(String database) throws SQLException {
    return !scratch
        .ask("SELECT 1 FROM information_schema.schemata WHERE schema_name = ?", database)
        .isEmpty();
  }

  /** It is not one only if the statement has a table or an alias of that name, and means that. */
  private boolean isDatabase(Outline statement, int at, String database) throws SQLException {
    List<SqlToken> tokens = statement.tokens();
    String name = tokens.get(at).text();
    boolean alsoBare =
        name.matches("(?i)new|old")
            || IntStream.range(0, tokens.size())
                .anyMatch(
                    i ->
                        tokens.get(i).isName()
                            && tokens.get(i).text().equals(name)
                            && !statement.isAt(i + 1, "."));
    return !alsoBare
        || !statement.isAt(at + 1, ".")
        || statement.isAt(at + 3, ".")
        || statement.isAt(at + 3, "(")
        || (at > 0
            && tokens.get(at - 1).isWord()
            && BEFORE_AN_OBJECT.contains(tokens.get(at - 1).lower()))
        || !scratch
            .ask(
                "SELECT 1 FROM information_schema.tables WHERE table_schema = ? AND table_name = ?",
                database,
                tokens.get(at + 2).text())
            .isEmpty();
  }
}
