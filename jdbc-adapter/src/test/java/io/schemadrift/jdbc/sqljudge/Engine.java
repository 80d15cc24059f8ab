package io.schemadrift.jdbc.sqljudge;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What random SQL may use on one engine.
 *
 * @param tables tables with the same columns and other rows
 * @param numberColumns the columns that hold numbers
 * @param casts the types to cast to, after an empty one for no cast
 * @param looseComparisons operators that take truth values and numbers alike
 */
record Engine(
    List<String> tables,
    List<String> numberColumns,
    List<String> casts,
    List<String> connectives,
    List<String> looseComparisons) {
  private static final List<String> COLUMNS = List.of("a", "b", "n", "r");
  private static final List<String> AND_OR = List.of(" AND ", " OR ");
  private static final List<String> CASTS =
      List.of(
          "",
          "INTEGER",
          "BIGINT",
          "NUMERIC",
          "NUMERIC(6,1)",
          "REAL",
          "DOUBLE PRECISION",
          "VARCHAR",
          "VARCHAR(1)",
          "CHAR(3)");

  static final Engine POSTGRESQL =
      new Engine(
          List.of("t", "u", "archive.t", "\"T\""),
          List.of("a", "b", "n", "r", "\"A\""),
          CASTS,
          AND_OR,
          List.of());

  static final Engine H2 =
      new Engine(
          List.of("t", "u", "archive.t", "\"t\""),
          List.of("a", "b", "n", "r", "\"a\""),
          CASTS,
          AND_OR,
          List.of());

  static final Engine DUCKDB =
      new Engine(
          List.of("t", "u", "archive.t"),
          COLUMNS,
          CASTS,
          AND_OR,
          List.of(" = ", " < ", " IS DISTINCT FROM ", " AND ", " BETWEEN 0 AND "));
  static final Engine SQLITE =
      new Engine(
          List.of("t", "u"),
          COLUMNS,
          List.of("", "INT", "NUMERIC", "REAL", "TEXT", "STRING", "BLOB"),
          AND_OR,
          List.of(
              " = ",
              " == ",
              " < ",
              " IS ",
              " IS NOT ",
              " AND ",
              " BETWEEN 0 AND ",
              " || ",
              " & ",
              " ISNULL + "));

  /** MariaDB or MySQL, where another database stands for another schema. */
  static Engine mySql(String archive) {
    return new Engine(
        List.of("t", "u", archive + ".t"),
        COLUMNS,
        List.of(
            "",
            "SIGNED",
            "DECIMAL",
            "DECIMAL(6,1)",
            "FLOAT",
            "DOUBLE",
            "CHAR",
            "CHAR(1)",
            "BINARY"),
        List.of(" AND ", " OR ", " XOR "),
        List.of(" = ", " < ", " <=> ", " XOR ", " OR ", " BETWEEN 0 AND ", " DIV ", " & "));
  }

  /** H2 works out many a quotient to 100,000 digits, which takes seconds. */
  String division() {
    return equals(H2) ? " % " : " / ";
  }

  boolean mixesTruthAndNumbers() {
    return !looseComparisons.isEmpty();
  }

  String columnDefinitions() {
    String twin = twin().map(name -> ", " + name + " INT").orElse("");
    return "s VARCHAR(9), c CHAR(3), d DATE, a INT, b INT, n DECIMAL(8,2), r REAL" + twin;
  }

  /** Rows whose values sort, round and pad differently from one type to another. */
  List<String> rows() {
    List<String> rows =
        new ArrayList<>(
            List.of(
                "'x', 'x', '2020-01-02', 1, 2, 2.55, 0.1",
                "'X', 'x ', '2020-01-01', 10, 9, 1.00, 2.5",
                "'x ', 'X', '2020-01-03', 2, 10, 0.10, 1",
                "'10', '9', '2020-01-02', -3, 1, 10.49, 2.55",
                "'1.0', '10', '2021-01-01', 7, 7, -1.50, 10",
                "NULL, 'xy', NULL, NULL, 3, 2.00, -2"));
    if (twin().isPresent()) {
      rows.replaceAll(row -> row + ", " + row.length() % 7);
    }
    return rows;
  }

  /** A column whose name differs from another's only in case. */
  private Optional<String> twin() {
    return numberColumns.stream().filter(name -> name.startsWith("\"")).findFirst();
  }
}
