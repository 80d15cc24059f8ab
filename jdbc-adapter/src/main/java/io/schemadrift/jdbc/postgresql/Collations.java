package io.schemadrift.jdbc.postgresql;

import io.schemadrift.jdbc.CatalogSession;
import io.schemadrift.jdbc.catalog.SqlArrays;
import java.sql.SQLException;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The names of the collations in use. A server has thousands, so only those are fetched. */
final class Collations {
  /** The oid for a type that has no collation. */
  static final long NOT_COLLATABLE = 0;

  private static final String NAMES =
      """
      SELECT oid AS id, collname AS name FROM pg_collation
      WHERE oid = ANY (?::oid[]) AND collname <> 'default'
      """;

  private final CatalogSession session;
  private final Map<Long, String> names = new HashMap<>();

  Collations(CatalogSession session) {
    this.session = session;
  }

  void load(Collection<Long> ids) throws SQLException {
    session.query(
        NAMES,
        List.of(SqlArrays.literal(new HashSet<>(ids))),
        row -> names.put(row.getLong("id"), row.getString("name")));
  }

  /** The name of a loaded collation, or null for the database's default. */
  @Nullable String name(long id) {
    return names.get(id);
  }
}
