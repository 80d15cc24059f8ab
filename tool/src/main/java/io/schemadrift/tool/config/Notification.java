package io.schemadrift.tool.config;

import io.schemadrift.diff.Audience;
import io.schemadrift.diff.Change;
import io.schemadrift.diff.Impact;
import io.schemadrift.model.Scope;
import io.schemadrift.model.TableName;
import io.schemadrift.monitor.FeedEntry;
import io.schemadrift.text.Printable;
import io.schemadrift.tool.text.Globs;
import io.schemadrift.tool.text.Words;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An entry of {@code on_schema_change}.
 *
 * @param name what its place in the feed is stored under
 * @param address a URL, or the variable that holds one
 * @param audience whose impact counts, or null for both
 * @param onlyAffecting the consumers that a change must affect, or an empty list for any of them
 * @param tables whose changes it is told of
 * @param newColumns globs, of which a change must bring a column that matches one. May be empty.
 * @param onFailure whether it is told that scans fail, and recover
 * @param pageUrl where people reach the page of {@code serve}, or the variable that holds it
 */
public record Notification(
    String name,
    Kind kind,
    String address,
    Impact minImpact,
    @Nullable Audience audience,
    Optional<List<String>> onlyAffecting,
    Scope tables,
    List<String> newColumns,
    boolean onFailure,
    Optional<String> owner,
    Optional<String> pageUrl) {
  private static final int LONGEST_OWNER = 200;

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
        item.section(
            "webhook",
            "slack",
            "min_impact",
            "audience",
            "only_affecting",
            "tables",
            "exclude_tables",
            "new_columns",
            "on_failure",
            "owner",
            "page_url",
            "name");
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
        onlyAffecting(keys, hasConsumers),
        tables(keys),
        newColumns(keys),
        keys.flag("on_failure").orElse(kind == Kind.SLACK),
        keys.read("owner", Notification::owner),
        keys.find("page_url").map(Setting::text));
  }

  private static String owner(String text) {
    if (text.length() > LONGEST_OWNER) {
      throw new IllegalArgumentException("it may have at most " + LONGEST_OWNER + " characters");
    }
    return Printable.line(text);
  }

  private static Scope tables(Section keys) {
    Setting chosen = keys.find("tables").orElse(null);
    if (chosen != null && chosen.items().isEmpty()) {
      throw chosen.error("tables needs at least one glob. For all tables, leave it out");
    }
    Scope tables = chosen == null ? Scope.all() : Scope.include(globs(chosen.items()));
    return tables.exclude(globs(keys.items("exclude_tables")));
  }

  private static List<String> newColumns(Section keys) {
    Setting chosen = keys.find("new_columns").orElse(null);
    if (chosen != null && (chosen.items().isEmpty() || chosen.isFlag())) {
      throw chosen.error("new_columns needs at least one glob. For any new column, write \"*\"");
    }
    return keys.items("new_columns").stream().map(item -> item.read(Globs::ofName)).toList();
  }

  private static String[] globs(List<Setting> items) {
    return items.stream().map(item -> item.read(Globs::checked)).toArray(String[]::new);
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
    return concerns(entry)
        && impactOf(entry).isAtLeast(minImpact)
        && (newColumns.isEmpty() || !newColumnsOf(entry).isEmpty());
  }

  /** The columns that the entry brings and that {@code new_columns} asks for. */
  public List<String> newColumnsOf(FeedEntry entry) {
    return newColumns.isEmpty()
        ? List.of()
        : entry.change().newColumns(newColumns.toArray(String[]::new));
  }

  /** Whether the entry is about its tables and is not waived, whatever its impact. */
  public boolean concerns(FeedEntry entry) {
    Change change = entry.change();
    List<TableName> names = namesOf(change);
    return change.waiver().isEmpty()
        && (names.isEmpty()
            ? tables.containsWholeSchema(change.schema())
            : names.stream().anyMatch(tables::contains));
  }

  /** What a glob may match: old names too, and for an object its own and its users'. */
  private static List<TableName> namesOf(Change change) {
    Stream<TableName> ofObject =
        Stream.concat(change.objectBefore().stream(), change.objectAfter().stream())
            .filter(object -> object.table().isEmpty())
            .flatMap(
                object ->
                    Stream.concat(
                        Stream.of(TableName.of(object.schema(), object.name())),
                        object.usedBy().stream()));
    return Stream.of(change.table().stream(), change.oldTable().stream(), ofObject)
        .flatMap(names -> names)
        .toList();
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
