package io.schemadrift.jdbc.mysql;

import io.schemadrift.jdbc.catalog.TableDraft;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.Index;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads indexes, and with them primary and unique keys, which these engines keep as indexes. */
final class Indexes {
  private static final String KEYS =
      """
      SELECT TABLE_NAME, INDEX_NAME, NON_UNIQUE, INDEX_TYPE, SEQ_IN_INDEX, COLUMN_NAME, COLLATION,
             SUB_PART, %s
      FROM information_schema.STATISTICS WHERE TABLE_SCHEMA = ?""";

  /** HASH is no choice: it comes with a storage engine, or with a long unique key on MariaDB. */
  private static final Set<String> USUAL_METHODS = Set.of("BTREE", "HASH");

  private final Server server;
  private final Map<TableDraft, Map<String, Draft>> byTable = new HashMap<>();

  private Indexes(Server server) {
    this.server = server;
  }

  static void read(InformationSchema catalog, ForeignKeys foreignKeys) throws SQLException {
    Indexes indexes = new Indexes(catalog.server());
    String own = catalog.server().mariaDb() ? "IGNORED = 'YES'" : "IS_VISIBLE = 'NO', EXPRESSION";
    catalog.forAllTables(KEYS.formatted(own), indexes::addKey);
    indexes.byTable.forEach(
        (table, drafts) -> drafts.values().forEach(index -> index.addTo(table, foreignKeys)));
  }

  private void addKey(TableDraft table, ResultSet row) throws SQLException {
    Map<String, Draft> drafts = byTable.computeIfAbsent(table, unused -> new HashMap<>());
    String name = row.getString(2);
    Draft index = drafts.get(name);
    if (index == null) {
      String type = row.getString(4);
      String method = USUAL_METHODS.contains(type) ? null : type.toLowerCase(Locale.ROOT);
      index = new Draft(name, row.getInt(3) == 0, method, row.getInt(9) != 0, new TreeMap<>());
      drafts.put(name, index);
    }
    String column = row.getString(6);
    Index.Key key =
        column == null
            ? Index.Key.expression(SqlText.expression(row.getString(10), server))
            : Index.Key.column(column);
    int prefix = index.method() == null ? row.getInt(8) : 0;
    index
        .keys()
        .put(
            row.getInt(5),
            key.descending("D".equals(row.getString(7)))
                .options(prefix == 0 ? null : "(" + prefix + ")"));
  }

  private record Draft(
      String name,
      boolean unique,
      @Nullable String method,
      boolean invisible,
      Map<Integer, Index.Key> keys) {

    void addTo(TableDraft table, ForeignKeys foreignKeys) {
      List<String> columns = keys.values().stream().map(Index.Key::text).toList();
      boolean plain =
          method == null && !invisible && keys.values().stream().allMatch(Draft::isPlain);
      if (name.equals("PRIMARY")) {
        Constraint.Builder key = Constraint.builder(Constraint.Kind.PRIMARY_KEY).name(name);
        keys.forEach(
            (position, part) ->
                part.options().ifPresent(prefix -> key.option("PREFIX " + position + prefix)));
        table.builder().constraint(key.columns(columns).build());
      } else if (plain && unique) {
        Constraint.Builder key = Constraint.builder(Constraint.Kind.UNIQUE).name(name);
        table.builder().constraint(key.columns(columns).build());
      } else if (!plain || !foreignKeys.brought(table, name, columns)) {
        Index.Builder index = Index.builder().name(name).unique(unique).method(method);
        keys.values().forEach(index::key);
        table.builder().index((invisible ? index.option("INVISIBLE") : index).build());
      }
    }

    private static boolean isPlain(Index.Key key) {
      return !key.isExpression() && !key.isDescending() && key.options().isEmpty();
    }
  }
}
