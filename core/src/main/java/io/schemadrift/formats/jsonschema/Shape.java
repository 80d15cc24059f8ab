package io.schemadrift.formats.jsonschema;

import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;

/**
 * The values that a schema allows, as far as a column's type can tell. Each part speaks only of
 * values of its own type: {@code text} of strings, {@code members} of objects and {@code items} of
 * arrays.
 */
public record Shape(
    Set<JsonType> types,
    Text text,
    Members members,
    Optional<Shape> items,
    Optional<String> description) {
  static final Shape ANY = of(EnumSet.allOf(JsonType.class), Text.ANY);
  static final Shape NOTHING = of(Set.of(), Text.ANY);

  static Shape of(Set<JsonType> types, Text text) {
    return new Shape(types, text, Members.ANY, Optional.empty(), Optional.empty());
  }

  public boolean allows(JsonType type) {
    return types.contains(type);
  }

  /** The one type that its values have besides null. People often leave out an object's type. */
  public Optional<JsonType> type() {
    List<JsonType> kinds =
        types.stream()
            .filter(type -> type != JsonType.NULL)
            .filter(type -> type != JsonType.INTEGER || !allows(JsonType.FRACTION))
            .toList();
    if (kinds.size() == 1) {
      return Optional.of(kinds.get(0));
    }
    return types.equals(ANY.types) && !members.properties().isEmpty()
        ? Optional.of(JsonType.OBJECT)
        : Optional.empty();
  }

  /** The values that both allow. */
  Shape and(Shape other) {
    return new Shape(
        intersection(types, other.types),
        text.and(other.text),
        members.and(other.members),
        either(items, other.items, Shape::and),
        description.or(other::description));
  }

  /** The values that one of the two allows. */
  Shape or(Shape other) {
    return new Shape(
        union(types, other.types),
        alternative(JsonType.STRING, other, text, other.text, Text::or),
        alternative(JsonType.OBJECT, other, members, other.members, Members::or),
        alternative(JsonType.ARRAY, other, items, other.items, (a, b) -> both(a, b, Shape::or)),
        description.or(other::description));
  }

  private <T> T alternative(JsonType type, Shape other, T mine, T its, BinaryOperator<T> join) {
    if (!other.allows(type)) {
      return mine;
    }
    return allows(type) ? join.apply(mine, its) : its;
  }

  private static <T> Optional<T> both(Optional<T> one, Optional<T> other, BinaryOperator<T> join) {
    return one.flatMap(first -> other.map(second -> join.apply(first, second)));
  }

  private static <T> Optional<T> either(
      Optional<T> one, Optional<T> other, BinaryOperator<T> join) {
    return Stream.concat(one.stream(), other.stream()).reduce(join);
  }

  private static <T> Set<T> union(Set<T> one, Set<T> other) {
    Set<T> all = new LinkedHashSet<>(one);
    all.addAll(other);
    return all;
  }

  private static <T> Set<T> intersection(Set<T> one, Set<T> other) {
    Set<T> common = new LinkedHashSet<>(one);
    common.retainAll(other);
    return common;
  }

  /** What is asked of a string. */
  public record Text(
      Optional<Set<String>> labels, Optional<String> format, Optional<Integer> maxLength) {
    static final Text ANY = new Text(Optional.empty(), Optional.empty(), Optional.empty());

    Text and(Text other) {
      return new Text(
          either(labels, other.labels, Shape::intersection),
          format.or(other::format),
          either(maxLength, other.maxLength, Math::min));
    }

    Text or(Text other) {
      return new Text(
          both(labels, other.labels, Shape::union),
          format.equals(other.format) ? format : Optional.empty(),
          both(maxLength, other.maxLength, Math::max));
    }
  }

  /**
   * What is asked of an object.
   *
   * @param others the schema of the properties that are not named
   */
  public record Members(
      Map<String, Shape> properties, Set<String> required, Optional<Shape> others) {
    static final Members ANY = new Members(Map.of(), Set.of(), Optional.empty());

    public boolean isClosed() {
      return others.filter(shape -> shape.types.isEmpty()).isPresent();
    }

    Members and(Members other) {
      return new Members(
          merged(other, Shape::and),
          union(required, other.required),
          either(others, other.others, Shape::and));
    }

    Members or(Members other) {
      Map<String, Shape> all = merged(other, Shape::or);
      // One alternative that forbids a property does not speak for the other.
      all.replaceAll(
          (name, shape) ->
              shape.types.isEmpty()
                      && !(properties.containsKey(name) && other.properties.containsKey(name))
                  ? Shape.ANY
                  : shape);
      return new Members(
          all, intersection(required, other.required), both(others, other.others, Shape::or));
    }

    private Map<String, Shape> merged(Members other, BinaryOperator<Shape> join) {
      Map<String, Shape> all = new LinkedHashMap<>(properties);
      other.properties.forEach((name, shape) -> all.merge(name, shape, join));
      return all;
    }
  }
}
