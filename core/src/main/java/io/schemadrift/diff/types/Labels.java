package io.schemadrift.diff.types;

import static io.schemadrift.diff.types.TypeShift.Effect.NARROWED;
import static io.schemadrift.diff.types.TypeShift.Effect.REFORMATTED;
import static io.schemadrift.diff.types.TypeShift.Effect.REINTERPRETED;
import static io.schemadrift.diff.types.TypeShift.Effect.UNKNOWN_LABEL_FAILS;
import static io.schemadrift.diff.types.TypeShift.Effect.WIDENED;

import io.schemadrift.model.DataType;
import io.schemadrift.model.DataType.Kind;
import io.schemadrift.model.TypeFact;
import io.schemadrift.model.names.Names;
import java.util.List;
import java.util.Set;

/** Compares enums and sets with each other, and with text. */
final class Labels {
  private Labels() {}

  static boolean areOf(DataType type) {
    return type.kind() == Kind.ENUM || type.kind() == Kind.SET;
  }

  static void compare(DataType before, DataType after, boolean orderCounts, TypeShift shift) {
    shift.resize(before.kind() == Kind.SET ? 1 : 0, after.kind() == Kind.SET ? 1 : 0);
    if (before.labels().isEmpty() || after.labels().isEmpty()) {
      return;
    }
    boolean anyCase = after.facts().containsKey(TypeFact.LABELS_IGNORE_CASE);
    List<String> was = anyCase ? folded(before) : before.labels();
    List<String> is = anyCase ? folded(after) : after.labels();
    Set<String> earlier = Set.copyOf(was);
    Set<String> later = Set.copyOf(is);
    shift.addIf(!earlier.containsAll(later), WIDENED);
    if (!later.containsAll(earlier)) {
      narrow(after, shift);
    }
    Set<String> spelled = Set.copyOf(after.labels());
    for (int i = 0; i < was.size(); i++) {
      boolean otherCase = later.contains(was.get(i)) && !spelled.contains(before.labels().get(i));
      shift.addIf(otherCase, REFORMATTED);
    }
    List<String> oldOrder = was.stream().filter(later::contains).toList();
    List<String> newOrder = is.stream().filter(earlier::contains).toList();
    shift.addIf(orderCounts && !oldOrder.equals(newOrder), REINTERPRETED);
  }

  static void toText(DataType before, DataType text, TypeShift shift) {
    List<String> values =
        before.kind() == Kind.SET ? List.of(String.join(",", before.labels())) : before.labels();
    TextRange source = TextRange.of(before);
    TextRange target = TextRange.of(text);
    shift.add(WIDENED);
    shift.addIf(!values.stream().allMatch(value -> target.holds(value, source)), NARROWED);
  }

  /** Notes that some values are no labels of {@code after}. */
  static void narrow(DataType after, TypeShift shift) {
    shift.add(NARROWED);
    shift.addIf(after.facts().containsKey(TypeFact.STRICT_LABELS), UNKNOWN_LABEL_FAILS);
  }

  private static List<String> folded(DataType type) {
    return type.labels().stream().map(Names::fold).toList();
  }
}
