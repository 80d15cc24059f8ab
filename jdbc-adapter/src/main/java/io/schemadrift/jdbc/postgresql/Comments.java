package io.schemadrift.jdbc.postgresql;

import io.schemadrift.jdbc.CatalogSession;
import io.schemadrift.jdbc.catalog.TableDraft;
import io.schemadrift.model.Observed;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The comments on everything but columns, by the catalog that lists the thing and its oid. */
final class Comments {
  private static final String COMMENTS =
      """
      SELECT classoid::regclass::text || objoid AS id, description
      FROM pg_description WHERE objoid >= 16384 AND objsubid = 0
      """;

  private final Map<String, String> byId = new HashMap<>();

  private Comments() {}

  static Comments read(CatalogSession session) throws SQLException {
    Comments comments = new Comments();
    session.query(
        COMMENTS, row -> comments.byId.put(row.getString("id"), row.getString("description")));
    return comments;
  }

  boolean isEmpty() {
    return byId.isEmpty();
  }

  @Nullable String text(String catalog, long id) {
    return byId.isEmpty() ? null : byId.get(catalog + id);
  }

  Observed<String> on(String catalog, long id) {
    return TableDraft.comment(text(catalog, id));
  }
}
