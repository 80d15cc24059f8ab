package io.schemadrift.diff.types;

import static io.schemadrift.diff.types.TypeShift.Effect.NARROWED;
import static io.schemadrift.diff.types.TypeShift.Effect.OTHER_FAMILY;
import static io.schemadrift.diff.types.TypeShift.Effect.REINTERPRETED;
import static io.schemadrift.diff.types.TypeShift.Effect.RESPELLED;
import static io.schemadrift.diff.types.TypeShift.Effect.ROUNDED;
import static io.schemadrift.diff.types.TypeShift.Effect.WIDENED;

import io.schemadrift.diff.match.Lists;
import io.schemadrift.diff.match.TypeParts;
import io.schemadrift.diff.options.Strictness;
import io.schemadrift.model.DataType;
import io.schemadrift.model.DataType.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;

/**
 * Compares two types, through arrays and maps but not into a struct's fields, which are compared as
 * columns.
 */
public final class TypeComparison {
  private static final int STANDARD_SECOND_DIGITS = 6;

  private final Strictness strictness;
  private final BiPredicate<String, String> sameCondition;
  private final boolean laterIsComplete;
  private final TypeShift shift = new TypeShift();

  public TypeComparison(Strictness strictness, BiPredicate<String, String> sameCondition) {
    this(strictness, sameCondition, false);
  }

  private TypeComparison(
      Strictness strictness, BiPredicate<String, String> sameCondition, boolean laterIsComplete) {
    this.strictness = strictness;
    this.sameCondition = sameCondition;
    this.laterIsComplete = laterIsComplete;
  }

  /**
   * How a type differs from that of a real column. A diff passes over the digits of a second that
   * one engine leaves unsaid; here the column has the standard's.
   */
  public static TypeShift toColumn(Strictness strictness, DataType type, DataType ofColumn) {
    return new TypeComparison(strictness, String::equals, true).compare(type, ofColumn);
  }

  public TypeShift compare(DataType before, DataType after) {
    boolean sameName = before.canonicalName().equals(after.canonicalName());
    if (sameName && (isOnlyAName(before) || isOnlyAName(after))) {
      return shift;
    }
    shift.addIf(strictness.sameEngine() && !sameName, RESPELLED);
    if (before.base().isPresent() || after.base().isPresent()) {
      compareChecks(before, after);
      return compare(before.base().orElse(before), after.base().orElse(after));
    }
    // Equal text is an equal type, even if two releases of the library have read it differently.
    boolean sameText =
        strictness.sameEngine()
            ? before.spelling().equals(after.spelling())
            : strictness.againstDeclared() && sameName && spelledAlike(before, after);
    if (!sameText || hasParts(before) || hasParts(after)) {
      compareReadings(before, after);
    }
    shift.addIf(
        strictness.sameDialect()
            && before.collation().isKnown()
            && after.collation().isKnown()
            && !before.collation().equals(after.collation()),
        REINTERPRETED);
    return shift;
  }

  /** A declared int is a table's INT, even where the engine gives every integer 64 bits. */
  private static boolean spelledAlike(DataType before, DataType after) {
    List<Object> spelled = limits(DataType.parse(before.spelling()));
    return spelled.equals(limits(DataType.parse(after.spelling())))
        && (spelled.equals(limits(before)) || spelled.equals(limits(after)));
  }

  private static List<Object> limits(DataType type) {
    return List.of(
        type.kind(),
        type.length(),
        type.precision(),
        type.scale(),
        type.isUnsigned(),
        type.hasTimeZone());
  }

  private static boolean isOnlyAName(DataType type) {
    return type.kind() == Kind.OTHER && type.base().isEmpty() && !type.collation().isKnown();
  }

  private static boolean hasParts(DataType type) {
    return !type.labels().isEmpty() || !type.members().isEmpty();
  }

  private void compareChecks(DataType before, DataType after) {
    if (strictness.sameDialect()) {
      List<String> dropped = new ArrayList<>(before.checks());
      List<String> added = new ArrayList<>(after.checks());
      Lists.cancel(dropped, added, sameCondition);
      shift.addIf(!dropped.isEmpty(), WIDENED);
      shift.addIf(!added.isEmpty(), NARROWED);
    }
  }

