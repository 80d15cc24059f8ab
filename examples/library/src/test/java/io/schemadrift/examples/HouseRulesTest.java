package io.schemadrift.examples;

import static io.schemadrift.expect.SchemaAssertions.assertThatSchema;

import io.schemadrift.expect.Rule;
import io.schemadrift.expect.Rules;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Snapshot;
import java.sql.SQLException;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Every table that a migration adds keeps the team's conventions. */
class HouseRulesTest {
  private static Snapshot migrated;

  @BeforeAll
  static void migrate() throws SQLException {
    try (ShopDatabase database = new ShopDatabase()) {
      migrated = database.migrate("db/migration", "db/refunds");
    }
  }

  @Test
  void theUsualRulesHold() {
    assertThatSchema(migrated)
        .follows(
            Rules.primaryKeys(),
            Rules.indexedForeignKeys(),
            Rules.foreignKeyTypesMatch(),
            Rules.noRedundantIndexes(),
            Rules.snakeCaseNames(),
            Rules.noColumnsNamed("password", "*_ssn"),
            Rules.timestampsHaveZones().exceptColumns("orders", "placed_at"));
  }

  @Test
  void ourOwnRulesHold() {
    Rule exactNumbers = Rules.everyType("be exact", type -> type.kind() != DataType.Kind.FLOAT);
    Rule ids = Rules.everyTable("have an id", table -> table.findColumn("id").isPresent());

    assertThatSchema(migrated).follows(exactNumbers, ids.except("legacy_*"));
  }
}
