package io.schemadrift.examples.extend;

import io.schemadrift.jdbc.CatalogReader;
import io.schemadrift.jdbc.CatalogSession;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.sql.SQLTransientException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads HSQLDB through JDBC metadata, and adds the text of its views. */
public final class HsqldbReader implements CatalogReader {
  @Override
  public boolean accepts(DatabaseMetaData database) throws SQLException {
    return database.getDatabaseProductName().equals("HSQL Database Engine");
  }

  @Override
  public Snapshot read(CatalogSession session) throws SQLException {
    Map<TableName, String> views = views(session);
    Snapshot snapshot = CatalogReader.generic().read(session);
    if (!views.equals(views(session))) {
      throw new SQLTransientException("a view changed during the read"); // read is called again
    }
    List<Table> tables = new ArrayList<>();
    for (Table table : snapshot.tables()) {
      String sql = views.get(table.name());
      tables.add(sql == null ? table : table.toBuilder().viewDefinition(sql).build());
    }
    return snapshot.toBuilder().tables(tables).build();
  }

  private static Map<TableName, String> views(CatalogSession session) throws SQLException {
    Map<TableName, String> views = new HashMap<>();
    session.query(
        "SELECT table_schema, table_name, view_definition FROM information_schema.views",
        row -> views.put(TableName.of(row.getString(1), row.getString(2)), row.getString(3)));
    return views;
  }
}