  private void compareReadings(DataType before, DataType after) {
    Kind was = before.kind();
    Kind is = after.kind();
    if (TypeParts.holdsOnlyNull(before)) {
      shift.addIf(!TypeParts.holdsOnlyNull(after), WIDENED);
    } else if (NumberRange.isNumber(before) && NumberRange.isNumber(after)) {
      NumberRange.compare(before, after, shift);
    } else if (was == is) {
      compareWithinKind(before, after);
    } else if (was == Kind.DATE && is == Kind.TIMESTAMP) {
      shift.add(WIDENED);
    } else if (was == Kind.TIMESTAMP && is == Kind.DATE) {
      shift.add(NARROWED);
      shift.add(ROUNDED);
    } else if (was == Kind.ENUM && is == Kind.TEXT) {
      shift.add(WIDENED);
      shift.addIf(
          before.labels().stream().anyMatch(label -> label.length() > capacity(after)), NARROWED);
    } else if (was == Kind.TEXT && is == Kind.ENUM) {
      shift.add(NARROWED);
    } else {
      shift.add(OTHER_FAMILY);
    }
  }

  private void compareWithinKind(DataType before, DataType after) {
    boolean sameName = before.canonicalName().equals(after.canonicalName());
    switch (before.kind()) {
      case TEXT, BINARY, BIT -> compareLengths(before, after);
      case TIME, TIMESTAMP -> compareTimes(before, after);
      case ENUM, SET -> compareLabels(before.labels(), after.labels());
      case ARRAY -> {
        compareLengths(before, after);
        compareMembers(before.element(), after.element());
      }
      case MAP -> {
        compareMembers(before.key(), after.key());
        compareMembers(before.value(), after.value());
      }
      case INTERVAL -> shift.addIf(strictness.sameDialect() && !sameName, REINTERPRETED);
      case OTHER -> shift.addIf(!sameName, OTHER_FAMILY);
      default -> {}
    }
  }

  private void compareMembers(Optional<DataType> before, Optional<DataType> after) {
    if (before.isPresent() && after.isPresent()) {
      compare(before.get(), after.get());
    }
  }

  private void compareLengths(DataType before, DataType after) {
    shift.resize(capacity(before), capacity(after));
    shift.addIf(before.isFixedLength() != after.isFixedLength(), RESPELLED);
    // Text is padded to a fixed length. Bits, bytes and elements have to have it.
    shift.addIf(
        after.isFixedLength()
            && after.kind() != Kind.TEXT
            && (!before.isFixedLength() || capacity(before) != capacity(after)),
        NARROWED);
  }

  private static double capacity(DataType type) {
    return type.length().isPresent()
        ? (double) type.length().getAsLong()
        : Double.POSITIVE_INFINITY;
  }

  private void compareTimes(DataType before, DataType after) {
    shift.addIf(before.hasTimeZone() != after.hasTimeZone(), REINTERPRETED);
    if (strictness.sameEngine()
        || (before.precision().isPresent() && (laterIsComplete || after.precision().isPresent()))) {
      shift.rescale(
          before.precision().orElse(STANDARD_SECOND_DIGITS),
          after.precision().orElse(STANDARD_SECOND_DIGITS));
    }
  }

  private void compareLabels(List<String> before, List<String> after) {
    if (before.isEmpty() || after.isEmpty()) {
      return;
    }
    Set<String> earlier = Set.copyOf(before);
    Set<String> later = Set.copyOf(after);
    shift.addIf(!earlier.containsAll(later), WIDENED);
    shift.addIf(!later.containsAll(earlier), NARROWED);
    List<String> oldOrder = before.stream().filter(later::contains).toList();
    List<String> newOrder = after.stream().filter(earlier::contains).toList();
    shift.addIf(strictness.sameDialect() && !oldOrder.equals(newOrder), REINTERPRETED);
  }
}
