package io.schemadrift.jdbc.profile;

import io.schemadrift.jdbc.CatalogReader;
import io.schemadrift.jdbc.CatalogSession;
import io.schemadrift.jdbc.catalog.GuardedReads;
import io.schemadrift.model.Column;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import io.schemadrift.model.sql.Quotes;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Attaches a profile to each column of each stored table, from the table's first rows. */
public final class Profiler {
  private final CatalogSession session;
  private final GuardedReads reads;
  private final Map<String, String> qualifiedSchemas;
  private final String quote;

  /** No one way of limiting rows suits every engine, so the one that last worked is tried first. */
  private final List<String> limits;

  public Profiler(CatalogSession session, CatalogReader reader, int sampleRows)
      throws SQLException {
    this.session = session;
    reads = reader instanceof GuardedReads own ? own : GuardedReads::withSavepoint;
    qualifiedSchemas = reads.qualifiedSchemas(session);
    String reported = session.connection().getMetaData().getIdentifierQuoteString();
    quote = reported == null || reported.isBlank() ? "\"" : reported;
    limits =
        new ArrayList<>(
            List.of(" FETCH FIRST " + sampleRows + " ROWS ONLY", " LIMIT " + sampleRows));
  }

  public Snapshot profile(Snapshot snapshot) throws SQLException {
    List<Table> tables = new ArrayList<>();
    for (Table table : snapshot.tables()) {
      if (Thread.currentThread().isInterrupted()) {
        session.checkDeadline();
      }
      // Selecting from a view or a foreign table can run for ever, or reach another server.
      boolean stored =
          table.kind() == Table.Kind.TABLE || table.kind() == Table.Kind.MATERIALIZED_VIEW;
      boolean readable =
          stored && !table.columns().isEmpty() && !table.has(Table.Trait.NOT_SELECTABLE);
      tables.add(readable ? profile(table) : table);
    }
    return snapshot.toBuilder().tables(tables).build();
  }

  private Table profile(Table table) throws SQLException {
    for (String limit : List.copyOf(limits)) {
      if (session.remaining().isZero()) {
        break;
      }
      try {
        Table profiled = sample(table, limit);
        limits.remove(limit);
        limits.add(0, limit);
        return profiled;
      } catch (SQLException unreadable) {
        // A profile that cannot be read is unknown. Only an interrupt ends the snapshot.
        if (Thread.currentThread().isInterrupted()) {
          throw unreadable;
        }
      }
    }
    return table;
  }

  private Table sample(Table table, String limit) throws SQLException {
    List<Column> columns = table.columns();
    List<ColumnSample> samples = columns.stream().map(ColumnSample::new).toList();
    String selected =
        IntStream.range(0, columns.size())
            .mapToObj(i -> samples.get(i).expression(quoted(columns.get(i).name())))
            .collect(Collectors.joining(", "));

    reads.guarded(
        session,
        "SELECT " + selected + " FROM " + qualified(table.name()) + limit,
        row -> {
          for (int i = 0; i < samples.size(); i++) {
            samples.get(i).add(row.getString(i + 1));
          }
        });
    return table.toBuilder()
        .columns(
            IntStream.range(0, columns.size())
                .mapToObj(i -> columns.get(i).toBuilder().profile(samples.get(i).profile()).build())
                .toList())
        .build();
  }

  private String qualified(TableName name) {
    String schema = name.schema();
    String prefix =
        schema.isEmpty() ? "" : qualifiedSchemas.getOrDefault(schema, quoted(schema)) + ".";
    return prefix + quoted(name.table());
  }

  private String quoted(String name) {
    return Quotes.within(quote, name);
  }
}
