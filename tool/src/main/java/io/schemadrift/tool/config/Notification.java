package io.schemadrift.tool.config;

import io.schemadrift.diff.Audience;
import io.schemadrift.diff.Impact;
import io.schemadrift.monitor.FeedEntry;
import io.schemadrift.tool.text.Words;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An entry of {@code on_schema_change}.
 *
 * @param name what its place in the feed is stored under
 * @param address a URL, or the variable that holds one
 * @param audience whose impact counts, or null for both
 * @param onlyAffecting the consumers that a change must affect, or an empty list for any of them
 */
public record Notification(
    String name,
    Kind kind,
    String address,
    Impact minImpact,
    @Nullable Audience audience,
    Optional<List<String>> onlyAffecting) {
  /** The form of the message. */
  public enum Kind {
    WEBHOOK,
    SLACK
  }

  static List<Notification> readAll(List<Setting> items, boolean hasConsumers) {
    Map<String, Notification> byName = new LinkedHashMap<>();
    for (Setting item : items) {
      Notification notification = read(item, hasConsumers);
      if (byName.putIfAbsent(notification.name(), notification) != null) {
        throw item.error(
            "two notifications are named "
                + notification.name()
                + ". Give this one a name of its own, with the key \"name\"");
      }
    }
    return List.copyOf(byName.values());
  }

  private static Notification read(Setting item, boolean hasConsumers) {
    Section keys =
        item.section("webhook", "slack", "min_impact", "audience", "only_affecting", "name");
    if (keys.find("webhook").isPresent() == keys.find("slack").isPresent()) {
      throw item.error("each notification needs either \"webhook\" or \"slack\"");
    }
    Kind kind = keys.find("slack").isPresent() ? Kind.SLACK : Kind.WEBHOOK;
    return new Notification(
        keys.find("name").map(Setting::text).orElse(Words.of(kind)),
        kind,
        keys.text(Words.of(kind)),
        keys.read("min_impact", word -> Words.parse(Impact.class, word)).orElse(Impact.SAFE),
        keys.read("audience", word -> Words.parse(Audience.class, word)).orElse(null),
        onlyAffecting(keys, hasConsumers));
  }

  private static Optional<List<String>> onlyAffecting(Section keys, boolean hasConsumers) {
    Setting setting = keys.find("only_affecting").orElse(null);
    if (setting == null || (setting.isFlag() && !setting.flag())) {
      return Optional.empty();
    }
    if (!hasConsumers) {
      throw setting.error("only_affecting needs a \"consumers\" section in this file");
    }
    if (keys.find("audience").isPresent()) {
      throw setting.error(
          "only_affecting judges each consumer by what it reads and writes, so leave \"audience\" out");
    }
    if (setting.isFlag()) {
      return Optional.of(List.of());
    }
    if (setting.items().isEmpty()) {
      throw setting.error("only_affecting needs true, or the names of consumers");
    }
    return Optional.of(setting.items().stream().map(Setting::text).toList());
  }

  /** Whether the entry is worth a message. */
  public boolean wants(FeedEntry entry) {
    return entry.change().waiver().isEmpty() && impactOf(entry).isAtLeast(minImpact);
  }

  /** The entry's impact on those whom the message is for. */
  public Impact impactOf(FeedEntry entry) {
    if (onlyAffecting.isPresent()) {
      return entry.impactOnConsumers(onlyAffecting.get().toArray(String[]::new));
    }
    if (audience != null) {
      return entry.change().impactOn(audience);
    }
    // A change that is safe as such can still break a query, as by making a name ambiguous.
    return entry.consumersKnown()
        ? Collections.max(List.of(entry.impact(), entry.impactOnConsumers()))
        : entry.impact();
  }

  @Override
  public String toString() {
    return name;
  }
}
