package io.schemadrift.tool.config;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** A mapping with fixed keys, which match in any letter case. */
final class Section {
  private final Setting whole;
  private final Map<String, Setting> members = new HashMap<>();

  Section(Setting whole, List<String> keys) {
    this.whole = whole;
    for (Setting member : whole.members()) {
      String key = member.key().strip().toLowerCase(Locale.ROOT);
      if (!keys.contains(key)) {
        throw member.error(
            "unknown key \"%s\" in %s. The keys here are: %s"
                .formatted(member.key(), whole.key(), String.join(", ", keys)));
      }
      if (members.put(key, member) != null) {
        throw member.error("\"" + key + "\" is given twice");
      }
    }
  }

  /** The key's value, unless it is missing or left empty. */
  Optional<Setting> find(String key) {
    return Optional.ofNullable(members.get(key)).filter(member -> !member.isEmpty());
  }

  String text(String key) {
    Setting place = members.getOrDefault(key, whole);
    return find(key)
        .orElseThrow(() -> place.error(whole.key() + " needs a value for \"" + key + "\""))
        .text();
  }

  Optional<Boolean> flag(String key) {
    return find(key).map(Setting::flag);
  }

  <T> Optional<T> read(String key, Function<String, T> reader) {
    return find(key).map(setting -> setting.read(reader));
  }

  List<Setting> items(String key) {
    return find(key).map(Setting::items).orElse(List.of());
  }

  List<Setting> members(String key) {
    return find(key).map(Setting::members).orElse(List.of());
  }

  /** The mapping under a key, which is empty if the key is missing. */
  Section section(String key, String... keys) {
    return find(key).orElseGet(() -> whole.missing(key)).section(keys);
  }
}
