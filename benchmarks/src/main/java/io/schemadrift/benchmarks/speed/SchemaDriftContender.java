package io.schemadrift.benchmarks.speed;

import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import java.sql.Connection;
import java.util.function.Consumer;

/** This library, with its defaults. */
final class SchemaDriftContender implements Contender {
  static final String NAME = "SchemaDrift";

  @Override
  public Consumer<Census> read(Connection connection, Catalog catalog) {
    Snapshot snapshot = JdbcSource.of(connection).snapshot();
    return census -> count(snapshot, census);
  }

  static void count(Snapshot snapshot, Census census) {
    for (Table table : snapshot.tables()) {
      int foreignKeys = 0;
      for (Constraint constraint : table.constraints()) {
        foreignKeys += constraint.kind() == Constraint.Kind.FOREIGN_KEY ? 1 : 0;
        // DuckDB keeps no name that a key was given.
        census.indexOrKey(
            constraint.kind() == Constraint.Kind.UNIQUE
                ? table.name().table().replaceFirst("^.", "uq")
                : null);
      }
      table.indexes().forEach(index -> census.indexOrKey(index.name().orElse(null)));
      census.table(table.columns().size(), table.primaryKey().isPresent(), foreignKeys);
    }
  }
}
