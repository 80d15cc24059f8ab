package io.schemadrift.expect;

import io.schemadrift.expect.rules.ColumnRules;
import io.schemadrift.expect.rules.IndexRules;
import io.schemadrift.expect.rules.Inspection;
import io.schemadrift.expect.rules.KeyRules;
import io.schemadrift.expect.rules.Reach;
import io.schemadrift.expect.rules.Verdict;
import io.schemadrift.model.Column;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Table;
import io.schemadrift.model.names.Glob;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The house rules that teams commonly keep, and the start of one of your own.
 *
 * <pre>{@code
 * assertThatSchema(migrated).follows(Rules.primaryKeys(), Rules.timestampsHaveZones().except("legacy_*"));
 * }</pre>
 *
 * <p>Rules about names also cover views. The others cover only tables, unless they are told {@link
 * Rule#includingViews}. A partitioned table stands for its partitions.
 */
public final class Rules {
  private static final Reach TABLES = Reach.of(Table.Kind.TABLE);
  private static final Reach INDEXED = Reach.of(Table.Kind.TABLE, Table.Kind.MATERIALIZED_VIEW);
  private static final Reach NAMED = Reach.of(Table.Kind.values());
  private static final Pattern SNAKE_CASE = Pattern.compile("_*+\\p{Ll}[\\p{Ll}\\d_]*+");

  private Rules() {}

  /** Every table has a primary key. */
  public static Rule primaryKeys() {
    return new Rule(
        "table", "have a primary key", TABLES, (table, snapshot) -> KeyRules.primaryKey(table));
  }

  /** An index or a key without a condition starts with the columns of each foreign key. */
  public static Rule indexedForeignKeys() {
    return new Rule(
        "foreign key",
        "have an index",
        TABLES,
        (table, snapshot) -> KeyRules.indexedForeignKeys(table));
  }

  /** Each column of a foreign key has the type of the column that it refers to. */
  public static Rule foreignKeyTypesMatch() {
    return new Rule(
        "foreign key", "have the type of its target", TABLES, KeyRules::foreignKeyTypes);
  }

  /** No index or unique key repeats another, and no plain index is the start of another. */
  public static Rule noRedundantIndexes() {
    return new Rule(
        "index",
        "add something to the others",
        INDEXED,
        (table, snapshot) -> IndexRules.redundant(table));
  }

  /** Every timestamp has a time zone, also in an array, a struct, a map or a domain. */
  public static Rule timestampsHaveZones() {
    return new Rule(
        "timestamp",
        "have a time zone",
        TABLES,
        ColumnRules.types(type -> type.kind() == DataType.Kind.TIMESTAMP, DataType::hasTimeZone));
  }

  /**
   * Tables, columns and nested fields have names such as {@code order_items}. In a schema whose own
   * name is in upper case, as on H2 or Snowflake, {@code ORDER_ITEMS} passes too.
   */
  public static Rule snakeCaseNames() {
    Inspection tables = tables(table -> isSnakeCase(table, table.name().table()), "its name");
    Inspection columns = ColumnRules.columns((table, column) -> isSnakeCase(table, column.name()));
    return new Rule(
        "name",
        "be in snake_case",
        NAMED,
        (table, snapshot) ->
            Stream.concat(tables.of(table, snapshot), columns.of(table, snapshot)));
  }

  private static boolean isSnakeCase(Table table, String name) {
    String schema = table.name().schema();
    boolean folded = !schema.isEmpty() && isUpperCase(schema) && isUpperCase(name);
    return SNAKE_CASE.matcher(folded ? name.toLowerCase(Locale.ROOT) : name).matches();
  }

  private static boolean isUpperCase(String name) {
    return name.equals(name.toUpperCase(Locale.ROOT));
  }

  /** The whole name of every table, as the engine stores it, matches a regular expression. */
  public static Rule tableNamesMatch(String regex) {
    Predicate<String> fits = Pattern.compile(regex).asMatchPredicate();
    return new Rule(
        "table",
        matching(regex),
        NAMED,
        tables(table -> fits.test(table.name().table()), "its name"));
  }

  /** The whole name of every column and nested field matches a regular expression. */
  public static Rule columnNamesMatch(String regex) {
    Predicate<String> fits = Pattern.compile(regex).asMatchPredicate();
    return new Rule(
        "column",
        matching(regex),
        NAMED,
        ColumnRules.columns((table, column) -> fits.test(column.name())));
  }

  /** The whole name of every index that backs no key matches a regular expression. */
  public static Rule indexNamesMatch(String regex) {
    Predicate<String> fits = Pattern.compile(regex).asMatchPredicate();
    return new Rule(
        "index", matching(regex), INDEXED, (table, snapshot) -> IndexRules.names(table, fits));
  }

  private static String matching(String regex) {
    return "have a name that matches " + regex;
  }

  /** No column or nested field has a name that matches one of these globs, in any letter case. */
  public static Rule noColumnsNamed(String... names) {
    if (names.length == 0) {
      throw new IllegalArgumentException("Give at least one name or pattern");
    }
    List<Glob> globs = Arrays.stream(names).map(Glob::of).toList();
    return new Rule(
        "column",
        "have another name than " + String.join(", ", names),
        NAMED,
        ColumnRules.columns(
            (table, column) -> globs.stream().noneMatch(glob -> glob.matches(column.name()))));
  }

  /**
   * Your own rule about tables.
   *
   * @param should ends the sentence "Every table should", as in {@code "have a comment"}
   */
  public static Rule everyTable(String should, Predicate<Table> test) {
    Inspection tables = tables(Objects.requireNonNull(test, "test"), "it fails to " + should);
    return new Rule(
        "table",
        should,
        TABLES,
        (table, snapshot) ->
            table.knowsColumns() ? tables.of(table, snapshot) : Stream.of(Verdict.unreadColumns()));
  }

  /**
   * Your own rule about columns and the fields that are nested in them.
   *
   * @param should ends the sentence "Every column should"
   */
  public static Rule everyColumn(String should, BiPredicate<Table, Column> test) {
    return new Rule(
        "column", should, TABLES, ColumnRules.columns(Objects.requireNonNull(test, "test")));
  }

  /**
   * Your own rule about types: a column's, an element's, a nested field's and a domain's base.
   *
   * @param should ends the sentence "Every type should"
   */
  public static Rule everyType(String should, Predicate<DataType> test) {
    return new Rule(
        "type",
        should,
        TABLES,
        ColumnRules.types(type -> true, Objects.requireNonNull(test, "test")));
  }

  private static Inspection tables(Predicate<Table> keeps, String breach) {
    return (table, snapshot) -> Stream.of(Verdict.of(List.of(), keeps.test(table), breach));
  }
}
