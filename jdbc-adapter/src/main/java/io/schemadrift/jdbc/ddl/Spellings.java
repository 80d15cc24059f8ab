package io.schemadrift.jdbc.ddl;

import io.schemadrift.follow.spi.RefusedException;
import io.schemadrift.follow.spi.TargetDialect;
import io.schemadrift.model.Column;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Table;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Parts of type names that several engines write alike. */
public final class Spellings {
  private Spellings() {}

  /** Such as {@code varchar(20)}, or none if the type has no length or a greater one. */
  public static Stream<String> withLength(String name, DataType wanted, long most) {
    return wanted.length().stream().filter(n -> n <= most).mapToObj(n -> name + "(" + n + ")");
  }

  /** Such as {@code numeric(12,2)}, or none if the type has no precision or more digits. */
  public static Stream<String> withDigits(String name, DataType wanted, int most, int mostScale) {
    int scale = wanted.scale().orElse(0);
    return wanted.precision().stream()
        .filter(digits -> digits <= most && scale <= mostScale)
        .mapToObj(digits -> name + "(" + digits + "," + scale + ")");
  }

  /** Such as {@code timestamp(3)}, or none if the type has more digits of a second. */
  public static Stream<String> withFraction(String name, DataType wanted, int most) {
    return wanted.precision().stream().filter(n -> n <= most).mapToObj(n -> name + "(" + n + ")");
  }

  /** Such as {@code enum('a','b')}, or none if an engine would trim or confuse some label. */
  public static Stream<String> withLabels(String name, DataType wanted, TargetDialect dialect) {
    List<String> labels = wanted.labels();
    boolean plain =
        labels.stream().allMatch(label -> !label.isEmpty() && label.equals(label.strip()))
            && labels.stream().map(l -> l.toUpperCase(Locale.ROOT)).distinct().count()
                == labels.size();
    return plain ? Stream.of(name + list(labels, dialect::literal)) : Stream.empty();
  }

  /** Such as {@code struct("a" integer)}, or none for a type without fields. */
  public static Stream<String> withFields(String name, DataType wanted, TargetDialect dialect) {
    return wanted.fields().isEmpty()
        ? Stream.empty()
        : Stream.of(
            name + list(wanted.fields(), f -> dialect.quote(f.name()) + " " + f.type().spelling()));
  }

  /** The items in brackets, with commas between them. */
  public static <T> String list(List<T> items, Function<T, String> sql) {
    return items.stream().map(sql).collect(Collectors.joining(", ", "(", ")"));
  }

  /** The first's spellings, and then those that hold more. */
  public static Stream<String> orElse(Stream<String> first, String... wider) {
    return Stream.concat(first, Stream.of(wider));
  }

  /** The refusal of a name that breaks an engine's rule. */
  public static RefusedException badName(String rule) {
    return new RefusedException(rule, "Rename it in the source, or leave it out.");
  }

  /** Refuses a column of the primary key that is of one of these kinds. */
  public static void requireKeyType(Table table, Column column, DataType.Kind... unfit) {
    if (isKey(table, column) && List.of(unfit).contains(column.type().kind())) {
      throw new RefusedException(
          "a key cannot be of type " + column.type().spelling(), "Change the key by hand.");
    }
  }

  private static boolean isKey(Table table, Column column) {
    return table.primaryKey().filter(key -> key.columns().contains(column.name())).isPresent();
  }
}
