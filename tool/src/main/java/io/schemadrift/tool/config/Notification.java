package io.schemadrift.tool.config;

import io.schemadrift.diff.Audience;
import io.schemadrift.diff.Change;
import io.schemadrift.diff.Impact;
import io.schemadrift.tool.text.Words;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An entry of {@code on_schema_change}.
 *
 * @param name what its place in the feed is stored under
 * @param address a URL, or the variable that holds one
 * @param audience whose impact counts, or null for both
 */
public record Notification(
    String name, Kind kind, String address, Impact minImpact, @Nullable Audience audience) {
  /** The form of the message. */
  public enum Kind {
    WEBHOOK,
    SLACK
  }

  static List<Notification> readAll(List<Setting> items) {
    Map<String, Notification> byName = new LinkedHashMap<>();
    for (Setting item : items) {
      Notification notification = read(item);
      if (byName.putIfAbsent(notification.name(), notification) != null) {
        throw item.error(
            "two notifications are named "
                + notification.name()
                + ". Give this one a name of its own, with the key \"name\"");
      }
    }
    return List.copyOf(byName.values());
  }

  private static Notification read(Setting item) {
    Section keys = item.section("webhook", "slack", "min_impact", "audience", "name");
    if (keys.find("webhook").isPresent() == keys.find("slack").isPresent()) {
      throw item.error("each notification needs either \"webhook\" or \"slack\"");
    }
    Kind kind = keys.find("slack").isPresent() ? Kind.SLACK : Kind.WEBHOOK;
    return new Notification(
        keys.find("name").map(Setting::text).orElse(Words.of(kind)),
        kind,
        keys.text(Words.of(kind)),
        keys.read("min_impact", word -> Words.parse(Impact.class, word)).orElse(Impact.SAFE),
        keys.read("audience", word -> Words.parse(Audience.class, word)).orElse(null));
  }

  /** Whether the change is worth a message. */
  public boolean wants(Change change) {
    return change.waiver().isEmpty() && impactOf(change).isAtLeast(minImpact);
  }

  /** The change's impact on those whom the message is for. */
  public Impact impactOf(Change change) {
    return audience == null ? change.impact() : change.impactOn(audience);
  }

  @Override
  public String toString() {
    return name;
  }
}
