package io.schemadrift.expect.mismatch;

import io.schemadrift.diff.Change;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.model.SchemaObject;
import io.schemadrift.model.TableName;
import io.schemadrift.model.names.Names;
import io.schemadrift.text.Printable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;

/** A change as a test writes it down: {@code column_added orders.note}. */
public record ExpectedChange(ChangeType type, String target) {
  /** From strict to loose, so that a loose name never takes the change that a strict one means. */
  private static final List<BiPredicate<String, Change>> READINGS =
      List.of(
          (target, change) -> target.equals(qualified(change)),
          (target, change) -> Names.fold(target).equals(Names.fold(qualified(change))),
          (target, change) -> target.equals(bare(change)),
          (target, change) -> Names.fold(target).equals(Names.fold(bare(change))));

  public static List<String> mismatches(List<String> expected, List<Change> actual) {
    List<ExpectedChange> missing = new ArrayList<>();
    expected.forEach(text -> missing.add(parse(text)));
    List<Change> unexpected = new ArrayList<>(actual);
    for (BiPredicate<String, Change> reading : READINGS) {
      for (ExpectedChange wanted : List.copyOf(missing)) {
        for (Change change : unexpected) {
          if (change.type() == wanted.type && reading.test(wanted.target, change)) {
            unexpected.remove(change);
            missing.remove(wanted);
            break;
          }
        }
      }
    }
    List<String> mismatches = new ArrayList<>();
    missing.forEach(wanted -> mismatches.add("missing: " + wanted.type.id() + " " + wanted.target));
    for (Change change : unexpected) {
      mismatches.add(
          "unexpected: %s %s (%s)"
              .formatted(change.type().id(), qualified(change), change.description()));
    }
    return mismatches.stream().map(Printable::line).toList();
  }

  private static ExpectedChange parse(String text) {
    String[] parts = text.strip().split("\\s+", 2);
    if (parts.length < 2) {
      throw new IllegalArgumentException(
          "Write a change type and a name, such as \"column_added orders.note\", not \"%s\""
              .formatted(text));
    }
    return new ExpectedChange(ChangeType.parse(parts[0]), parts[1]);
  }

  private static String qualified(Change change) {
    String place = change.table().map(TableName::toString).orElse(change.schema());
    return place.isEmpty() ? bare(change) : place + column(change);
  }

  private static String bare(Change change) {
    String name = change.table().map(TableName::table).orElse(change.schema()) + column(change);
    return change.table().isEmpty() ? change.object().map(SchemaObject::name).orElse(name) : name;
  }

  private static String column(Change change) {
    return change
        .columnName()
        .or(() -> change.object().map(SchemaObject::name))
        .map(name -> "." + name)
        .orElse("");
  }
}
