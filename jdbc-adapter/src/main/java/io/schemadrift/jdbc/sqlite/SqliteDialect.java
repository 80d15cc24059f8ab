package io.schemadrift.jdbc.sqlite;

import static io.schemadrift.jdbc.ddl.Spellings.orElse;
import static io.schemadrift.jdbc.ddl.Spellings.withDigits;

import io.schemadrift.follow.spi.RefusedException;
import io.schemadrift.follow.spi.TargetDialect;
import io.schemadrift.follow.spi.TargetTable;
import io.schemadrift.jdbc.ddl.Rebuild;
import io.schemadrift.jdbc.ddl.Spellings;
import io.schemadrift.model.Column;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Fact;
import io.schemadrift.model.ObjectKind;
import io.schemadrift.model.Table;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes DDL for SQLite 3.53 and later, which can drop a {@code NOT NULL}. */
public final class SqliteDialect implements TargetDialect {
  private static final long serialVersionUID = 1;

  /** Whatever a column declares, a fraction is stored as a double. */
  private static final int DIGITS_KEPT = 15;

  @Override
  public String engine() {
    return "sqlite";
  }

  @Override
  public List<DataType> typesFor(DataType wanted, @Nullable DataType current) {
    String collation = current == null ? null : current.collation().value().orElse(null);
    return spellings(wanted).map(name -> Types.read(new Types.Declared(name, collation))).toList();
  }

  /**
   * Other declared types, such as DATE or UUID, would turn text that looks like a number into one.
   */
  private static Stream<String> spellings(DataType wanted) {
    return switch (wanted.kind()) {
      case INTEGER -> Stream.of("INTEGER");
      case DECIMAL -> orElse(withDigits("NUMERIC", wanted, DIGITS_KEPT, DIGITS_KEPT), "INTEGER");
      case FLOAT -> Stream.of("REAL");
      case TEXT -> Stream.of("TEXT");
      case BINARY -> Stream.of("BLOB");
      case JSON -> Stream.of("TEXT", "JSON");
      case OTHER -> Stream.of(wanted.spelling()).filter(String::isEmpty);
      default -> Stream.empty();
    };
  }

  @Override
  public void checkColumn(Table table, Column column) {
    String type = column.type().spelling();
    if (table.facts().containsKey(Fact.STRICT)
        && !type.matches("(?i)INT(EGER)?|REAL|TEXT|BLOB|ANY")) {
      throw new RefusedException(
          "a STRICT table cannot have the type " + type,
          "Ignore the column, or follow a view that casts it.");
    }
  }

  @Override
  public boolean ignoresCase() {
    return true;
  }

  @Override
  public String definitionOf(Column column) {
    return Rebuild.definitionOf(this, column);
  }

  @Override
  public List<String> createTable(TargetTable table) {
    if (table.name().table().toLowerCase(Locale.ROOT).startsWith("sqlite_")) {
      throw Spellings.badName("SQLite keeps such names for itself");
    }
    return TargetDialect.super.createTable(table);
  }

  @Override
  public List<String> widen(TargetTable table, Column column, DataType type) {
    if (!table.snapshot().objectKinds().contains(ObjectKind.TRIGGER)) {
      throw new RefusedException(
          "the table must be rebuilt, and its triggers were not read",
          "Plan against a snapshot that has the triggers.");
    }
    return Rebuild.of(this, table, column, column.toBuilder().type(type).build());
  }

  @Override
  public boolean isTransactional() {
    return true;
  }

  @Override
  public List<String> prepare(Duration lockTimeout, List<TargetTable> altered) {
    return List.of("PRAGMA busy_timeout = " + lockTimeout.toMillis());
  }

  @Override
  public Optional<String> restorationQuery() {
    return Optional.of("SELECT 'PRAGMA busy_timeout = ' || timeout FROM pragma_busy_timeout");
  }
}
