package io.schemadrift.jdbc.mysql.dialect;

import static io.schemadrift.jdbc.ddl.Spellings.orElse;
import static io.schemadrift.jdbc.ddl.Spellings.withDigits;
import static io.schemadrift.jdbc.ddl.Spellings.withFraction;
import static io.schemadrift.jdbc.ddl.Spellings.withLength;

import io.schemadrift.follow.spi.Dependent;
import io.schemadrift.follow.spi.TargetDialect;
import io.schemadrift.follow.spi.TargetTable;
import io.schemadrift.jdbc.ddl.Spellings;
import io.schemadrift.jdbc.mysql.Types;
import io.schemadrift.model.Column;
import io.schemadrift.model.DataType;
import io.schemadrift.model.DataType.Kind;
import io.schemadrift.model.Fact;
import io.schemadrift.model.Index;
import io.schemadrift.model.SqlSyntax;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import io.schemadrift.model.TypeFact;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes DDL for MySQL. Each change is one statement, since none can be rolled back. */
public class MySqlDialect implements TargetDialect {
  private static final long serialVersionUID = 1;
  private static final int LONGEST_NAME = 64;
  private static final int MOST_DIGITS = 65;
  private static final int MOST_SCALE = 30;
  private static final int MOST_BYTES = 65_532;

  @Override
  public String engine() {
    return "mysql";
  }

  /** The collation that holds all of Unicode and tells all texts apart, as a key needs. */
  String exactCollation() {
    return "utf8mb4_0900_bin";
  }

  @Override
  public List<DataType> typesFor(DataType wanted, @Nullable DataType current) {
    Types types = new Types();
    return collations(wanted, current).stream()
        .flatMap(
            name -> spellings(wanted).map(spelling -> types.get(spelling, name.orElse(null), null)))
        .toList();
  }

  /** A column keeps its collation, unless its character set lacks some of the source's. */
  private List<Optional<String>> collations(DataType wanted, @Nullable DataType current) {
    if (!Set.of(Kind.TEXT, Kind.ENUM, Kind.SET).contains(wanted.kind())) {
      return List.of(Optional.empty());
    }
    String own =
        current == null ? exactCollation() : current.collation().value().orElse(exactCollation());
    return Stream.of(own, own.endsWith("_ci") ? "utf8mb4_general_ci" : exactCollation())
        .distinct()
        .map(Optional::of)
        .toList();
  }

  private Stream<String> spellings(DataType wanted) {
    return switch (wanted.kind()) {
      case BOOLEAN -> Stream.of("tinyint(1)");
      case INTEGER ->
          Stream.of("tinyint", "smallint", "mediumint", "int", "bigint")
              .flatMap(name -> Stream.of(name, name + " unsigned"));
      case DECIMAL -> withDigits("decimal", wanted, MOST_DIGITS, MOST_SCALE);
      // A float is read back with six digits, which is too few to tell its values apart.
      case FLOAT -> Stream.of("double");
      case TEXT ->
          orElse(withLength("varchar", wanted, MOST_BYTES / 4), "text", "mediumtext", "longtext");
      case BINARY ->
          orElse(withLength("varbinary", wanted, MOST_BYTES), "blob", "mediumblob", "longblob");
      // These bits are a number. A string of bits would gain zeros when its column is widened.
      case BIT ->
          withLength("bit", wanted, wanted.facts().containsKey(TypeFact.PADDING) ? Long.SIZE : 0);
      case DATE -> Stream.of("date");
      case TIME -> withFraction("time", wanted, 6);
      case TIMESTAMP -> withFraction(wanted.hasTimeZone() ? "timestamp" : "datetime", wanted, 6);
      case JSON -> Stream.of("json");
      case ENUM, SET ->
          Spellings.withLabels(wanted.kind().name().toLowerCase(Locale.ROOT), wanted, this)
              .filter(spelling -> wanted.labels().stream().allMatch(ColumnText::isPlainLabel));
      case OTHER -> byName(wanted.spelling());
      default -> Stream.empty();
    };
  }

  /** MySQL's GEOMETRYCOLLECTION takes fewer shapes than MariaDB's, and has another name. */
  private static Stream<String> byName(String name) {
    if (name.matches("geom(etry)?collection")) {
      return Stream.of("geometry");
    }
    return name.equals("year") || Types.isGeometry(name) ? Stream.of(name) : Stream.empty();
  }

  @Override
  public void checkColumn(Table table, Column column) {
    RowSizes.check(table, column);
  }

  @Override
  public boolean ignoresCase() {
    return true;
  }

  @Override
  public String quote(String name) {
    if (name.isEmpty()
        || name.length() > LONGEST_NAME
        || name.endsWith(" ")
        || !ColumnText.isInCatalogsRange(name)) {
      throw Spellings.badName(
          "a name on this engine has 1 to 64 characters up to U+FFFF, and ends in no space");
    }
    return SqlSyntax.MYSQL.name(name);
  }

  @Override
  public String definitionOf(Column column) {
    return quote(column.name()) + " " + ColumnText.of(column);
  }

  @Override
  public List<String> widen(TargetTable table, Column column, DataType type) {
    table.requireNo(column, Dependent.FOREIGN_KEY, Dependent.REFERENCE, Dependent.PARTITIONING);
    if (!type.collation().equals(column.type().collation())) {
      sharedFullTextIndexes(table).requireNo(column, Dependent.INDEX);
    }
    return modify(table, column.toBuilder().type(type).build());
  }

  /** The table with only those indexes whose columns must all have one collation. */
  private static TargetTable sharedFullTextIndexes(TargetTable table) {
    List<Index> shared =
        table.table().indexes().stream()
            .filter(
                index ->
                    index.facts().containsKey(Fact.NEEDED_BY_QUERIES) && index.keys().size() > 1)
            .toList();
    return table.changedTo(table.table().toBuilder().indexes(shared).build());
  }

  @Override
  public List<String> relax(TargetTable table, Column column) {
    return modify(table, column.toBuilder().nullable(true).build());
  }

  List<String> modify(TargetTable table, Column column) {
    return List.of("ALTER TABLE " + nameOf(table) + " MODIFY COLUMN " + definitionOf(column));
  }

  @Override
  public List<String> renameColumn(TargetTable table, Column column, String name) {
    table.requireNo(
        column,
        Dependent.VIEW,
        Dependent.CHECK,
        Dependent.COMPUTED_COLUMN,
        Dependent.TRIGGER,
        Dependent.PARTITIONING);
    return TargetDialect.super.renameColumn(table, column, name);
  }

  @Override
  public List<String> renameTable(TargetTable table, TableName name) {
    table.requireNo(null, Dependent.VIEW);
    return TargetDialect.super.renameTable(table, name);
  }

  @Override
  public List<String> prepare(Duration lockTimeout, List<TargetTable> altered) {
    return List.of("SET SESSION lock_wait_timeout = " + lockTimeout.plusMillis(999).toSeconds());
  }

  @Override
  public Optional<String> restorationQuery() {
    return Optional.of("SELECT CONCAT('SET SESSION lock_wait_timeout = ', @@lock_wait_timeout)");
  }
}
