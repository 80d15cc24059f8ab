package io.schemadrift.contracts.tree;

import io.schemadrift.source.SnapshotException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A text, a list, a mapping or nothing, with its place. What is left out, null or blank is nothing,
 * which reads as an empty list or mapping. Reading a value as another kind is an error.
 */
public final class Value {
  /** Far more than any name or type has, and little enough for a message. */
  private static final int LONGEST_TEXT = 100_000;

  private final Place place;
  private final String label;
  private final @Nullable String text;
  private final @Nullable List<Value> items;
  private final @Nullable Map<String, Value> members;

  private Value(
      Place place,
      String label,
      @Nullable String text,
      @Nullable List<Value> items,
      @Nullable Map<String, Value> members) {
    this.place = place;
    this.label = label;
    this.text = text;
    this.items = items;
    this.members = members;
  }

  public static Value scalar(Place place, @Nullable String text) {
    return new Value(place, "the file", text == null || text.isBlank() ? null : text, null, null);
  }

  static Value list(Place place, List<Value> items) {
    return new Value(place, "the file", null, items, null);
  }

  public static Value mapping(Place place, Map<String, Value> members) {
    return new Value(place, "the file", null, null, members);
  }

  /** This value as messages call it. One that has aliases goes by several names. */
  private Value called(String label) {
    return new Value(place, label, text, items, members);
  }

  /** Another text in this value's place. */
  public Value holding(@Nullable String other) {
    return scalar(place, other).called(label);
  }

  public boolean isAbsent() {
    return text == null && items == null && members == null;
  }

  /** Whether it is nothing, or a list or mapping with nothing in it. */
  public boolean isEmpty() {
    return text == null
        && (items == null || items.isEmpty())
        && (members == null || members.isEmpty());
  }

  public boolean isText() {
    return text != null;
  }

  public boolean isList() {
    return items != null;
  }

  public boolean isMapping() {
    return members != null;
  }

  /** This value, or the other if this is absent. */
  public Value or(Value other) {
    return isAbsent() ? other : this;
  }

  Map<String, Value> members() {
    require(isMapping(), "a mapping");
    return members == null ? Map.of() : members;
  }

  public Set<String> keys() {
    return members().keySet();
  }

  /** The member with this key, or else with this key in another letter case. */
  public Value get(String key) {
    Value member = members().get(key);
    if (member == null) {
      member =
          members().entrySet().stream()
              .filter(entry -> entry.getKey().equalsIgnoreCase(key))
              .map(Map.Entry::getValue)
              .findFirst()
              .orElseGet(() -> holding(null));
    }
    return member.called('"' + key + '"');
  }

  public List<Value> items() {
    require(isList(), "a list");
    String each = "an item of " + label;
    return items == null
        ? List.of()
        : items.stream().filter(item -> !item.isAbsent()).map(item -> item.called(each)).toList();
  }

  /** The text, without the white space around it. */
  public Optional<String> text() {
    require(isText(), "a single value");
    if (text != null && text.length() > LONGEST_TEXT) {
      throw error(label + " is longer than the limit of 100,000 characters");
    }
    return Optional.ofNullable(text).map(String::strip);
  }

  public String requiredText() {
    return text().orElseThrow(() -> error(label + " is missing"));
  }

  /** The text in lower case, which is empty if there is none. */
  public String word() {
    return text().orElse("").toLowerCase(Locale.ROOT);
  }

  /** Takes the words of YAML 1.1, as dbt does. */
  public boolean flag(boolean otherwise) {
    return switch (word()) {
      case "" -> otherwise;
      case "true", "yes", "on" -> true;
      case "false", "no", "off" -> false;
      default -> throw unexpected("true or false");
    };
  }

  public int integer(int otherwise) {
    try {
      return text()
          .map(digits -> Integer.parseInt(digits.replaceFirst("\\.0$", "")))
          .orElse(otherwise);
    } catch (NumberFormatException e) {
      throw unexpected("a whole number of 32 bits");
    }
  }

  private void require(boolean isOfKind, String kind) {
    if (!isOfKind && !isAbsent()) {
      throw unexpected(kind);
    }
  }

  public SnapshotException unexpected(String expected) {
    String found = isList() ? "a list" : "a mapping";
    if (text != null) {
      found = text.length() > 60 ? "a text" : '"' + text + '"';
    }
    return error(label + " should be " + expected + ", but is " + (isAbsent() ? "missing" : found));
  }

  public SnapshotException error(String problem) {
    return place.error(problem);
  }
}
