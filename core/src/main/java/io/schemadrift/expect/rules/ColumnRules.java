package io.schemadrift.expect.rules;

import io.schemadrift.diff.match.TypeParts;
import io.schemadrift.model.Column;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Table;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The rules about columns, which also reach what is nested in them. */
public final class ColumnRules {
  /**
   * A column or something nested in one.
   *
   * @param paths the dotted path of the column, and of each field down to this one
   * @param named false for an array's element, and for a map's key and value
   */
  private record Part(List<String> paths, Column column, boolean named) {
    Stream<Part> withNested() {
      boolean areFields = !column.type().fields().isEmpty();
      return Stream.concat(
          Stream.of(this),
          column.type().members().stream()
              .map(member -> new Part(areFields ? to(member) : paths, member, areFields))
              .flatMap(Part::withNested));
    }

    private List<String> to(Column field) {
      return Stream.concat(paths.stream(), Stream.of(path() + "." + field.name())).toList();
    }

    String path() {
      return paths.get(paths.size() - 1);
    }

    Verdict verdict(boolean kept) {
      return Verdict.of(paths, kept, path() + (named ? " is " : " holds ") + column.type());
    }
  }

  private ColumnRules() {}

  /** A rule about each column, and each field of a struct. */
  public static Inspection columns(BiPredicate<Table, Column> keeps) {
    return (table, snapshot) ->
        inspect(
            table,
            part ->
                Stream.of(part)
                    .filter(Part::named)
                    .map(
                        one ->
                            Verdict.of(
                                one.paths(),
                                keeps.test(table, one.column()),
                                "column " + one.path())));
  }

  /** A rule about each of some types, wherever it stands. A domain is tried with its base too. */
  public static Inspection types(Predicate<DataType> isAbout, Predicate<DataType> keeps) {
    return (table, snapshot) ->
        inspect(
            table,
            part -> {
              DataType type = part.column().type();
              if (isNested(type) && !TypeParts.areKnown(type)) {
                return Stream.of(Verdict.unread(part.paths(), "what " + part.path() + " holds"));
              }
              return isAbout.test(type)
                  ? Stream.of(part.verdict(holdsDown(keeps, type)))
                  : Stream.empty();
            });
  }

  private static boolean isNested(DataType type) {
    return type.kind() != DataType.Kind.ENUM && type.kind() != DataType.Kind.SET;
  }

  private static boolean holdsDown(Predicate<DataType> keeps, DataType type) {
    return keeps.test(type) && type.base().map(base -> holdsDown(keeps, base)).orElse(true);
  }

  private static Stream<Verdict> inspect(Table table, Function<Part, Stream<Verdict>> judge) {
    if (!table.knowsColumns()) {
      return Stream.of(Verdict.unreadColumns());
    }
    return table.columns().stream()
        .flatMap(column -> new Part(List.of(column.name()), column, true).withNested())
        .flatMap(judge);
  }
}
