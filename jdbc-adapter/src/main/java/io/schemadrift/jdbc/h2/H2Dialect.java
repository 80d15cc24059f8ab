package io.schemadrift.jdbc.h2;

import static io.schemadrift.jdbc.ddl.Spellings.orElse;
import static io.schemadrift.jdbc.ddl.Spellings.withDigits;
import static io.schemadrift.jdbc.ddl.Spellings.withFraction;
import static io.schemadrift.jdbc.ddl.Spellings.withLength;

import io.schemadrift.follow.spi.Dependent;
import io.schemadrift.follow.spi.TargetDialect;
import io.schemadrift.follow.spi.TargetTable;
import io.schemadrift.jdbc.ddl.Spellings;
import io.schemadrift.model.Column;
import io.schemadrift.model.DataType;
import io.schemadrift.model.DataType.Kind;
import io.schemadrift.model.TableName;
import io.schemadrift.model.TypeFact;
import io.schemadrift.model.sql.Quotes;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes DDL for H2 2. */
public final class H2Dialect implements TargetDialect {
  private static final long serialVersionUID = 1;
  private static final int LONGEST_NAME = 256;
  private static final int MOST_DIGITS = 100_000;
  private static final int MOST_BYTES = 1_000_000_000;

  @Override
  public String engine() {
    return "h2";
  }

  @Override
  public List<DataType> typesFor(DataType wanted, @Nullable DataType current) {
    return spellings(wanted, current).map(Types::parse).toList();
  }

  private Stream<String> spellings(DataType wanted, @Nullable DataType current) {
    String zone = wanted.hasTimeZone() ? " WITH TIME ZONE" : "";
    return switch (wanted.kind()) {
      case BOOLEAN -> Stream.of("BOOLEAN");
      case INTEGER -> Stream.of("TINYINT", "SMALLINT", "INTEGER", "BIGINT");
      case DECIMAL -> orElse(withDigits("NUMERIC", wanted, MOST_DIGITS, MOST_DIGITS), "DECFLOAT");
      case FLOAT -> Stream.of("REAL", "DOUBLE PRECISION");
      case TEXT -> texts(wanted, current);
      case BINARY -> orElse(withLength("VARBINARY", wanted, MOST_BYTES), "VARBINARY");
      case DATE -> Stream.of("DATE");
      case TIME, TIMESTAMP ->
          withFraction(wanted.kind().name(), wanted, 9).map(name -> name + zone);
      case UUID -> Stream.of("UUID");
      case JSON -> Stream.of("JSON");
      case ENUM -> Spellings.withLabels("ENUM", wanted, this);
      // A row gains a field by an expression, and none can be written for each element.
      case ARRAY ->
          wanted
              .element()
              .filter(element -> current == null || element.members().isEmpty())
              .stream()
              .map(element -> element.spelling() + " ARRAY");
      case STRUCT -> Spellings.withFields("ROW", wanted, this);
      case OTHER ->
          Stream.of(wanted.canonicalName())
              .filter(Types::isGeometry)
              .map(name -> name.toUpperCase(Locale.ROOT).replace(",", ", "));
      default -> Stream.empty();
    };
  }

  private static Stream<String> texts(DataType wanted, @Nullable DataType current) {
    boolean anyCase = current != null && current.canonicalName().equals("varchar_ignorecase");
    String name = anyCase ? "VARCHAR_IGNORECASE" : "VARCHAR";
    // H2 counts a character beyond U+FFFF as two.
    int units = wanted.facts().containsKey(TypeFact.REPERTOIRE) ? 1 : 2;
    return orElse(
        wanted.length().stream()
            .filter(length -> length <= MOST_BYTES / units)
            .mapToObj(length -> name + "(" + length * units + ")"),
        name);
  }

  @Override
  public String quote(String name) {
    if (name.length() > LONGEST_NAME) {
      throw Spellings.badName("a name on H2 has at most " + LONGEST_NAME + " characters");
    }
    return Quotes.name(name);
  }

  @Override
  public List<String> widen(TargetTable table, Column column, DataType type) {
    String alter = TargetDialect.super.widen(table, column, type).get(0);
    return List.of(
        type.kind() == Kind.STRUCT
            ? alter + " USING " + converted(quote(column.name()), column.type(), type)
            : alter);
  }

  /**
   * A row is cast by position, and only to one of as many fields. New ones come last. Each field is
   * cast by itself, since H2 gives those after the first that it converts the type of that one.
   */
  private String converted(String value, DataType from, DataType to) {
    if (to.kind() != Kind.STRUCT) {
      return "CAST(%s AS %s)".formatted(value, to.spelling());
    }
    List<String> fields = new ArrayList<>();
    for (Column field : from.fields()) {
      String read = "(" + value + ")." + quote(field.name());
      fields.add(converted(read, field.type(), to.fields().get(fields.size()).type()));
    }
    for (Column added : to.fields().subList(fields.size(), to.fields().size())) {
      fields.add("CAST(NULL AS " + added.type().spelling() + ")");
    }
    return "CASE WHEN %s IS DISTINCT FROM NULL THEN ROW(%s) END"
        .formatted(value, String.join(", ", fields));
  }

  @Override
  public List<String> renameColumn(TargetTable table, Column column, String name) {
    table.requireNo(column, Dependent.VIEW);
    return TargetDialect.super.renameColumn(table, column, name);
  }

  @Override
  public List<String> renameTable(TargetTable table, TableName name) {
    table.requireNo(null, Dependent.VIEW);
    return TargetDialect.super.renameTable(table, name);
  }

  @Override
  public List<String> prepare(Duration lockTimeout, List<TargetTable> altered) {
    return List.of("SET LOCK_TIMEOUT " + lockTimeout.toMillis());
  }

  @Override
  public Optional<String> restorationQuery() {
    return Optional.of("SELECT CONCAT('SET LOCK_TIMEOUT ', LOCK_TIMEOUT())");
  }
}
