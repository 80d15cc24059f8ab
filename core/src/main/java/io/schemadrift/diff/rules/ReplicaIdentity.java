package io.schemadrift.diff.rules;

import io.schemadrift.diff.match.TablePair;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.Fact;
import io.schemadrift.model.Index;
import io.schemadrift.model.Table;
import io.schemadrift.model.sql.SqlToken;
import io.schemadrift.model.sql.SqlTokenizer;
import java.util.List;

/**
 * What names a table's rows to a subscriber. A published table that has none refuses updates.
 *
 * @param columns the key that does, if one does
 */
public record ReplicaIdentity(Kind kind, List<String> columns) {
  /** The settings that a table can have. */
  public enum Kind {
    DEFAULT,
    FULL,
    NOTHING,
    INDEX
  }

  public static ReplicaIdentity of(Table table) {
    String fact = table.facts().get(Fact.REPLICA_IDENTITY);
    if (fact == null) {
      return new ReplicaIdentity(
          Kind.DEFAULT,
          table
              .primaryKey()
              .filter(key -> !key.options().contains("DEFERRABLE"))
              .map(Constraint::columns)
              .orElse(List.of()));
    }
    int list = fact.indexOf('(');
    if (list < 0) {
      return new ReplicaIdentity(fact.equals("full") ? Kind.FULL : Kind.NOTHING, List.of());
    }
    return new ReplicaIdentity(
        Kind.INDEX,
        SqlTokenizer.tokenize(fact.substring(list)).stream()
            .filter(SqlToken::isName)
            .map(SqlToken::text)
            .toList());
  }

  /** Whether the table has lost the identity that its publication needs. */
  public static boolean isMissed(TablePair pair) {
    return pair.strictness().sameDialect()
        && pair.after().facts().containsKey(Fact.PUBLISHED)
        && of(pair.before()).exists()
        && !of(pair.after()).exists();
  }

  /** Whether the table has become published, and has no identity. */
  public static boolean isNewlyNeeded(TablePair pair) {
    return pair.differsIn(Fact.PUBLISHED)
        && pair.after().facts().containsKey(Fact.PUBLISHED)
        && !of(pair.after()).exists();
  }

  /** Whether it was set anew. One that went with its key is told by that key's removal. */
  public static boolean changed(TablePair pair) {
    ReplicaIdentity was = of(pair.before());
    ReplicaIdentity is = of(pair.after());
    if (was.kind == Kind.INDEX && is.kind == Kind.NOTHING) {
      return Keys.of(pair.after()).stream()
          .anyMatch(key -> pair.sameColumns(was.columns, columnsOf(key)));
    }
    return was.kind != is.kind
        || (was.kind == Kind.INDEX && !pair.sameColumns(was.columns, is.columns));
  }

  /** Whether this key of the same table is the one that names the rows. */
  public boolean restsOn(Index key) {
    return columns.equals(columnsOf(key));
  }

  private boolean exists() {
    return kind == Kind.FULL || !columns.isEmpty();
  }

  private static List<String> columnsOf(Index key) {
    return key.keys().stream().map(Index.Key::text).toList();
  }
}
