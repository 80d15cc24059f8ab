package io.schemadrift.examples.migrations;

import static io.schemadrift.expect.SchemaAssertions.assertThatSchema;

import io.schemadrift.expect.Rules;
import io.schemadrift.jdbc.JdbcSource;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.Test;

/** Every table that a migration adds keeps the team's conventions. */
class HouseRulesTest {
  @Test
  void everyTableKeepsTheRules() {
    String url = "jdbc:h2:mem:rules;DB_CLOSE_DELAY=-1;DATABASE_TO_LOWER=TRUE";
    Flyway.configure().dataSource(url, null, null).load().migrate();

    assertThatSchema(JdbcSource.of(url).snapshot())
        .follows(
            Rules.primaryKeys(),
            Rules.snakeCaseNames(),
            Rules.noColumnsNamed("password", "*_ssn"),
            Rules.timestampsHaveZones().exceptColumns("orders", "placed_at").allowEmpty(),
            Rules.everyTable("have an id", table -> table.findColumn("id").isPresent()));
  }
}
