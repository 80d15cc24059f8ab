package io.schemadrift.json.tree;

import com.fasterxml.jackson.databind.JsonNode;
import io.schemadrift.model.names.Names;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A JSON value with its place, so that any error about it says where it is. A method that finds
 * another kind of value than it reads throws {@link BadJson}. Two are equal only if they are one.
 */
public final class Node {
  private static final int LONGEST_QUOTE = 200;

  private final @Nullable Node parent;
  private final Object step;
  private final JsonNode json;

  /** {@code step} is the value's key or index in its parent. */
  Node(@Nullable Node parent, Object step, JsonNode json) {
    this.parent = parent;
    this.step = step;
    this.json = json;
  }

  /** Another value in this one's place. */
  Node holding(JsonNode other) {
    return new Node(parent, step, other);
  }

  /** Jackson's own tree. */
  public JsonNode json() {
    return json;
  }

  public Optional<Node> parent() {
    return Optional.ofNullable(parent);
  }

  /** Whether this is an item of the array under that key. */
  public boolean isItemOf(String key) {
    return parent != null && parent.step.equals(key);
  }

  /** Such as {@code $.fields[2].type}. */
  public String path() {
    StringBuilder path = new StringBuilder();
    for (Node at = this; at.parent != null; at = at.parent) {
      path.insert(0, at.step instanceof Integer ? "[" + at.step + "]" : "." + at.step);
    }
    return shortened("$" + path);
  }

  public boolean isObject() {
    return json.isObject();
  }

  public boolean isArray() {
    return json.isArray();
  }

  public boolean isString() {
    return json.isTextual();
  }

  public boolean isNull() {
    return json.isNull();
  }

  public boolean isNumber() {
    return json.isNumber();
  }

  /** Any scalar as text. */
  public String text() {
    return json.asText();
  }

  public String string() {
    require(isString(), "a string");
    return json.textValue();
  }

  public boolean flag() {
    require(json.isBoolean(), "true or false");
    return json.booleanValue();
  }

  public double number() {
    require(isNumber(), "a number");
    return json.doubleValue();
  }

  public int integer() {
    return (int) wholeNumber(Integer.MIN_VALUE, Integer.MAX_VALUE);
  }

  public long wholeNumber(long least, long most) {
    require(json.isIntegralNumber(), "a whole number");
    if (!json.canConvertToLong() || json.longValue() < least || json.longValue() > most) {
      throw unexpected("a number from " + least + " to " + most);
    }
    return json.longValue();
  }

  /** Empty for anything but a whole number of 32 bits. */
  public OptionalInt asInteger() {
    return json.isInt() ? OptionalInt.of(json.intValue()) : OptionalInt.empty();
  }

  public Node object() {
    require(isObject(), "an object");
    return this;
  }

  /** This object, which may have no other keys than these. */
  public Node object(List<String> known) {
    for (Iterator<String> keys = object().json.fieldNames(); keys.hasNext(); ) {
      String key = keys.next();
      if (!known.contains(key)) {
        throw get(key).unknown("key", key, known);
      }
    }
    return this;
  }

  /** The keys in their order. Empty for anything but an object. */
  public List<String> keys() {
    List<String> keys = new ArrayList<>();
    json.fieldNames().forEachRemaining(keys::add);
    return keys;
  }

  /** The member, even if it is null. */
  public Optional<Node> member(String key) {
    JsonNode member = json.get(key);
    return member == null ? Optional.empty() : Optional.of(new Node(this, key, member));
  }

  /** The member, unless it is missing or null. */
  public Optional<Node> find(String key) {
    return member(key).filter(member -> !member.isNull());
  }

  public Node get(String key) {
    return object().member(key).orElseThrow(() -> error(quote(key) + " is missing"));
  }

  public boolean has(String key) {
    return json.hasNonNull(key);
  }

  /** Whether the member is this string. */
  public boolean says(String key, String word) {
    return word.equals(json.path(key).textValue());
  }

  public Optional<String> findString(String key) {
    return find(key).map(Node::string);
  }

  /** A flag that is false if it is left out. */
  public boolean isSet(String key) {
    return find(key).map(Node::flag).orElse(false);
  }

  /** The items of an array that may be left out. */
  public List<Node> findItems(String key) {
    return find(key).map(Node::items).orElse(List.of());
  }

  /** The items of an array, without those that were let go as it was read. */
  public List<Node> items() {
    require(isArray(), "an array");
    List<Node> items = new ArrayList<>();
    for (int index = 0; index < json.size(); index++) {
      if (!json.get(index).isMissingNode()) {
        items.add(item(index));
      }
    }
    return items;
  }

  public Node item(int index) {
    return new Node(this, index, json.path(index));
  }

  public <T> List<T> list(Function<Node, T> read) {
    // A stream would take ten frames of the stack for each level of a nested type.
    List<T> values = new ArrayList<>();
    for (Node item : items()) {
      values.add(read.apply(item));
    }
    return values;
  }

  /** Reads each item of an array, and refuses one whose name an earlier one has. */
  public <T> List<T> distinctItems(
      String what, Function<Node, T> read, Function<T, String> nameOf) {
    Set<String> names = new HashSet<>();
    return list(
        item -> {
          T value = read.apply(item);
          if (!names.add(nameOf.apply(value))) {
            throw item.error("there are two " + what + " named " + quote(nameOf.apply(value)));
          }
          return value;
        });
  }

  /** Builds a model value, and reports a rule that it breaks at this place. */
  public <T> T build(Supplier<T> builder) {
    try {
      return builder.get();
    } catch (IllegalArgumentException e) {
      throw error(String.valueOf(e.getMessage()));
    }
  }

  private void require(boolean condition, String expected) {
    if (!condition) {
      throw error("expected " + expected + ", but found " + kind());
    }
  }

  private String kind() {
    return switch (json.getNodeType()) {
      case OBJECT -> "an object";
      case ARRAY -> "an array";
      case STRING -> "a string";
      case NUMBER -> json.isIntegralNumber() ? "a number" : "a fraction";
      default -> text();
    };
  }

  /** The error for a value that is of no use here, which it quotes. */
  public BadJson unexpected(String expected) {
    String scalar = isString() ? quote(text()) : shortened(text());
    return error("expected " + expected + ", but found " + (json.isValueNode() ? scalar : kind()));
  }

  BadJson unknown(String what, String word, Collection<String> valid) {
    return error(
        "unknown %s %s. Did you mean %s?"
            .formatted(what, quote(word), quote(Names.nearest(word, valid).get(0))));
  }

  public BadJson error(String problem) {
    return new BadJson(this, "", problem);
  }

  /** A file's text for a message, which it must not flood. */
  public static String quote(String text) {
    return '"' + shortened(text) + '"';
  }

  public static String shortened(String text) {
    return shortened(text, LONGEST_QUOTE);
  }

  static String shortened(String text, int longest) {
    return text.length() <= longest
        ? text
        : text.substring(0, longest / 2) + " ... " + text.substring(text.length() - longest / 2);
  }

  @Override
  @SuppressWarnings("ReferenceEquality")
  public boolean equals(@Nullable Object other) {
    return other instanceof Node that && json == that.json;
  }

  @Override
  public int hashCode() {
    return System.identityHashCode(json);
  }
}
