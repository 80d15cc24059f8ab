package io.schemadrift.jdbc.catalog;

import io.schemadrift.model.DataType;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/**
 * Builds each distinct type of a catalog once, since a million columns share a few hundred.
 *
 * @param <K> what tells the engine's types apart, such as the spelling
 */
public final class TypePool<K> {
  private final Map<K, DataType> types = new HashMap<>();
  private final Function<K, DataType> factory;

  /** A pool whose factory may ask the pool for the types nested in one. */
  public TypePool(Function<K, DataType> factory) {
    this.factory = factory;
  }

  /** The type for a key. */
  public DataType get(K key) {
    DataType type = types.get(key);
    if (type == null) {
      type = factory.apply(key);
      types.put(key, type);
    }
    return type;
  }
}
