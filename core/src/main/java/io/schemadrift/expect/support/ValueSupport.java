package io.schemadrift.expect.support;

import io.schemadrift.diff.LoadProblem;
import io.schemadrift.diff.load.ColumnFit;
import io.schemadrift.diff.load.ColumnMisfit;
import io.schemadrift.diff.load.LoadRules;
import io.schemadrift.diff.rules.AllowedValues;
import io.schemadrift.diff.types.NumberRange;
import io.schemadrift.diff.types.Relatives;
import io.schemadrift.expect.Tolerance;
import io.schemadrift.model.Column;
import io.schemadrift.model.DataType;
import io.schemadrift.model.DataType.Kind;
import io.schemadrift.model.Table;
import io.schemadrift.model.TypeFact;
import io.schemadrift.model.sql.Quotes;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * Whether a column takes the values of an entity's attribute, and gives them back. It is a load
 * check in which nothing is converted, since a program binds and reads each value by its own type.
 */
record ValueSupport(Table entity, Table table, Set<Tolerance> tolerated) {
  /** A limit that no value of an attribute reaches. H2 gives it to text that declares none. */
  private static final long NO_LIMIT = 1_000_000_000;

  /**
   * What keeps the attribute's values out.
   *
   * @param onlyRead whether they come from the database, so that none can be too large for it
   */
  List<String> problems(Column attribute, Column column, boolean onlyRead) {
    DataType from = plain(attribute.type());
    DataType to = plain(column.type());
    if (from.kind() == Kind.TEXT && isCreatedEnum(to)) {
      return List.of(
          "the program sends text, and %s is an enum type that takes none without a cast"
              .formatted(column.type().spelling()));
    } else if (areOtherKinds(from, to)) {
      return List.of("%s and %s hold different kinds of value".formatted(from, to));
    }
    AllowedValues values = new AllowedValues(entity, attribute);
    AllowedValues taken = new AllowedValues(table, column);
    List<String> labels = values.labels();
    List<String> problems = new ArrayList<>();
    if (!labels.isEmpty() && Set.of(Kind.TEXT, Kind.ENUM).contains(Relatives.resolved(to).kind())) {
      List<String> unfit = labels.stream().filter(label -> !takes(to, label)).toList();
      if (!unfit.isEmpty() && !onlyRead) {
        problems.add(
            to
                + " does not take "
                + String.join(", ", unfit.stream().map(Quotes::string).toList()));
      }
    } else if (!isFlag(from, to)) {
      boolean anySize = onlyRead || tolerated.contains(Tolerance.SMALLER_SIZES);
      misfits(from, to).stream()
          .filter(misfit -> !isTolerated(misfit, anySize))
          .forEach(misfit -> problems.add(describe(misfit)));
      if (!anySize && from.kind() == Kind.TEXT && values.isTooLongFor(taken)) {
        problems.add("a check refuses the longest values of " + from);
      }
      if (padsEveryValue(from, to)) {
        problems.add("values of %s come back filled up with spaces from %s".formatted(from, to));
      }
    }
    List<String> refused = values.refusedBy(taken);
    if (!refused.isEmpty() && !onlyRead) {
      problems.add("a check refuses " + String.join(", ", refused));
    }
    return problems;
  }

  private static String describe(ColumnMisfit misfit) {
    List<String> path = misfit.columnPath();
    return (path.size() > 1 ? String.join(".", path.subList(1, path.size())) + ": " : "")
        + misfit.reason();
  }

  private boolean takes(DataType type, String label) {
    return misfits(DataType.builder("enum").labels(List.of(label)).build(), type).isEmpty();
  }

  private List<ColumnMisfit> misfits(DataType from, DataType to) {
    LoadRules rules =
        new LoadRules(LoadRules.between(entity, table, true).strictness(), false, table);
    return ColumnFit.problems(holding(from), holding(to), rules).stream()
        .filter(misfit -> misfit.kind() != LoadProblem.Kind.NULL_FILLED)
        .toList();
  }

  private Table holding(DataType type) {
    return Table.builder(table.name()).column(Column.of("value", type)).build();
  }

  private boolean isTolerated(ColumnMisfit misfit, boolean anySize) {
    if (misfit.kind() != LoadProblem.Kind.NARROWING
        && misfit.kind() != LoadProblem.Kind.CONVERSION) {
      return false;
    }
    DataType from = Objects.requireNonNull(misfit.source()).type();
    DataType to = Objects.requireNonNull(misfit.target()).type();
    boolean otherZone = from.hasTimeZone() != to.hasTimeZone();
    if (otherZone && !tolerated.contains(Tolerance.TIME_ZONES)) {
      return false;
    }
    return misfit.kind() == LoadProblem.Kind.CONVERSION
        ? otherZone
        : anySize && differInSize(from, to);
  }

  private static boolean differInSize(DataType from, DataType to) {
    return from.kind() == to.kind()
        ? from.labels().isEmpty()
        : NumberRange.isNumber(from) && NumberRange.isNumber(to) && to.kind() != Kind.INTEGER;
  }

  /** A load writes a UUID as text and parses text as JSON, but a bound parameter has one type. */
  private static boolean areOtherKinds(DataType from, DataType to) {
    return (from.kind() == Kind.UUID && to.kind() == Kind.TEXT)
        || (from.kind() == Kind.TEXT && Set.of(Kind.UUID, Kind.JSON, Kind.XML).contains(to.kind()));
  }

  /** One that has a name of its own, and not its labels for a name. */
  private static boolean isCreatedEnum(DataType type) {
    return type.kind() == Kind.ENUM && !type.canonicalName().equals("enum");
  }

  /** Where booleans are numbers, Hibernate declares one as a bit, and people as a tinyint. */
  private static boolean isFlag(DataType from, DataType to) {
    return from.kind() == Kind.BIT
        && from.length().orElse(1) == 1
        && (to.kind() == Kind.BOOLEAN || to.kind() == Kind.INTEGER);
  }

  private static boolean padsEveryValue(DataType from, DataType to) {
    return to.kind() == Kind.TEXT
        && to.isFixedLength()
        && !to.facts().containsKey(TypeFact.PADDING)
        && from.length().orElse(Long.MAX_VALUE) < to.length().orElse(0);
  }

  /** The type without a domain's checks, which count as a table's do. */
  private static DataType plain(DataType type) {
    if (type.base().isPresent()) {
      return plain(type.base().get());
    }
    DataType.Builder plain = type.toBuilder();
    if (type.length().orElse(0) >= NO_LIMIT) {
      plain.unbounded();
    }
    return plain
        .replaceMembers(member -> member.toBuilder().type(plain(member.type())).build())
        .build();
  }
}
