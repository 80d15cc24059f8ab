package io.schemadrift.diff.wording;

import io.schemadrift.model.DataType;
import io.schemadrift.model.sql.Quotes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Names the labels that an enum or a set gained and lost, since the whole lists can be long. */
final class LabelWording {
  private static final Pattern PLAIN = Pattern.compile("[\\p{L}\\p{N}_-]+");

  private LabelWording() {}

  /** Empty unless that is all that differs, so that the phrase hides nothing. */
  static Optional<String> between(DataType before, DataType after) {
    if (!before.canonicalName().equals(after.canonicalName())
        || before.kind() != after.kind()
        || !before.length().equals(after.length())
        || !before.checks().equals(after.checks())
        || !before.collation().equals(after.collation())) {
      return Optional.empty();
    }
    if (before.element().isPresent() && after.element().isPresent()) {
      return between(before.element().get(), after.element().get());
    }
    if (before.labels().isEmpty() || after.labels().isEmpty()) {
      return Optional.empty();
    }
    List<String> added = without(after.labels(), before.labels());
    List<String> removed = without(before.labels(), after.labels());
    if (!without(before.labels(), removed).equals(without(after.labels(), added))) {
      return Optional.empty();
    }
    List<String> phrases = new ArrayList<>();
    phrase(added, "added").ifPresent(phrases::add);
    phrase(removed, "removed").ifPresent(phrases::add);
    return phrases.stream().reduce((first, second) -> first + " and " + second);
  }

  private static List<String> without(List<String> labels, List<String> others) {
    Set<String> left = Set.copyOf(others);
    return labels.stream().filter(label -> !left.contains(label)).toList();
  }

  private static Optional<String> phrase(List<String> labels, String verb) {
    List<String> shown =
        labels.stream().map(l -> PLAIN.matcher(l).matches() ? l : Quotes.string(l)).toList();
    String noun = labels.size() == 1 ? "label " : "labels ";
    return labels.isEmpty()
        ? Optional.empty()
        : Optional.of(noun + String.join(", ", shown) + " " + verb);
  }
}
