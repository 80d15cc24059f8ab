package io.schemadrift.model;

import java.util.Collections;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Immutable maps of facts. Most things have none, and share the empty map. */
final class Facts {
  private Facts() {}

  /** A copy with the fact set, or without it if the value is null. */
  static <F extends Enum<F>> Map<F, String> with(
      Map<F, String> facts, F fact, @Nullable String value) {
    if (value == null && !facts.containsKey(fact)) {
      return facts;
    }
    Map<F, String> copy = new EnumMap<>(fact.getDeclaringClass());
    copy.putAll(facts);
    copy.compute(fact, (key, old) -> value);
    return Collections.unmodifiableMap(copy);
  }
}
