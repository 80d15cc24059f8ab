package io.schemadrift.jdbc.mysql;

import io.schemadrift.jdbc.catalog.TableDraft;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.Fact;
import io.schemadrift.model.Index;
import io.schemadrift.model.Observed;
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

  static void read(InformationSchema catalog, ForeignKeys foreignKeys, CreateStatements statements)
      throws SQLException {
    Indexes indexes = new Indexes(catalog.server());
    String own =
        catalog.server().mariaDb()
            ? "IGNORED = 'YES', INDEX_COMMENT"
            : "IS_VISIBLE = 'NO', INDEX_COMMENT, EXPRESSION";
    catalog.forAllTables(KEYS.formatted(own), indexes::addKey);
    KeyClauses clauses = new KeyClauses(catalog.server(), statements);
    for (TableDraft table : catalog.tables()) {
      boolean known = !table.kind().isView();
      for (Draft index : indexes.byTable.getOrDefault(table, Map.of()).values()) {
        Observed<String> found =
            index.isFullText()
                    || (index.unique() && clauses.mayCoverAPeriod(table, index.columns()))
                ? clauses.of(table, index.name())
                : Observed.none();
        known &= found.isKnown();
        index.addTo(table, foreignKeys, found.value().orElse(null));
      }
      table.builder().knows(Fact.KEY_COMMENT);
      if (known) {
        table.builder().knows(Fact.KEY_CLAUSES);
      }
    }
  }

  private void addKey(TableDraft table, ResultSet row) throws SQLException {
    Map<String, Draft> drafts = byTable.computeIfAbsent(table, unused -> new HashMap<>());
    String name = row.getString(2);
    Draft index = drafts.get(name);
    if (index == null) {
      String type = row.getString(4);
      String method = USUAL_METHODS.contains(type) ? null : type.toLowerCase(Locale.ROOT);
      index =
          new Draft(
              name,
              row.getInt(3) == 0,
              method,
              row.getInt(9) != 0,
              TableDraft.comment(row.getString(10)).value().orElse(null),
              new TreeMap<>());
      drafts.put(name, index);
    }
    String column = row.getString(6);
    Index.Key key =
        column == null
            ? Index.Key.expression(SqlText.expression(row.getString(11), server))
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
      @Nullable String comment,
      Map<Integer, Index.Key> keys) {

    List<String> columns() {
      return keys.values().stream().map(Index.Key::text).toList();
    }

    boolean isFullText() {
      return "fulltext".equals(method);
    }

    void addTo(TableDraft table, ForeignKeys foreignKeys, @Nullable String clauses) {
      List<String> columns = columns();
      boolean plain =
          method == null && !invisible && keys.values().stream().allMatch(Draft::isPlain);
      boolean primary = name.equals("PRIMARY");
      if (primary || (plain && unique)) {
        Constraint.Builder key =
            Constraint.builder(primary ? Constraint.Kind.PRIMARY_KEY : Constraint.Kind.UNIQUE);
        keys.forEach(
            (position, part) ->
                part.options().ifPresent(prefix -> key.option("PREFIX " + position + prefix)));
        key.name(name).fact(Fact.KEY_COMMENT, comment).fact(Fact.KEY_CLAUSES, clauses);
        table.builder().constraint(key.columns(columns).build());
      } else if (!plain || !foreignKeys.brought(table, name, columns)) {
        Index.Builder index = Index.builder().name(name).unique(unique).method(method);
        keys.values().forEach(index::key);
        index
            .fact(Fact.KEY_CLAUSES, clauses)
            .fact(Fact.KEY_COMMENT, comment)
            .fact(Fact.NEEDED_BY_QUERIES, TableDraft.flag(isFullText() && !invisible));
        table.builder().index((invisible ? index.option("INVISIBLE") : index).build());
      }
    }

    private static boolean isPlain(Index.Key key) {
      return !key.isExpression() && !key.isDescending() && key.options().isEmpty();
    }
  }
}
