package io.schemadrift.jdbc.h2;

import io.schemadrift.jdbc.CatalogSession;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;

/**
 * What about a database and its user decides how its catalog is read.
 *
 * @param minorVersion the x of 2.x
 * @param nullOrdering where an index puts nulls unless told: LOW, HIGH, FIRST or LAST
 */
record Settings(
    int minorVersion,
    boolean oldInformationSchema,
    String nullOrdering,
    boolean admin,
    boolean namesIgnoreCase) {
  /** Read by position, since OLD_INFORMATION_SCHEMA renames the columns. */
  private static final String SETTINGS = "SELECT * FROM INFORMATION_SCHEMA.SETTINGS";

  /** Any other user is shown only their own row. */
  private static final String ADMIN = "SELECT IS_ADMIN FROM INFORMATION_SCHEMA.USERS";

  static Settings read(CatalogSession session) throws SQLException {
    Map<String, String> values = new HashMap<>();
    session.query(SETTINGS, row -> values.put(row.getString(1), row.getString(2)));
    boolean old = Boolean.parseBoolean(values.get("OLD_INFORMATION_SCHEMA"));
    boolean[] admin = {false};
    if (!old) {
      session.query(ADMIN, row -> admin[0] |= row.getBoolean(1));
    }
    return new Settings(
        session.connection().getMetaData().getDatabaseMinorVersion(),
        old,
        values.getOrDefault("DEFAULT_NULL_ORDERING", "LOW"),
        admin[0],
        Boolean.parseBoolean(values.get("CASE_INSENSITIVE_IDENTIFIERS")));
  }

  /** The column that says how a unique key treats nulls, which came with 2.2. */
  String nullsDistinctColumn() {
    return minorVersion >= 2 ? "NULLS_DISTINCT" : "NULL AS NULLS_DISTINCT";
  }
}
