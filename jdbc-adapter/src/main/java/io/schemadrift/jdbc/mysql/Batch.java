package io.schemadrift.jdbc.mysql;

import io.schemadrift.jdbc.catalog.ScopeCondition;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * A range of table names that is read to the end before the next. Five of MariaDB's views open each
 * table, and once the tables outnumber the server's table cache, each view opens them all anew.
 *
 * @param condition what follows a query's other conditions
 */
record Batch(String condition) {
  static final Batch ALL = new Batch("");

  /** Each query lists the whole folder, which beyond this costs more than the cache saves. */
  private static final int MOST_BATCHES = 20;

  /** Opens no table. Names are compared as bytes, whatever the session's character set. */
  private static final String NAMES =
      "SELECT HEX(TABLE_NAME) FROM information_schema.TABLES WHERE TABLE_SCHEMA = ?";

  /** Every possible name lies in exactly one of them, so none is lost if it was not yet listed. */
  static List<Batch> covering(InformationSchema catalog) throws SQLException {
    if (!catalog.server().mariaDb()
        || ScopeCondition.onlyTable(catalog.session().scope()).isPresent()) {
      return List.of(ALL);
    }
    List<String> names = new ArrayList<>();
    catalog.inScope(NAMES, row -> names.add(row.getString(1)));
    long cache = catalog.server().tableCache();
    // The rest of the cache is left to the server's other work.
    long size = cache - cache / 8;
    if (names.size() <= cache || names.size() > MOST_BATCHES * size) {
      return List.of(ALL);
    }
    Collections.sort(names);
    List<Batch> batches = new ArrayList<>();
    String from = "";
    for (int next = (int) size; next < names.size(); next += (int) size) {
      String bound = "X'" + names.get(next) + "'";
      batches.add(new Batch(from + " AND CAST(TABLE_NAME AS BINARY) < " + bound));
      from = " AND CAST(TABLE_NAME AS BINARY) >= " + bound;
    }
    batches.add(new Batch(from));
    return batches;
  }
}
