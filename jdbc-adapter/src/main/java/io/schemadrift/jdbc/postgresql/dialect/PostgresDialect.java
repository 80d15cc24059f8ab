package io.schemadrift.jdbc.postgresql.dialect;

import static io.schemadrift.jdbc.ddl.Spellings.orElse;
import static io.schemadrift.jdbc.ddl.Spellings.withDigits;
import static io.schemadrift.jdbc.ddl.Spellings.withFraction;
import static io.schemadrift.jdbc.ddl.Spellings.withLength;

import io.schemadrift.follow.spi.Dependent;
import io.schemadrift.follow.spi.TargetDialect;
import io.schemadrift.follow.spi.TargetTable;
import io.schemadrift.jdbc.ddl.Spellings;
import io.schemadrift.jdbc.postgresql.BaseTypes;
import io.schemadrift.model.Column;
import io.schemadrift.model.DataType;
import io.schemadrift.model.DataType.Kind;
import io.schemadrift.model.Fact;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import io.schemadrift.model.sql.Quotes;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes DDL for PostgreSQL. */
public final class PostgresDialect implements TargetDialect {
  private static final long serialVersionUID = 1;
  private static final int NAME_BYTES = 63;
  private static final int MOST_CHARACTERS = 10_485_760;
  private static final int MOST_DIGITS = 1000;

  /** The types of every server that the library knows only by name. */
  private static final Pattern BUILT_IN =
      Pattern.compile(
          "inet|cidr|macaddr8?|money|tsvector|tsquery|pg_lsn|point|line|lseg|box|path|polygon|circle"
              + "|(int[48]|num|ts|tstz|date)(multi)?range");

  @Override
  public String engine() {
    return "postgresql";
  }

  @Override
  public List<DataType> typesFor(DataType wanted, @Nullable DataType current) {
    return switch (wanted.kind()) {
      case ENUM, STRUCT -> NamedTypes.extended(wanted, current).stream().toList();
      // An array of arrays must be rectangular here.
      case ARRAY ->
          wanted.element().filter(element -> element.kind() != Kind.ARRAY).stream()
              .map(element -> DataType.builder(element.spelling() + "[]").element(element).build())
              .toList();
      default -> spellings(wanted).map(name -> BaseTypes.reading(name).build()).toList();
    };
  }

  private static Stream<String> spellings(DataType wanted) {
    return switch (wanted.kind()) {
      case BOOLEAN -> Stream.of("boolean");
      case INTEGER -> Stream.of("smallint", "integer", "bigint");
      case DECIMAL -> orElse(withDigits("numeric", wanted, MOST_DIGITS, MOST_DIGITS), "numeric");
      case FLOAT -> Stream.of("real", "double precision");
      case TEXT -> orElse(withLength("varchar", wanted, MOST_CHARACTERS), "text");
      case BINARY -> Stream.of("bytea");
      case BIT -> orElse(withLength("varbit", wanted, MOST_CHARACTERS), "varbit");
      case DATE -> Stream.of("date");
      case TIME -> withFraction(wanted.hasTimeZone() ? "timetz" : "time", wanted, 6);
      case TIMESTAMP -> withFraction(wanted.hasTimeZone() ? "timestamptz" : "timestamp", wanted, 6);
      case INTERVAL -> Stream.of("interval");
      case UUID -> Stream.of("uuid");
      case JSON -> Stream.of(wanted.spelling().equals("json") ? "json" : "jsonb");
      case XML -> Stream.of("xml");
      case OTHER -> Stream.of(wanted.spelling()).filter(BUILT_IN.asMatchPredicate());
      default -> Stream.empty();
    };
  }

  @Override
  public void checkColumn(Table table, Column column) {
    if (!column.type().canonicalName().equals("jsonb")) {
      Spellings.requireKeyType(table, column, Kind.JSON, Kind.XML);
    }
    if (column.name().matches("tableoid|[xc](min|max)|ctid")) {
      throw Spellings.badName("PostgreSQL has a system column of that name");
    }
  }

  @Override
  public String quote(String name) {
    if (name.isEmpty() || name.getBytes(StandardCharsets.UTF_8).length > NAME_BYTES) {
      throw Spellings.badName("a name on PostgreSQL has 1 to " + NAME_BYTES + " bytes");
    }
    return Quotes.name(name);
  }

