package io.schemadrift.jdbc.mysql;

import io.schemadrift.jdbc.catalog.CatalogDraft;
import io.schemadrift.jdbc.catalog.GrantDrafts;
import io.schemadrift.jdbc.catalog.Identifiers;
import io.schemadrift.model.ObjectKind;
import io.schemadrift.model.SchemaObject;
import io.schemadrift.model.TableName;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads what every account may do in the database. {@link Grants} is about the one that reads. */
final class Privileges {
  /** A grant on a database names it by a pattern. */
  private static final String ON_THE_DATABASE =
      """
      SELECT GRANTEE, PRIVILEGE_TYPE, IS_GRANTABLE, NULL, NULL
      FROM information_schema.SCHEMA_PRIVILEGES WHERE ? LIKE TABLE_SCHEMA""";

  private static final String ON_TABLES =
      """
      SELECT GRANTEE, PRIVILEGE_TYPE, IS_GRANTABLE, TABLE_NAME, NULL
      FROM information_schema.TABLE_PRIVILEGES WHERE TABLE_SCHEMA = ?""";

  private static final String ON_COLUMNS =
      """
      SELECT GRANTEE, PRIVILEGE_TYPE, IS_GRANTABLE, TABLE_NAME, COLUMN_NAME
      FROM information_schema.COLUMN_PRIVILEGES WHERE TABLE_SCHEMA = ?""";

  private static final String ON_ROUTINES =
      """
      SELECT User, Host, Proc_priv, Routine_type, Routine_name FROM mysql.procs_priv WHERE Db = ?""";

  private final String database;
  private final GrantDrafts drafts = new GrantDrafts();
  private final Map<String, SchemaObject> objects = new HashMap<>();

  private Privileges(String database, List<SchemaObject> read) {
    this.database = database;
    read.forEach(object -> objects.put(object.kind() + " " + object.name(), object));
  }

  static void read(InformationSchema catalog, Grants own) throws SQLException {
    CatalogDraft draft = catalog.draft();
    if (draft.wants(
        catalog.session(),
        own.showAllAccounts(),
        "SELECT on the database mysql",
        ObjectKind.GRANT)) {
      Privileges privileges = new Privileges(catalog.server().database(), draft.objects());
      for (String sql : List.of(ON_THE_DATABASE, ON_TABLES, ON_COLUMNS)) {
        catalog.inDatabase(sql, privileges::add);
      }
      catalog.inDatabase(ON_ROUTINES, privileges::addForRoutine);
      privileges.drafts.addTo(draft);
    }
  }

  private void add(ResultSet row) throws SQLException {
    String role = row.getString(1).replace("'", "");
    String table = row.getString(4);
    String column = row.getString(5);
    SchemaObject sequence = objects.get(ObjectKind.SEQUENCE + " " + table);
    SchemaObject.Builder grant =
        sequence != null
            ? GrantDrafts.on(sequence, role)
            : SchemaObject.builder(ObjectKind.GRANT, database, role);
    if (table != null && sequence == null) {
      grant.table(TableName.of(database, table));
    }
    drafts.add(
        grant,
        row.getString(2),
        column == null ? null : Identifiers.readable(column),
        row.getString(3).equals("YES"));
  }

  private void addForRoutine(ResultSet row) throws SQLException {
    SchemaObject routine = objects.get(row.getString(4) + " " + row.getString(5));
    if (routine != null) {
      for (String privilege : row.getString(3).split(",", -1)) {
        drafts.add(
            GrantDrafts.on(routine, row.getString(1) + "@" + row.getString(2)),
            privilege,
            null,
            false);
      }
    }
  }
}
