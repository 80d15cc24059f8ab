package io.schemadrift.expect.mismatch;

import io.schemadrift.diff.Change;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.Diff;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.Index;
import io.schemadrift.model.SchemaObject;
import io.schemadrift.model.TableName;
import io.schemadrift.model.names.Names;
import io.schemadrift.text.Printable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.Stream;

/** A change as a test writes it down: {@code column_added orders.note}. */
public record ExpectedChange(String text, ChangeType type, String target) {
  /** From strict to loose, so that a loose name never takes the change that a strict one means. */
  private static final List<BiPredicate<String, Change>> READINGS =
      Stream.<Function<Change, Optional<String>>>of(
              change -> keyName(change).map(key -> qualified(change) + "." + key),
              change -> keyName(change).map(key -> bare(change) + "." + key),
              change -> keyColumns(change).map(columns -> qualified(change) + columns),
              change -> keyColumns(change).map(columns -> bare(change) + columns),
              ExpectedChange::keyName,
              change -> Optional.of(qualified(change)),
              change -> Optional.of(bare(change)))
          .flatMap(ExpectedChange::exactlyAndInAnyCase)
          .toList();

  private static Stream<BiPredicate<String, Change>> exactlyAndInAnyCase(
      Function<Change, Optional<String>> name) {
    return Stream.of(
        (target, change) -> name.apply(change).equals(Optional.of(target)),
        (target, change) ->
            name.apply(change).map(ExpectedChange::loose).equals(Optional.of(loose(target))));
  }

  private static String loose(String name) {
    return Names.fold(name).replaceAll(" ?([(,]) ?", "$1");
  }

  /** What is wrong with a diff, if it has other changes than these or could not see everything. */
  public static Optional<Mismatch> mismatch(List<String> expected, Diff actual) {
    List<ExpectedChange> missing = new ArrayList<>();
    expected.forEach(text -> missing.add(parse(text)));
    List<Change> unexpected = new ArrayList<>(actual.changes());
    List<String> found = new ArrayList<>(expected);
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
    List<String> lines = new ArrayList<>();
    BlindSpots.of(actual).forEach(warning -> lines.add(BlindSpots.describe(warning)));
    for (ExpectedChange wanted : missing) {
      lines.add(Printable.line("missing: " + wanted.type.id() + " " + wanted.target));
      found.remove(wanted.text);
    }
    for (Change change : unexpected) {
      String text = change.type().id() + " " + qualified(change);
      lines.add(Printable.line("unexpected: " + text + " (" + change.description() + ")"));
      found.add(text);
    }
    String message = Wording.list("The changes are not the expected ones", lines);
    return lines.isEmpty()
        ? Optional.empty()
        : Optional.of(new Mismatch(message, Listing.lines(expected), Listing.lines(found)));
  }

  private static ExpectedChange parse(String text) {
    String[] parts = text.strip().split("\\s+", 2);
    if (parts.length < 2) {
      throw new IllegalArgumentException(
          "Write a change type and a name, such as \"column_added orders.note\", not \"%s\""
              .formatted(text));
    }
    return new ExpectedChange(text, ChangeType.parse(parts[0]), parts[1]);
  }

  private static Optional<String> keyName(Change change) {
    return change
        .index()
        .flatMap(Index::name)
        .or(() -> change.constraint().flatMap(Constraint::name));
  }

  private static Optional<String> keyColumns(Change change) {
    return change
        .index()
        .map(index -> index.keys().stream().map(Index.Key::text).toList())
        .or(() -> change.constraint().map(Constraint::columns))
        .map(columns -> "(" + String.join(", ", columns) + ")");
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
