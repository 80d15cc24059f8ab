package io.schemadrift.jdbc.h2;

import io.schemadrift.jdbc.CatalogSession;
import io.schemadrift.jdbc.catalog.CatalogDraft;
import io.schemadrift.jdbc.catalog.TableDraft;
import io.schemadrift.model.Fact;
import io.schemadrift.model.Index;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads the indexes that a user made. One that a constraint merely borrows is still the user's. */
final class Indexes {
  private static final String INDEXES =
      """
      SELECT TABLE_SCHEMA, TABLE_NAME, INDEX_SCHEMA, INDEX_NAME, INDEX_TYPE_NAME, IS_GENERATED,
             REMARKS, {nulls}
      FROM INFORMATION_SCHEMA.INDEXES
      """;

  /** In key order. */
  private static final String KEYS =
      """
      SELECT TABLE_SCHEMA, TABLE_NAME, INDEX_SCHEMA, INDEX_NAME, COLUMN_NAME,
             ORDERING_SPECIFICATION, NULL_ORDERING, IS_UNIQUE
      FROM INFORMATION_SCHEMA.INDEX_COLUMNS
      """;

  private final Settings settings;
  private final Map<ObjectName, Draft> drafts = new HashMap<>();

  private Indexes(Settings settings) {
    this.settings = settings;
  }

  static void read(CatalogSession session, CatalogDraft catalog, Settings settings)
      throws SQLException {
    Indexes indexes = new Indexes(settings);
    String sql = INDEXES.replace("{nulls}", settings.nullsDistinctColumn());
    ScopedQuery.forTables(session, catalog, sql, indexes::add);
    if (!indexes.drafts.isEmpty()) {
      ScopedQuery.run(session, KEYS, indexes::addKey);
    }
    for (Draft draft : indexes.drafts.values()) {
      draft.table().builder().index(draft.index().includedColumns(draft.included()).build());
    }
  }

  private void add(TableDraft table, ResultSet row) throws SQLException {
    String type = row.getString(5);
    String name = row.getString(4);
    // A linked table lists the remote indexes, without names.
    if (name == null || row.getBoolean(6) || type.startsWith("PRIMARY KEY")) {
      return;
    }
    boolean unique = type.startsWith("UNIQUE");
    Index.Builder index =
        Index.builder().name(name).unique(unique).fact(Fact.KEY_COMMENT, row.getString(7));
    if (type.contains("HASH")) {
      index.method("hash");
    } else if (type.contains("SPATIAL")) {
      index.method("spatial");
    }
    NullsDistinct.clause(row.getString(8)).ifPresent(index::option);
    drafts.put(ObjectName.at(row, 3), new Draft(table, index, unique, new ArrayList<>()));
  }

  private void addKey(ResultSet row) throws SQLException {
    Draft draft = drafts.get(ObjectName.at(row, 3));
    if (draft == null) {
      return;
    }
    String column = row.getString(5);
    if (draft.unique() && !row.getBoolean(8)) {
      draft.included().add(column);
      return;
    }
    boolean descending = "DESC".equals(row.getString(6));
    String nulls = row.getString(7);
    boolean usual = nulls == null || nulls.equals(usualNullOrdering(descending));
    draft
        .index()
        .key(
            Index.Key.column(column)
                .descending(descending)
                .options(usual ? null : "NULLS " + nulls));
  }

  private String usualNullOrdering(boolean descending) {
    return switch (settings.nullOrdering()) {
      case "LOW" -> descending ? "LAST" : "FIRST";
      case "HIGH" -> descending ? "FIRST" : "LAST";
      default -> settings.nullOrdering();
    };
  }

  private record Draft(
      TableDraft table, Index.Builder index, boolean unique, List<String> included) {}
}
