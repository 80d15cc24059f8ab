package io.schemadrift.diff.load;

import io.schemadrift.diff.LoadProblem;
import io.schemadrift.diff.match.TypeParts;
import io.schemadrift.diff.options.Strictness;
import io.schemadrift.diff.types.TypeComparison;
import io.schemadrift.diff.types.TypeShift;
import io.schemadrift.diff.types.TypeShift.Effect;
import io.schemadrift.model.DataType;
import io.schemadrift.model.DataType.Kind;
import io.schemadrift.model.TypeFact;
import java.util.Optional;
import java.util.Set;

/** Whether the values of one type fit another, leaving aside what is nested in them. */
record TypeFit(LoadRules rules, DataType from, DataType to) {
  private static final Set<Kind> WRITTEN_AS_TEXT = Set.of(Kind.UUID, Kind.JSON, Kind.XML);
  private static final Strictness PORTABLE = new Strictness(false, false, false, true);
  private static final DataType ZERO_OR_ONE = DataType.parse("numeric(1) unsigned");

  record Misfit(LoadProblem.Kind kind, String reason) {}

  Optional<Misfit> misfit() {
    if (TypeParts.holdsOnlyNull(to)) {
      return misfit(
          LoadProblem.Kind.INCOMPATIBLE_TYPE, "%s does not fit %s, which holds only null");
    }
    if (isInDoubt()) {
      return misfit(LoadProblem.Kind.UNKNOWN, "too little is known to tell whether %s fits %s");
    }
    if (from.kind() == Kind.TEXT && WRITTEN_AS_TEXT.contains(to.kind())) {
      return misfit(LoadProblem.Kind.NARROWING, "only some values of %s are valid as %s");
    }
    TypeShift shift = shift();
    if (shift.has(Effect.OTHER_FAMILY)) {
      return misfit(LoadProblem.Kind.INCOMPATIBLE_TYPE, "%s and %s hold different kinds of value");
    }
    if (shift.has(Effect.ROUNDED)) {
      return misfit(LoadProblem.Kind.NARROWING, "values of %s may be rounded or refused by %s");
    }
    if (shift.has(Effect.NARROWED)) {
      return misfit(LoadProblem.Kind.NARROWING, "not every value of %s fits %s");
    }
    // A collation or the order of labels changes how values sort, but not whether they load.
    if (shift.has(Effect.REINTERPRETED) && from.hasTimeZone() != to.hasTimeZone()) {
      return misfit(
          LoadProblem.Kind.CONVERSION,
          from.hasTimeZone()
              ? "the source's %s has a time zone and the target's %s has none, so values depend on the loader's zone"
              : "the source's %s has no time zone and the target's %s has one, so values depend on the loader's zone");
    }
    if (shift.has(Effect.REINTERPRETED) && from.kind() == Kind.INTERVAL) {
      return misfit(LoadProblem.Kind.CONVERSION, "%s and %s count different units");
    }
    if (shift.has(Effect.REFORMATTED) && addsZeros()) {
      return misfit(LoadProblem.Kind.CONVERSION, "values of %s are filled up with zeros by %s");
    }
    return Optional.empty();
  }

  /** Zeros make other bytes or bits of a value, unless its bits are a number. */
  private boolean addsZeros() {
    boolean isNumber = from.kind() == Kind.BIT && from.facts().containsKey(TypeFact.PADDING);
    return "zeros".equals(to.facts().get(TypeFact.PADDING)) && !isNumber;
  }

  private boolean isInDoubt() {
    if (areNamesakes(from, to) || areNamesakes(to, from)) {
      return true;
    } else if (from.kind() == Kind.OTHER || to.kind() == Kind.OTHER) {
      return !from.canonicalName().equals(to.canonicalName()) && shift().has(Effect.OTHER_FAMILY);
    }
    boolean partsMatter =
        from.kind() == to.kind() || from.kind() == Kind.UNION || to.kind() == Kind.UNION;
    return partsMatter && !(TypeParts.areKnown(from) && TypeParts.areKnown(to)) && !from.equals(to);
  }

  /** PostgreSQL's point is not MySQL's, nor its money SQL Server's. */
  private static boolean areNamesakes(DataType first, DataType second) {
    return first.facts().containsKey(TypeFact.HAS_TEXT_FORM)
        && (second.facts().containsKey(TypeFact.HAS_BINARY_FORM)
            || (second.kind() == Kind.DECIMAL
                && first.canonicalName().equals(second.canonicalName())));
  }

  private TypeShift shift() {
    if (from.kind() == to.kind() && !to.members().isEmpty()) {
      return TypeComparison.toColumn(PORTABLE, shell(from), shell(to));
    }
    TypeShift direct = TypeComparison.toColumn(rules.strictness(), withDigits(from), to);
    return direct.has(Effect.OTHER_FAMILY)
        ? converted().map(form -> TypeComparison.toColumn(PORTABLE, form, to)).orElse(direct)
        : direct;
  }

  /** Between engines, a diff passes over digits of a second that go unsaid. Rows have them. */
  private static DataType withDigits(DataType type) {
    return type.kind() == Kind.TIME || type.kind() == Kind.TIMESTAMP
        ? type.toBuilder().precision(TypeComparison.secondDigits(type)).build()
        : type;
  }

  /** The values in the target's family, if they can be written so with nothing lost. */
  private Optional<DataType> converted() {
    if (to.kind() == Kind.TEXT && (rules.converts() || WRITTEN_AS_TEXT.contains(from.kind()))) {
      return TextForms.of(from);
    } else if (rules.converts() && from.facts().containsKey(TypeFact.HAS_BINARY_FORM)) {
      return Optional.of(DataType.parse("bytea"));
    }
    return Optional.of(ZERO_OR_ONE)
        .filter(number -> rules.converts() && from.kind() == Kind.BOOLEAN);
  }

  /** A nested type without its members, which are checked as columns. */
  private static DataType shell(DataType type) {
    DataType.Builder shell = DataType.builder("", type.kind()).fixedLength(type.isFixedLength());
    type.length().ifPresent(shell::length);
    return shell.build();
  }

  private Optional<Misfit> misfit(LoadProblem.Kind kind, String wording) {
    return Optional.of(new Misfit(kind, wording.formatted(from, to)));
  }
}
