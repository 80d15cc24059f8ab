package io.schemadrift.jdbc.duckdb;

import static io.schemadrift.jdbc.ddl.Spellings.orElse;
import static io.schemadrift.jdbc.ddl.Spellings.withDigits;

import io.schemadrift.follow.spi.Dependent;
import io.schemadrift.follow.spi.RefusedException;
import io.schemadrift.follow.spi.TargetDialect;
import io.schemadrift.follow.spi.TargetTable;
import io.schemadrift.jdbc.ddl.Rebuild;
import io.schemadrift.jdbc.ddl.Spellings;
import io.schemadrift.model.Column;
import io.schemadrift.model.DataType;
import io.schemadrift.model.DataType.Kind;
import io.schemadrift.model.Observed;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes DDL for DuckDB, which never waits for a lock. */
public final class DuckDbDialect implements TargetDialect {
  private static final long serialVersionUID = 1;
  private static final int MOST_DIGITS = 38;

  @Override
  public String engine() {
    return "duckdb";
  }

  @Override
  public List<DataType> typesFor(DataType wanted, @Nullable DataType current) {
    Observed<String> collation = current == null ? Observed.none() : current.collation();
    boolean isDecimal = current != null && current.spelling().startsWith("DECIMAL");
    return spellings(wanted)
        .filter(name -> !(isDecimal && name.equals("BIGNUM"))) // DuckDB has no such cast.
        .map(name -> Types.read(new Types.Declared(name, collation)))
        .toList();
  }

  private Stream<String> spellings(DataType wanted) {
    return switch (wanted.kind()) {
      case BOOLEAN -> Stream.of("BOOLEAN");
      case INTEGER ->
          Stream.of("TINYINT", "SMALLINT", "INTEGER", "BIGINT", "HUGEINT")
              .flatMap(name -> Stream.of(name, "U" + name));
      case DECIMAL -> orElse(withDigits("DECIMAL", wanted, MOST_DIGITS, MOST_DIGITS), "BIGNUM");
      case FLOAT -> Stream.of("FLOAT", "DOUBLE");
      case TEXT -> Stream.of("VARCHAR");
      case BINARY -> Stream.of("BLOB");
      case BIT -> Stream.of("BIT");
      case DATE -> Stream.of("DATE");
      case TIME -> wanted.hasTimeZone() ? Stream.of("TIMETZ") : Stream.of("TIME", "TIME_NS");
      case TIMESTAMP ->
          wanted.hasTimeZone() ? Stream.of("TIMESTAMPTZ") : Stream.of("TIMESTAMP", "TIMESTAMP_NS");
      case INTERVAL -> Stream.of("INTERVAL");
      case UUID -> Stream.of("UUID");
      case JSON -> Stream.of("JSON");
      case ENUM -> Spellings.withLabels("ENUM", wanted, this);
      case ARRAY -> wanted.element().stream().map(element -> element.spelling() + "[]");
      case MAP -> Stream.of("MAP" + Spellings.list(wanted.members(), m -> m.type().spelling()));
      case STRUCT, UNION -> Spellings.withFields(wanted.kind().name(), wanted, this);
      default -> Stream.empty();
    };
  }

  @Override
  public void checkColumn(Table table, Column column) {
    Spellings.requireKeyType(table, column, Kind.ARRAY, Kind.MAP, Kind.STRUCT, Kind.UNION);
  }

  @Override
  public boolean ignoresCase() {
    return true;
  }

  /** A schema with the name of its database is ambiguous, as {@code raw} is in raw.duckdb. */
  @Override
  public String nameOf(TargetTable table) {
    return table
            .snapshot()
            .database()
            .filter(table.name().schema()::equalsIgnoreCase)
            .map(database -> quote(database) + ".")
            .orElse("")
        + TargetDialect.super.nameOf(table);
  }

  @Override
  public String definitionOf(Column column) {
    return Rebuild.definitionOf(this, column);
  }

  /** DuckDB adds a NOT NULL as a second change, which a locked table refuses. */
  @Override
  public List<String> addColumn(TargetTable table, Column column) {
    return TargetDialect.super.addColumn(
        table, isLocked(table) ? column.toBuilder().nullable(true).build() : column);
  }

  @Override
  public List<String> widen(TargetTable table, Column column, DataType type) {
    table.requireNo(column, Dependent.CHECK, Dependent.FOREIGN_KEY, Dependent.COMPUTED_COLUMN);
    return isLocked(table) || table.has(column, Dependent.KEY)
        ? Rebuild.of(this, table, column, column.toBuilder().type(type).build())
        : TargetDialect.super.widen(table, column, type);
  }

  @Override
  public List<String> relax(TargetTable table, Column column) {
    return isLocked(table)
        ? Rebuild.of(this, table, column, column.toBuilder().nullable(true).build())
        : TargetDialect.super.relax(table, column);
  }

  @Override
  public List<String> renameColumn(TargetTable table, Column column, String name) {
    table.requireNo(column, Dependent.VIEW, Dependent.FOREIGN_KEY);
    return isLocked(table)
        ? Rebuild.of(this, table, column, column.toBuilder().name(name).build())
        : TargetDialect.super.renameColumn(table, column, name);
  }

  /** An index or a foreign key to it keeps a table from any change but a new column. */
  private static boolean isLocked(TargetTable table) {
    return table.has(null, Dependent.INDEX, Dependent.REFERENCE);
  }

  @Override
  public List<String> renameField(
      TargetTable table, Column column, List<String> path, String name) {
    table.requireNo(null, Dependent.INDEX, Dependent.REFERENCE);
    table.requireNo(column, Dependent.VIEW);
    requireReachable(column.type(), path);
    String field = path.stream().map(this::quote).collect(Collectors.joining("."));
    return List.of(
        "ALTER TABLE %s RENAME COLUMN %s.%s TO %s"
            .formatted(nameOf(table), quote(column.name()), field, quote(name)));
  }

  private static void requireReachable(DataType owner, List<String> path) {
    if (owner.kind() == Kind.UNION || owner.isFixedLength()) {
      throw new RefusedException(
          "DuckDB renames nothing within a union or an array of fixed size", "Rename it by hand.");
    }
    owner.members().stream()
        .filter(member -> path.size() > 1 && member.name().equals(path.get(0)))
        .forEach(member -> requireReachable(member.type(), path.subList(1, path.size())));
  }

  @Override
  public List<String> renameTable(TargetTable table, TableName name) {
    // The table that a foreign key refers to would go on looking for the old name.
    table.requireNo(
        null, Dependent.VIEW, Dependent.INDEX, Dependent.REFERENCE, Dependent.FOREIGN_KEY);
    return TargetDialect.super.renameTable(table, name);
  }

  @Override
  public boolean isTransactional() {
    return true;
  }
}
