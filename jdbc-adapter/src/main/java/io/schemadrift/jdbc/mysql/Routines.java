package io.schemadrift.jdbc.mysql;

import io.schemadrift.jdbc.catalog.CatalogDraft;
import io.schemadrift.jdbc.catalog.TableDraft;
import io.schemadrift.model.ObjectAttribute;
import io.schemadrift.model.ObjectKind;
import io.schemadrift.model.Observed;
import io.schemadrift.model.SchemaObject;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Reads stored functions, procedures and triggers. The catalog hides those that the account has no
 * privilege on, so a kind is read only if its privilege covers the whole database.
 */
final class Routines {
  private static final String PARAMETERS =
      """
      SELECT ROUTINE_TYPE, SPECIFIC_NAME, ORDINAL_POSITION, PARAMETER_MODE, DTD_IDENTIFIER,
             PARAMETER_NAME, CHARACTER_SET_NAME
      FROM information_schema.PARAMETERS WHERE SPECIFIC_SCHEMA = ?""";

  private static final String ROUTINES =
      """
      SELECT ROUTINE_TYPE, ROUTINE_NAME, DTD_IDENTIFIER, ROUTINE_DEFINITION, IS_DETERMINISTIC,
             SECURITY_TYPE, ROUTINE_COMMENT
      FROM information_schema.ROUTINES
      WHERE ROUTINE_TYPE IN ('FUNCTION', 'PROCEDURE') AND ROUTINE_SCHEMA = ?""";

  private static final String TRIGGERS =
      """
      SELECT EVENT_OBJECT_TABLE, TRIGGER_NAME, ACTION_TIMING, EVENT_MANIPULATION, ACTION_STATEMENT
      FROM information_schema.TRIGGERS WHERE EVENT_OBJECT_SCHEMA = ?""";

  private record Parameter(String name, String type, @Nullable String characterSet) {}

  private final InformationSchema catalog;
  private final CatalogDraft draft;
  private final Map<List<String>, SortedMap<Integer, Parameter>> parameters = new HashMap<>();

  private Routines(InformationSchema catalog) {
    this.catalog = catalog;
    draft = catalog.draft();
  }

  static void read(InformationSchema catalog, Grants grants) throws SQLException {
    Routines routines = new Routines(catalog);
    CatalogDraft draft = catalog.draft();
    if (draft.wants(
        catalog.session(),
        grants.showAllRoutines(),
        "EXECUTE on the database",
        ObjectKind.FUNCTION,
        ObjectKind.PROCEDURE)) {
      catalog.inDatabase(PARAMETERS, routines::addParameter);
      catalog.inDatabase(ROUTINES, routines::addRoutine);
    }
    if (draft.wants(
        catalog.session(),
        grants.showAllTriggers(),
        "TRIGGER on the database",
        ObjectKind.TRIGGER)) {
      List<String> tables = draft.tables().stream().map(table -> table.name().table()).toList();
      catalog.forNames(TRIGGERS, "EVENT_OBJECT_TABLE", tables, routines::addTrigger);
    }
  }

  private void addParameter(ResultSet row) throws SQLException {
    String mode = row.getString(4);
    parameters
        .computeIfAbsent(List.of(row.getString(1), row.getString(2)), routine -> new TreeMap<>())
        .put(
            row.getInt(3),
            new Parameter(
                lower(Objects.requireNonNullElse(row.getString(6), "")),
                (mode == null || mode.equals("IN") ? "" : lower(mode) + " ") + row.getString(5),
                row.getString(7)));
  }

  private void addRoutine(ResultSet row) throws SQLException {
    SortedMap<Integer, Parameter> all =
        parameters.getOrDefault(List.of(row.getString(1), row.getString(2)), new TreeMap<>());
    // A function's result is its parameter 0.
    Collection<Parameter> arguments = all.tailMap(1).values();
    draft.addObject(
        SchemaObject.builder(
                ObjectKind.valueOf(row.getString(1)), catalog.server().database(), row.getString(2))
            .signature(String.join(", ", arguments.stream().map(Parameter::type).toList()))
            .attribute(
                ObjectAttribute.PARAMETER_NAMES, arguments.stream().map(Parameter::name).toList())
            .attribute(ObjectAttribute.DEFAULTS, List.of())
            .attribute(ObjectAttribute.OPTIONS, characterSets(all))
            .attribute(ObjectAttribute.RESULT, row.getString(3))
            .definition(body(row.getString(4)))
            .attribute(
                ObjectAttribute.VOLATILITY,
                row.getString(5).equals("YES") ? "deterministic" : "volatile")
            .attribute(ObjectAttribute.SECURITY, lower(row.getString(6)))
            .comment(TableDraft.comment(row.getString(7)))
            .build());
  }

  private static List<String> characterSets(Map<Integer, Parameter> parameters) {
    List<String> clauses = new ArrayList<>();
    parameters.forEach(
        (place, parameter) -> {
          String set = parameter.characterSet();
          if (set != null) {
            clauses.add(
                (place == 0 ? "result" : "parameter " + place) + " in " + set.replace("mb3", ""));
          }
        });
    return clauses;
  }

  private void addTrigger(ResultSet row) throws SQLException {
    TableDraft table = draft.find(catalog.server().database(), row.getString(1));
    if (table != null) {
      draft.addObject(
          SchemaObject.builder(ObjectKind.TRIGGER, table.name(), row.getString(2))
              .attribute(ObjectAttribute.TIMING, lower(row.getString(3)))
              .attribute(ObjectAttribute.EVENTS, List.of(lower(row.getString(4)).split(",")))
              .definition(body(row.getString(5)))
              .build());
    }
  }

  private static Observed<String> body(@Nullable String text) {
    return text == null || text.isEmpty() ? Observed.unknown() : Observed.of(text);
  }

  private static String lower(String word) {
    return word.toLowerCase(Locale.ROOT);
  }
}
