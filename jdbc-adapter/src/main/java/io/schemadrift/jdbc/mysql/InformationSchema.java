package io.schemadrift.jdbc.mysql;

import io.schemadrift.jdbc.CatalogSession;
import io.schemadrift.jdbc.catalog.CatalogChangedException;
import io.schemadrift.jdbc.catalog.CatalogDraft;
import io.schemadrift.jdbc.catalog.ScopeCondition;
import io.schemadrift.jdbc.catalog.TableDraft;
import io.schemadrift.jdbc.catalog.TableRowHandler;
import io.schemadrift.model.Scope;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Queries one view at a time, with the database and, if few, the tables as constants. MariaDB opens
 * every table that such constants do not rule out, and does so again for each side of a join.
 */
final class InformationSchema {
  /** Overrides a session's {@code sql_select_limit}. */
  static final String NO_LIMIT = " LIMIT 9223372036854775807";

  private static final int MOST_NAMES = 200;
  private static final int SKIPPED_FOR_CONCURRENT_DDL = 1684;
  private static final Pattern VIEW_IN_A_WARNING =
      Pattern.compile("View '[^.]*\\.(.*)' references");

  private final CatalogSession session;
  private final Server server;
  private final CatalogDraft draft;
  private final Batch batch;
  private final List<TableDraft> tables = new ArrayList<>();
  private final Map<TableDraft, String> errors = new HashMap<>();

  InformationSchema(CatalogSession session, Server server, CatalogDraft draft, Batch batch) {
    this.batch = batch;
    this.session = session;
    this.server = server;
    this.draft = draft;
  }

  CatalogSession session() {
    return session;
  }

  Server server() {
    return server;
  }

  CatalogDraft draft() {
    return draft;
  }

  /** Adds a table to the draft, or returns null if it lies outside the scope. */
  @Nullable TableDraft addTable(String name, Table.Kind kind) {
    TableDraft table = draft.addTable(server.database(), name, kind);
    if (table != null) {
      tables.add(table);
    }
    return table;
  }

  /** The tables of this batch. */
  List<TableDraft> tables() {
    return tables;
  }

  /** Keeps what the server said of a view that it could not open. */
  void noteError(@Nullable TableDraft view, @Nullable String error) {
    if (view != null && error != null && !error.isEmpty()) {
      errors.put(view, error);
    }
  }

  /** What the server said of such a view. MariaDB keeps only so many warnings. */
  String errorOf(TableDraft view) {
    return errors.getOrDefault(view, "the server cannot open the view");
  }

  /** Runs a query that ends in {@code schema = ?}, for the batch's tables that may be in scope. */
  void inScope(String sql, CatalogSession.RowHandler handler) throws SQLException {
    Optional<TableName> only = ScopeCondition.onlyTable(session.scope());
    if (only.isPresent()) {
      forNames(sql, "TABLE_NAME", List.of(only.get().table()), handler);
    } else {
      ScopeCondition scope = ScopeCondition.of(session.scope(), "DATABASE()", "TABLE_NAME");
      run(sql + " AND " + scope.sql() + batch.condition(), scope.parameters(), handler);
    }
  }

  /** Runs such a query as it is. */
  void inDatabase(String sql, CatalogSession.RowHandler handler) throws SQLException {
    run(sql, List.of(), handler);
  }

  /** Runs such a query, whose first column is the table's name, for every table of the batch. */
  void forAllTables(String sql, TableRowHandler<TableDraft> handler) throws SQLException {
    if (session.scope().equals(Scope.all())) {
      inScope(sql, byTable(handler));
    } else {
      forTables(sql, tables, handler);
    }
  }

  /** Runs it for these tables, if there are any. Rows of other tables may come too. */
  void forTables(String sql, Collection<TableDraft> tables, TableRowHandler<TableDraft> handler)
      throws SQLException {
    List<String> names = tables.stream().map(table -> table.name().table()).toList();
    if (names.size() > MOST_NAMES) {
      inScope(sql, byTable(handler));
    } else {
      // The server ignores accents and case, so a name may match a table of another batch.
      forNames(sql + batch.condition(), "TABLE_NAME", names, byTable(handler));
    }
  }

  /** Runs it for the rows in which a column has one of the names, and perhaps for more. */
  void forNames(
      String sql, String column, Collection<String> names, CatalogSession.RowHandler handler)
      throws SQLException {
    if (names.size() > MOST_NAMES) {
      run(sql, List.of(), handler);
    } else if (names.size() == 1) {
      run(sql + " AND " + column + " = ?", names, handler);
    } else if (!names.isEmpty()) {
      String marks = String.join(", ", Collections.nCopies(names.size(), "?"));
      run(sql + " AND " + column + " IN (" + marks + ")", names, handler);
    }
  }

  private CatalogSession.RowHandler byTable(TableRowHandler<TableDraft> handler) {
    return handler.findingTableBy(row -> draft.find(server.database(), row.getString(1)));
  }

  private void run(String sql, Collection<String> values, CatalogSession.RowHandler handler)
      throws SQLException {
    List<String> parameters = new ArrayList<>(List.of(server.database()));
    parameters.addAll(values);
    session.query(server.withNeutralSettings(sql + NO_LIMIT), parameters, handler);
    if (server.mariaDb()) {
      // For a session that holds locks, MariaDB leaves out a table rather than wait for it.
      session.query(
          "SHOW WARNINGS" + NO_LIMIT,
          row -> {
            if (row.getInt(2) == SKIPPED_FOR_CONCURRENT_DDL) {
              throw new CatalogChangedException();
            }
            Matcher view = VIEW_IN_A_WARNING.matcher(row.getString(3));
            if (view.lookingAt()) {
              noteError(draft.find(server.database(), view.group(1)), row.getString(3));
            }
          });
    }
  }
}
