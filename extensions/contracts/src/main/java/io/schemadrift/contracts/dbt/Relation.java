package io.schemadrift.contracts.dbt;

import io.schemadrift.contracts.draft.Draft;
import io.schemadrift.contracts.draft.FieldDraft;
import io.schemadrift.contracts.draft.TableDraft;
import io.schemadrift.contracts.tree.Value;
import io.schemadrift.expect.FieldType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Decides what dbt's statements about one source, model, seed or snapshot ask of a catalog. A
 * property file and a manifest make the same statements, in nearly the same words.
 */
final class Relation {
  private static final Set<String> VIEWS = Set.of("view", "materialized_view", "dynamic_table");
  private static final Set<String> ADAPTERS_WITHOUT_KEYS = Set.of("athena", "spark", "trino");
  private static final Set<String> ADAPTERS_WITHOUT_UNIQUE = Set.of("bigquery", "databricks");

  /** dbt pastes a column's name into a test, so people write an expression there. */
  private static final Pattern EXPRESSION = Pattern.compile("(?s)^\\w*+\\(.*\\)$|\\|\\||::");

  private static final Pattern PLAIN_NAME = Pattern.compile("[\\p{L}\\p{N}_$.]+");

  private static final Pattern TEXT_LENGTH =
      Pattern.compile("(?i)(char|character|varying)\\s*+\\(\\s*+\\d++\\s*+\\)");

  private final Draft file;
  private final TableDraft table;
  private final Jinja jinja;
  private final Value seedTypes;
  private final String adapter;
  private final boolean isSource;
  private final boolean isView;
  private final boolean enforced;
  private boolean constrained;

  private Relation(Draft file, TableDraft table, Config config, boolean isSource, String adapter) {
    this.file = file;
    this.table = table;
    this.isSource = isSource;
    this.adapter = adapter;
    jinja = config.jinja();
    seedTypes = config.get("column_types");
    isView = VIEWS.contains(config.rendered("materialized").word());
    enforced = !isSource && jinja.render(config.get("contract").get("enforced")).flag(false);
  }

  /**
   * Starts a contract, unless the resource stands for no table.
   *
   * @param adapter dbt's name for the engine, or empty if it is unknown
   */
  static Optional<Relation> start(
      Draft file, String schema, String name, Config config, boolean isSource, String adapter) {
    if (!config.isEnabled()) {
      file.skip("disabled resources");
    } else if (config.rendered("materialized").word().equals("ephemeral")) {
      file.skip("ephemeral models");
    } else if (isSource && (name.contains("*") || config.hasExternalLocation())) {
      file.skip("sources that are files or wildcards");
    } else {
      TableDraft table = file.table(TableDraft.unquoted(schema), TableDraft.unquoted(name));
      return Optional.of(new Relation(file, table, config, isSource, adapter));
    }
    return Optional.empty();
  }

  /** Takes all the columns, with their types, constraints and tests. */
  void columns(List<Value> columns) {
    table.allowOtherFields(!enforced || columns.isEmpty());
    // A field's path depends on the types of those that it is nested in.
    List<Value> outerFirst = new ArrayList<>(columns);
    outerFirst.sort(
        Comparator.comparingLong(
            c -> c.get("name").requiredText().chars().filter(letter -> letter == '.').count()));
    for (Value column : outerFirst) {
      Value name = jinja.render(column.get("name"));
      if (name.isAbsent()) {
        file.skip("the column " + column.get("name").requiredText());
        table.allowOtherFields(true);
      } else if (jinja.render(column.get("quote")).flag(false)
          || !isExpression(name.requiredText())) {
        field(name, true).ifPresent(field -> describe(field, column));
      } else {
        file.skip("tests of expressions");
      }
    }
  }

  private static boolean isExpression(String name) {
    return TableDraft.unquoted(name).equals(name) && EXPRESSION.matcher(name).find();
  }

  /**
   * The field that a name means. BigQuery's adapter calls a field of a struct {@code address.zip},
   * also if the struct is an array's element.
   */
  private Optional<FieldDraft> field(Value name, boolean declares) {
    String path = TableDraft.unquoted(name.requiredText());
    String[] steps = path.split("\\.", -1);
    FieldDraft outer = steps.length == 1 ? null : table.find(steps[0]).orElse(null);
    if (outer == null) {
      return Optional.of(
          table.find(path).filter(found -> !declares).orElseGet(() -> table.field(path, name)));
    }
    for (int i = 1; i < steps.length; i++) {
      outer = outer.isA(FieldType.ARRAY) ? outer.part("element") : outer;
      if (!outer.canHaveMembers()) {
        file.skip("fields inside documents");
        return Optional.empty();
      }
      outer = outer.member(steps[i], name);
    }
    return Optional.of(outer);
  }