  @Override
  public String literal(String text) {
    return (text.contains("\\") ? "E" : "") + Quotes.string(text.replace("\\", "\\\\"));
  }

  @Override
  public List<String> createTable(TargetTable table) {
    Obstacles.requireFreeName(table.snapshot(), table.name());
    return TargetDialect.super.createTable(table);
  }

  /** An earlier step may have given the column to a parent, and so to this table. */
  @Override
  public List<String> addColumn(TargetTable table, Column column) {
    return table.table().facts().containsKey(Fact.PARENTS)
        ? List.of(
            "ALTER TABLE " + nameOf(table) + " ADD COLUMN IF NOT EXISTS " + definitionOf(column))
        : TargetDialect.super.addColumn(table, column);
  }

  @Override
  public List<String> widen(TargetTable table, Column column, DataType type) {
    if (type.spelling().equals(column.type().spelling())) {
      return NamedTypes.alterations(this, column.type(), type);
    }
    Obstacles.requireNotInherited(table, column);
    if (column.type().kind() == Kind.ENUM) {
      Obstacles.requireNoCondition(table, column);
    }
    table.requireNo(
        column,
        Dependent.VIEW,
        Dependent.COMPUTED_COLUMN,
        Dependent.TRIGGER,
        Dependent.PARTITIONING);
    if (type.kind() != column.type().kind()) {
      table.requireNo(column, Dependent.FOREIGN_KEY);
    }
    // Without this clause the column would get the default collation.
    String collation =
        column
            .type()
            .element()
            .orElse(column.type())
            .collation()
            .value()
            .map(name -> " COLLATE " + Quotes.name(name))
            .orElse("");
    // No cast leads from one range type to a wider one, but each reads the other's text.
    String using =
        type.spelling().matches(".*range(\\[])?")
            ? " USING %s::text::%s".formatted(quote(column.name()), type.spelling())
            : "";
    return List.of(TargetDialect.super.widen(table, column, type).get(0) + collation + using);
  }

  @Override
  public List<String> relax(TargetTable table, Column column) {
    Obstacles.requireNotInherited(table, column);
    Obstacles.requireNoReplicaIdentity(table, column);
    return TargetDialect.super.relax(table, column);
  }

  @Override
  public List<String> renameColumn(TargetTable table, Column column, String name) {
    Obstacles.requireNotInherited(table, column);
    Obstacles.requireNoTriggerFunction(table, column);
    return TargetDialect.super.renameColumn(table, column, name);
  }

  @Override
  public List<String> renameField(
      TargetTable table, Column column, List<String> path, String name) {
    DataType owner = column.type();
    for (String step : path.subList(0, path.size() - 1)) {
      owner = NamedTypes.member(owner, step).orElseThrow().type();
    }
    return List.of(
        "ALTER TYPE %s RENAME ATTRIBUTE %s TO %s"
            .formatted(owner.spelling(), quote(path.get(path.size() - 1)), quote(name)));
  }

  @Override
  public List<String> renameTable(TargetTable table, TableName name) {
    Obstacles.requireFreeName(table.snapshot(), name);
    List<String> statements = new ArrayList<>();
    TableName renamed = TableName.of(table.name().schema(), name.table());
    if (!renamed.equals(table.name())) {
      statements.addAll(TargetDialect.super.renameTable(table, renamed));
    }
    if (!renamed.equals(name)) {
      statements.add(
          "ALTER TABLE %s.%s SET SCHEMA %s"
              .formatted(quote(renamed.schema()), quote(renamed.table()), quote(name.schema())));
    }
    return statements;
  }

  @Override
  public boolean isTransactional() {
    return true;
  }

  @Override
  public List<String> prepare(Duration lockTimeout, List<TargetTable> altered) {
    String timeout = "SET LOCAL lock_timeout = " + lockTimeout.toMillis();
    String names = altered.stream().map(this::nameOf).collect(Collectors.joining(", "));
    return altered.isEmpty() ? List.of(timeout) : List.of(timeout, "LOCK TABLE " + names);
  }
}
