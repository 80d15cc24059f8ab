package io.schemadrift.jdbc.h2;

import static io.schemadrift.jdbc.catalog.CatalogChangedException.unlessPresent;

import io.schemadrift.jdbc.CatalogSession;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;

/** The conditions of all checks, which H2 lists together for tables and domains. */
final class Checks {
  private static final String CHECKS =
      """
      SELECT CONSTRAINT_SCHEMA, CONSTRAINT_NAME, CHECK_CLAUSE
      FROM INFORMATION_SCHEMA.CHECK_CONSTRAINTS
      """;

  private final Map<ObjectName, String> conditions = new HashMap<>();

  private Checks() {}

  static Checks read(CatalogSession session) throws SQLException {
    Checks checks = new Checks();
    session.query(
        CHECKS,
        row ->
            checks.conditions.put(ObjectName.of(row, "CONSTRAINT"), row.getString("CHECK_CLAUSE")));
    return checks;
  }

  String condition(ObjectName constraint) throws SQLException {
    return unlessPresent(conditions.get(constraint));
  }
}
