package io.schemadrift.expect.contracts;

import io.schemadrift.expect.ExpectedSchema;
import io.schemadrift.expect.fields.Inference;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.names.MigrationTables;
import java.util.List;

/** Takes a contract for each table from a snapshot. */
public final class StartingContracts {
  private StartingContracts() {}

  public static List<ExpectedSchema> of(Snapshot snapshot) {
    // Where the database's name stands in for a schema, it is another in each environment.
    boolean bare = snapshot.isSchemaless() && snapshot.schemas().size() == 1;
    return snapshot.tables().stream()
        .filter(Table::knowsColumns)
        .filter(table -> !MigrationTables.contains(table.name()))
        .map(
            table ->
                Inference.startingPoint(table)
                    .table(bare ? "" : table.name().schema(), table.name().table())
                    .build())
        .toList();
  }
}
