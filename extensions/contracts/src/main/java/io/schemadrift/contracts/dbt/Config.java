package io.schemadrift.contracts.dbt;

import io.schemadrift.contracts.tree.Value;
import java.util.List;
import java.util.stream.Stream;

/**
 * A resource's configuration, which dbt takes from several places.
 *
 * @param layers one or more mappings, of which the first that has a key counts
 */
record Config(Jinja jinja, List<Value> layers) {
  /** In dbt_project.yml a key may start with a plus, which tells it from a folder's name. */
  Value get(String key) {
    boolean isMapping = key.equals("contract") || key.equals("column_types");
    for (Value layer : layers) {
      Value found = layer.get("+" + key).or(layer.get(key));
      if (!found.isAbsent() && found.isMapping() == isMapping) {
        return found;
      }
    }
    return layers.get(0).holding(null);
  }

  /** A single value, which is absent if only dbt can tell it. */
  Value rendered(String key) {
    return jinja.render(get(key));
  }

  /** Whether DuckDB's adapter reads this source from files, which it has three places to say. */
  boolean hasExternalLocation() {
    return layers.stream()
        .flatMap(layer -> Stream.of(layer, layer.get("meta"), layer.get("source_meta")))
        .anyMatch(place -> place.isMapping() && place.get("external_location").isText());
  }

  boolean isEnabled() {
    return !rendered("enabled").word().matches("false|no|off|0");
  }
}