  private void describe(FieldDraft field, Value column) {
    Value written = column.get("data_type").or(seedTypes.get(field.path()));
    Value type = jinja.render(written);
    // PostgreSQL's information_schema has this word for enums and extensions' types.
    if (type.isText() && !type.word().equals("user-defined")) {
      // DuckDB takes a length for text, and forgets it.
      String spelling = type.requiredText();
      field.ofType(
          adapter.equals("duckdb") ? TEXT_LENGTH.matcher(spelling).replaceAll("$1") : spelling);
    } else if (written.isText()) {
      file.skip("the type " + written.requiredText());
    }
    for (Value constraint : column.get("constraints").items()) {
      constrain(constraint.isText() ? constraint : constraint.get("type"), List.of(field));
    }
    for (DataTest test : tests(column)) {
      test(test, Optional.of(field));
    }
  }

  /** Takes the constraints that stand beside the columns, and name theirs. */
  void constraints(Value constraints) {
    for (Value constraint : constraints.items()) {
      List<Value> names = constraint.get("columns").items();
      List<FieldDraft> columns = names.stream().flatMap(name -> named(name).stream()).toList();
      constrain(constraint.get("type"), columns.size() == names.size() ? columns : List.of());
    }
  }

  private void constrain(Value type, List<FieldDraft> columns) {
    String kind = type.word();
    boolean hasKeys = !ADAPTERS_WITHOUT_KEYS.contains(adapter);
    boolean applies =
        switch (kind) {
          case "not_null" -> !adapter.equals("athena");
          case "primary_key" -> hasKeys;
          case "unique" -> hasKeys && !ADAPTERS_WITHOUT_UNIQUE.contains(adapter);
          case "check", "custom", "foreign_key" -> false;
          default ->
              throw type.unexpected("not_null, primary_key, unique, foreign_key, check or custom");
        };
    if (applies && !isView) {
      constrained = true;
      table.mayBeDerived(false);
    }
    if (isView) {
      file.skip("constraints of views");
    } else if (!applies || columns.isEmpty()) {
      file.skip(kind + " constraints");
    } else if (kind.equals("not_null")) {
      columns.forEach(FieldDraft::notNull);
    } else if (kind.equals("unique")) {
      table.uniqueKey(columns);
    } else {
      table.addToPrimaryKey(columns);
    }
  }

  /** The tests of a column or a table in a property file, under their new key and their old one. */
  List<DataTest> tests(Value owner) {
    List<DataTest> tests = new ArrayList<>();
    for (String key : List.of("data_tests", "tests")) {
      owner.get(key).items().forEach(test -> tests.add(DataTest.of(test, jinja)));
    }
    return tests;
  }

  /** Takes a test that names its column itself. */
  void test(DataTest test) {
    test(
        test,
        test.isNotNull() && test.config().isEnabled() ? named(test.column()) : Optional.empty());
  }

  private void test(DataTest test, Optional<FieldDraft> field) {
    if (!test.config().isEnabled()) {
      return;
    }
    if (!test.isNotNull()) {
      file.skip("tests other than not_null");
    } else if (field.isEmpty()) {
      file.skip("tests of expressions");
    } else if (!test.coversEveryRow()) {
      file.skip("not_null tests that allow some nulls");
    } else {
      field.get().notNull();
      if (!isSource && !constrained && (isView || !enforced)) {
        table.mayBeDerived(true);
        file.skip("not_null tests of what dbt built without constraints");
      }
    }
  }

  /** The field that a constraint or a test refers to. Empty if that is an expression or unknown. */
  private Optional<FieldDraft> named(Value reference) {
    Value name = jinja.render(reference);
    String text = name.text().orElse("");
    boolean isColumn =
        PLAIN_NAME.matcher(text).matches()
            || !TableDraft.unquoted(text).equals(text)
            || table.find(text).isPresent();
    return isColumn ? field(name, false) : Optional.empty();
  }
}
