package io.schemadrift.contracts.dbt;

import io.schemadrift.contracts.tree.Value;
import java.util.List;
import java.util.Set;

/**
 * One use of a generic test.
 *
 * @param column the column that its arguments name, if they name one
 */
record DataTest(String name, Value column, Config config) {
  private static final Set<String> ANY_ROW = Set.of("", "!=0", "<>0", ">0", ">=1");

  /** Reads a test of a property file: a bare name, a name over its arguments, or a test_name. */
  static DataTest of(Value test, Jinja jinja) {
    String name;
    Value arguments = test;
    if (test.isText()) {
      name = test.word();
      arguments = test.holding(null);
    } else if (!test.get("test_name").isAbsent()) {
      name = test.get("test_name").word();
    } else if (test.keys().size() == 1) {
      String key = test.keys().iterator().next();
      name = test.holding(key).word();
      arguments = test.get(key);
    } else {
      throw test.error(
          "a test should have one key, which is its name. Indent its arguments further");
    }
    Value column = arguments.get("arguments").get("column_name").or(arguments.get("column_name"));
    return new DataTest(
        name,
        column,
        new Config(jinja, List.of(arguments.get("config"), arguments, arguments.get("arguments"))));
  }

  boolean isNotNull() {
    return name.equals("not_null") || name.equals("dbt.not_null");
  }

  /** Whether a single row, whichever it is, can make dbt fail. */
  boolean coversEveryRow() {
    return config.get("where").isAbsent()
        && !config.rendered("severity").word().equals("warn")
        && ANY_ROW.contains(config.get("error_if").word().replace(" ", ""));
  }
}
