package io.schemadrift.jdbc.h2;

import io.schemadrift.jdbc.CatalogSession;
import io.schemadrift.jdbc.catalog.CatalogDraft;
import io.schemadrift.jdbc.catalog.GrantDrafts;
import io.schemadrift.jdbc.catalog.TableDraft;
import io.schemadrift.model.ObjectAttribute;
import io.schemadrift.model.ObjectKind;
import io.schemadrift.model.Observed;
import io.schemadrift.model.SchemaObject;
import io.schemadrift.model.TableName;
import io.schemadrift.model.sql.SqlDialect;
import io.schemadrift.model.sql.SqlToken;
import io.schemadrift.model.sql.SqlTokenizer;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads sequences, aliases, triggers and grants. Only an administrator is shown Java source. */
record SchemaObjects(CatalogSession session, CatalogDraft catalog, Settings settings) {
  private static final String SEQUENCES =
      """
      SELECT SEQUENCE_SCHEMA, SEQUENCE_NAME, DATA_TYPE, START_VALUE, INCREMENT, MINIMUM_VALUE,
             MAXIMUM_VALUE, CYCLE_OPTION, CACHE, REMARKS
      FROM INFORMATION_SCHEMA.SEQUENCES
      """;

  /** In the order of each routine's parameters. */
  private static final String PARAMETERS =
      "SELECT SPECIFIC_SCHEMA, SPECIFIC_NAME, DATA_TYPE FROM INFORMATION_SCHEMA.PARAMETERS";

  private static final String ROUTINES =
      """
      SELECT SPECIFIC_SCHEMA, SPECIFIC_NAME, ROUTINE_SCHEMA, ROUTINE_NAME, ROUTINE_TYPE, DATA_TYPE,
             COALESCE(EXTERNAL_NAME, ROUTINE_DEFINITION) AS SOURCE, IS_DETERMINISTIC, REMARKS
      FROM INFORMATION_SCHEMA.ROUTINES
      """;

  /** A trigger has a row for each of its events. */
  private static final String TRIGGERS =
      """
      SELECT EVENT_OBJECT_SCHEMA, EVENT_OBJECT_TABLE, TRIGGER_SCHEMA, TRIGGER_NAME, ACTION_TIMING,
             EVENT_MANIPULATION, ACTION_ORIENTATION, JAVA_CLASS, REMARKS, {ddl} AS DDL
      FROM INFORMATION_SCHEMA.TRIGGERS
      """;

  private static final String RIGHTS =
      """
      SELECT GRANTEE, RIGHTS, TABLE_SCHEMA, TABLE_NAME FROM INFORMATION_SCHEMA.RIGHTS
      WHERE RIGHTS IS NOT NULL AND TABLE_SCHEMA <> ''
      """;

  void read() throws SQLException {
    if (catalog.wants(session, ObjectKind.SEQUENCE)) {
      session.query(SEQUENCES, this::addSequence);
    }
    if (catalog.wants(session, ObjectKind.FUNCTION, ObjectKind.PROCEDURE)) {
      readAliases();
    }
    if (catalog.wants(session, ObjectKind.TRIGGER)) {
      readTriggers();
    }
    if (catalog.wants(session, settings.admin(), "an administrator's rights", ObjectKind.GRANT)) {
      readGrants();
    }
  }

  private static SchemaObject.Builder start(ObjectKind kind, ResultSet row, String prefix)
      throws SQLException {
    ObjectName name = ObjectName.of(row, prefix);
    return SchemaObject.builder(kind, name.schema(), name.name())
        .comment(TableDraft.comment(row.getString("REMARKS")));
  }

  private static @Nullable String word(ResultSet row, String column) throws SQLException {
    String word = row.getString(column);
    return word == null ? null : word.toLowerCase(Locale.ROOT);
  }

  private void addSequence(ResultSet row) throws SQLException {
    catalog.addObject(
        start(ObjectKind.SEQUENCE, row, "SEQUENCE")
            .attribute(ObjectAttribute.DATA_TYPE, word(row, "DATA_TYPE"))
            .attribute(ObjectAttribute.START, row.getString("START_VALUE"))
            .attribute(ObjectAttribute.STEP, row.getString("INCREMENT"))
            .attribute(ObjectAttribute.MINIMUM, row.getString("MINIMUM_VALUE"))
            .attribute(ObjectAttribute.MAXIMUM, row.getString("MAXIMUM_VALUE"))
            .attribute(ObjectAttribute.CYCLES, word(row, "CYCLE_OPTION"))
            .attribute(ObjectAttribute.TUNING, "cache " + row.getString("CACHE"))
            .build());
  }

