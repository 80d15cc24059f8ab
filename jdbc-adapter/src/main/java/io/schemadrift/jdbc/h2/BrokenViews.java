package io.schemadrift.jdbc.h2;

import io.schemadrift.jdbc.CatalogSession;
import io.schemadrift.jdbc.catalog.CatalogDraft;
import io.schemadrift.jdbc.catalog.Culprits;
import io.schemadrift.jdbc.catalog.TableDraft;
import io.schemadrift.model.Fact;
import io.schemadrift.model.Table;
import io.schemadrift.model.sql.Quotes;
import java.sql.SQLException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.SQLTransientException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Finds the views that no longer answer, by preparing a query of them. H2's catalog still calls a
 * view valid after a table or a column under it was renamed.
 */
final class BrokenViews {
  private static final int VIEWS_PER_STATEMENT = 1000;

  private BrokenViews() {}

  static void read(CatalogSession session, CatalogDraft catalog, Settings settings)
      throws SQLException {
    List<TableDraft> views =
        catalog.tables().stream()
            .filter(
                table -> table.kind() == Table.Kind.VIEW && !Tables.isSystem(table.name().schema()))
            .toList();
    Map<TableDraft, SQLException> failures =
        Culprits.among(views, VIEWS_PER_STATEMENT, group -> prepare(session, group, settings));
    for (TableDraft view : views) {
      SQLException failure = failures.get(view);
      if (failure == null) {
        view.builder().knows(Fact.VIEW_ERROR);
      } else if (failure.getErrorCode() != Privileges.NOT_ENOUGH_RIGHTS) {
        view.builder()
            .fact(
                Fact.VIEW_ERROR,
                String.valueOf(failure.getMessage()).replaceFirst("(?s); SQL statement:.*", ""));
      }
    }
  }

  /**
   * A session keeps a view's plan for some seconds, so its query tells sooner than its name. Only
   * an administrator is sure to have the rights on that query's tables.
   */
  private static String source(TableDraft view, Settings settings) {
    return view.builder()
        .build()
        .viewDefinition()
        .value()
        .filter(query -> settings.admin())
        .map(query -> "(" + query + ")")
        .orElse(Quotes.name(view.name().schema()) + "." + Quotes.name(view.name().table()));
  }

  private static Optional<SQLException> prepare(
      CatalogSession session, List<TableDraft> views, Settings settings) throws SQLException {
    session.checkDeadline();
    String sql =
        views.stream()
            .map(view -> "EXISTS (SELECT 1 FROM " + source(view, settings) + " WHERE FALSE)")
            .collect(Collectors.joining(", ", "SELECT ", ""));
    try {
      session.connection().prepareStatement(sql).close();
      return Optional.empty();
    } catch (SQLTransientException | SQLNonTransientConnectionException e) {
      throw e;
    } catch (SQLException e) {
      return Optional.of(e);
    }
  }
}
