package io.schemadrift.jdbc.duckdb;

import io.schemadrift.jdbc.CatalogSession;
import io.schemadrift.jdbc.catalog.Culprits;
import io.schemadrift.model.Column;
import io.schemadrift.model.Fact;
import io.schemadrift.model.Observed;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/**
 * Reads the columns of views by binding them. The catalog lists what a view had when it was created
 * or, from DuckDB 2.0 on, last selected from, so there a mere query would read as drift.
 */
final class ViewColumns {
  /** A longer union meets DuckDB's limit on the depth of a statement. */
  private static final int VIEWS_PER_QUERY = 100;

  /** The driver gives no SQL state, so the message has to tell these from a view's own faults. */
  private static final Pattern ENGINE_FAILURE =
      Pattern.compile("(?i)(INTERRUPT|FATAL|INTERNAL|Out of Memory|Connection) Error");

  private static final Pattern DUCKDB_FAILURE = Pattern.compile("[A-Za-z ]+ Error: ");

  private final CatalogSession session;

  /** The error of each broken view, by its qualified name. */
  private final Map<String, String> broken = new HashMap<>();

  ViewColumns(CatalogSession session) {
    this.session = session;
  }

  /** Returns false if a view turned out to be broken, which aborts the transaction. */
  boolean read(CurrentDatabase database) throws SQLException {
    for (List<Relation> batch : batches(database)) {
      Optional<SQLException> failure =
          bind(
              batch,
              row -> {
                Relation view = batch.get(row.getInt(1));
                String name = row.getString(2);
                Column.Builder column =
                    database
                        .column(name, row.getString(3), Observed.unknown())
                        .noDefault()
                        .notGenerated()
                        .comment(view.comment(name));
                view.draft().column(row.getInt(4), column.build());
              });
      if (failure.isPresent()) {
        return false;
      }
    }
    for (Relation view : database.views()) {
      String error = broken.get(view.qualifiedName());
      view.draft().builder().fact(Fact.VIEW_ERROR, error);
      if (error != null) {
        view.draft().unknownColumns();
      }
    }
    return true;
  }

  /** Runs outside a transaction, where a failure costs nothing. Says whether it found any. */
  boolean findBroken(CurrentDatabase database) throws SQLException {
    int known = broken.size();
    Culprits.among(untried(database), VIEWS_PER_QUERY, views -> bind(views, row -> {}))
        .forEach(
            (view, failure) ->
                broken.put(
                    view.qualifiedName(), String.valueOf(failure.getMessage()).split("\n", 2)[0]));
    return broken.size() > known;
  }

  private List<Relation> untried(CurrentDatabase database) {
    return database.views().stream()
        .filter(view -> !broken.containsKey(view.qualifiedName()))
        .toList();
  }

  private List<List<Relation>> batches(CurrentDatabase database) {
    List<Relation> views = untried(database);
    List<List<Relation>> batches = new ArrayList<>();
    for (int start = 0; start < views.size(); start += VIEWS_PER_QUERY) {
      batches.add(views.subList(start, Math.min(views.size(), start + VIEWS_PER_QUERY)));
    }
    return batches;
  }

  private Optional<SQLException> bind(List<Relation> views, CatalogSession.RowHandler handler)
      throws SQLException {
    StringJoiner union = new StringJoiner(" UNION ALL ");
    for (int i = 0; i < views.size(); i++) {
      union.add(
          "SELECT "
              + i
              + ", column_name, column_type, row_number() OVER () FROM (DESCRIBE SELECT * FROM "
              + views.get(i).qualifiedName()
              + ")");
    }
    try {
      session.query("SELECT * FROM query(?)", List.of(union.toString()), handler);
      return Optional.empty();
    } catch (SQLException e) {
      session.checkDeadline();
      String message = Objects.requireNonNullElse(e.getMessage(), "");
      if (!DUCKDB_FAILURE.matcher(message).lookingAt()
          || ENGINE_FAILURE.matcher(message).lookingAt()) {
        throw e;
      }
      return Optional.of(e);
    }
  }
}