  private void readAliases() throws SQLException {
    Map<ObjectName, List<String>> parameters = new HashMap<>();
    session.query(
        PARAMETERS,
        row ->
            parameters
                .computeIfAbsent(ObjectName.of(row, "SPECIFIC"), name -> new ArrayList<>())
                .add(word(row, "DATA_TYPE")));
    session.query(
        ROUTINES,
        row -> {
          String type = row.getString("ROUTINE_TYPE");
          catalog.addObject(
              withSource(
                      start(
                          type.equals("PROCEDURE") ? ObjectKind.PROCEDURE : ObjectKind.FUNCTION,
                          row,
                          "ROUTINE"),
                      row.getString("SOURCE"))
                  .signature(
                      String.join(
                          ", ", parameters.getOrDefault(ObjectName.of(row, "SPECIFIC"), List.of())))
                  .attribute(ObjectAttribute.FORM, type.equals("AGGREGATE") ? "aggregate" : null)
                  .attribute(ObjectAttribute.DEFAULTS, List.of())
                  .attribute(ObjectAttribute.RESULT, word(row, "DATA_TYPE"))
                  .attribute(
                      ObjectAttribute.VOLATILITY,
                      "YES".equals(row.getString("IS_DETERMINISTIC"))
                          ? "deterministic"
                          : "volatile")
                  .build());
        });
  }

  private static SchemaObject.Builder withSource(
      SchemaObject.Builder object, @Nullable String source) {
    return object
        .attribute(ObjectAttribute.LANGUAGE, "java")
        .definition(source == null ? Observed.unknown() : Observed.of(source));
  }

  private void readTriggers() throws SQLException {
    Map<ObjectName, SchemaObject.Builder> triggers = new HashMap<>();
    Map<ObjectName, List<String>> events = new HashMap<>();
    boolean hasDdl = settings.admin() && settings.minorVersion() >= 2;
    session.query(
        TRIGGERS.replace(
            "{ddl}", hasDdl ? "DB_OBJECT_SQL('TRIGGER', TRIGGER_SCHEMA, TRIGGER_NAME)" : "NULL"),
        row -> {
          ObjectName name = ObjectName.of(row, "TRIGGER");
          List<String> own = events.computeIfAbsent(name, key -> new ArrayList<>());
          own.add(Objects.requireNonNullElse(word(row, "EVENT_MANIPULATION"), "rollback"));
          triggers.put(
              name,
              withSource(start(ObjectKind.TRIGGER, row, "TRIGGER"), source(row))
                  .table(TableName.of(row.getString(1), row.getString(2)))
                  .attribute(ObjectAttribute.TIMING, word(row, "ACTION_TIMING"))
                  .attribute(ObjectAttribute.LEVEL, word(row, "ACTION_ORIENTATION"))
                  .attribute(ObjectAttribute.EVENTS, own));
        });
    triggers.values().forEach(trigger -> catalog.addObject(trigger.build()));
  }

  /** The class, or else the source that the DDL ends in. */
  private static @Nullable String source(ResultSet row) throws SQLException {
    String ddl = row.getString("DDL");
    if (row.getString("JAVA_CLASS") != null || ddl == null) {
      return row.getString("JAVA_CLASS");
    }
    List<SqlToken> tokens = SqlTokenizer.tokenize(ddl, SqlDialect.H2);
    return tokens.get(tokens.size() - 1).text();
  }

  private void readGrants() throws SQLException {
    GrantDrafts grants = new GrantDrafts();
    session.query(
        RIGHTS,
        row -> {
          SchemaObject.Builder grant =
              SchemaObject.builder(
                  ObjectKind.GRANT, row.getString("TABLE_SCHEMA"), row.getString("GRANTEE"));
          String table = row.getString("TABLE_NAME");
          if (table != null && !table.isEmpty()) {
            grant.table(TableName.of(row.getString("TABLE_SCHEMA"), table));
          }
          for (String right :
              row.getString("RIGHTS")
                  .replace("ALL", "SELECT,INSERT,UPDATE,DELETE")
                  .split(",", -1)) {
            grants.add(grant, right, null, false);
          }
        });
    grants.addTo(catalog);
  }
}
