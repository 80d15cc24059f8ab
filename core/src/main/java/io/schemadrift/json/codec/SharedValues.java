package io.schemadrift.json.codec;

import io.schemadrift.json.tree.Node;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Observed;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keeps one instance of what a document repeats, so that a large catalog fits a small heap. */
final class SharedValues {
  private static final int MOST_SLOTS = 1 << 16;

  private final Map<String, DataType> parsed = new HashMap<>();
  private final Map<Collated, DataType> collated = new HashMap<>();
  private final Map<Blank, DataType> blanks = new HashMap<>();
  private final Map<String, Boolean> collatable = new HashMap<>();
  private @Nullable Object[] slots = new Object[64];
  private int misses;

  private record Collated(String spelling, Observed<String> collation) {}

  private record Blank(String spelling, DataType.Kind kind) {}

  DataType parse(String spelling) {
    return parsed.computeIfAbsent(spelling, DataType::parse);
  }

  DataType parse(String spelling, Observed<String> collation) {
    return collated.computeIfAbsent(
        new Collated(spelling, collation),
        key -> parse(spelling).toBuilder().collation(collation).build());
  }

  /** What {@link DataType#builder(String, DataType.Kind)} gives, without parsing again. */
  DataType.Builder blank(String spelling, DataType.Kind kind) {
    return blanks
        .computeIfAbsent(new Blank(spelling, kind), key -> DataType.builder(spelling, kind).build())
        .toBuilder();
  }

  boolean takesCollation(String spelling) {
    return collatable.computeIfAbsent(spelling, ColumnAspect::takesCollation);
  }

  String string(Node json) {
    return share(json.string());
  }

  @Nullable String find(Node owner, String key) {
    return owner.find(key).map(this::string).orElse(null);
  }

  List<String> strings(Node owner, String key) {
    return owner.find(key).map(array -> array.list(this::string)).orElse(List.of());
  }

  /** A string, none for null, and unknown if it is left out. */
  Observed<String> observed(Node owner, String key) {
    return owner
        .member(key)
        .map(json -> json.isNull() ? Observed.<String>none() : share(Observed.of(json.string())))
        .orElse(Observed.unknown());
  }

  /**
   * An equal value that came lately, or else this one. A value evicts the one in its slot, so a
   * million unique names cost no memory here and colliding hashes cost no time.
   */
  @SuppressWarnings("unchecked")
  <T> T share(T value) {
    int slot = slotOf(value);
    Object earlier = slots[slot];
    if (earlier != null && earlier.equals(value)) {
      return (T) earlier;
    }
    slots[slot] = value;
    if (slots.length < MOST_SLOTS && ++misses > slots.length / 4) {
      grow();
    }
    return value;
  }

  private int slotOf(Object value) {
    // An Observed has the hash of its string, and must not evict it.
    int hash = (value.hashCode() + (value instanceof String ? 0 : 0x5bd1e995)) * 0x9E3779B9;
    return (hash >>> 16) & (slots.length - 1);
  }

  private void grow() {
    @Nullable Object[] old = slots;
    slots = new Object[old.length * 4];
    for (Object value : old) {
      if (value != null) {
        slots[slotOf(value)] = value;
      }
    }
  }
}
