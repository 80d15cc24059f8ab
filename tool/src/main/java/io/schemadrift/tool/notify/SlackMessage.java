package io.schemadrift.tool.notify;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schemadrift.diff.Impact;
import io.schemadrift.model.Table;
import io.schemadrift.monitor.ChangeBatch;
import io.schemadrift.monitor.FeedEntry;
import io.schemadrift.report.AffectedConsumer;
import io.schemadrift.report.FoldedChange;
import io.schemadrift.text.Printable;
import io.schemadrift.tool.config.Notification;
import io.schemadrift.tool.feed.FeedJson;
import io.schemadrift.tool.text.Json;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Words alerts for a Slack incoming webhook. What comes from the database is plain text. Only the
 * owner and the link, which come from the monitor file, stand in a section that has markup.
 */
record SlackMessage(Notification notification, Links links, Supplier<List<Table>> tables)
    implements Wording {
  /** A section holds 3,000 characters, and the last line needs some. */
  private static final int LONGEST_TEXT = 2_900;

  private static final int LONGEST_LINE = 400;
  private static final int MOST_NAMES = 8;
  private static final int MOST_REPLACEMENTS = 3;
  private static final String BELOW = "\n    ";

  /** A user, a channel, a group or everyone, once escaped. */
  private static final Pattern MENTION =
      Pattern.compile(
          "&lt;((?:[@#]\\w+|!subteam\\^\\w+|!here|!channel|!everyone)(?:\\|[^&]*)?)&gt;");

  @Override
  public JsonNode changes(ChangeBatch batch, List<FeedEntry> entries) {
    List<AlertLine> lines = worstFirst(entries);
    return message(
        text(batch, entries, lines),
        links.to(lines.get(0).first()),
        entries.size() == 1 ? "Open the change" : "Open the first change");
  }

  @Override
  public JsonNode scans(ScanAlert alert) {
    List<String> lines = new ArrayList<>(List.of(alert.summary()));
    if (!alert.recovered()) {
      lines.add(Excerpts.ends(Printable.line(alert.error()), LONGEST_LINE));
      alert
          .failure()
          .lastSuccess()
          .ifPresent(time -> lines.add("Last good scan: " + time.truncatedTo(ChronoUnit.SECONDS)));
    }
    return message(escape(String.join("\n", lines)), links.page(), "Open the page");
  }

  private JsonNode message(String text, Optional<String> link, String label) {
    String footer =
        Stream.of(
                notification.owner().map(owner -> "Owner: " + withMentions(owner)),
                link.map(url -> "<" + escape(url) + "|" + label + ">"))
            .flatMap(Optional::stream)
            .collect(Collectors.joining("\n"));
    ObjectNode message =
        Json.object()
            .put("text", footer.isEmpty() ? text : text + "\n" + footer)
            .put("mrkdwn", false)
            .put("unfurl_links", false);
    ArrayNode blocks = message.putArray("blocks");
    section(blocks, "plain_text", text).put("emoji", false);
    if (!footer.isEmpty()) {
      section(blocks, "mrkdwn", footer).put("verbatim", true);
    }
    return message;
  }

  private static ObjectNode section(ArrayNode blocks, String type, String text) {
    return blocks
        .addObject()
        .put("type", "section")
        .putObject("text")
        .put("type", type)
        .put("text", text);
  }

  private String text(ChangeBatch batch, List<FeedEntry> entries, List<AlertLine> lines) {
    String headline = FeedJson.headline(entries, notification.audience());
    StringBuilder text =
        new StringBuilder(escape("Schema change in " + batch.monitor() + ": " + headline));
    Set<String> listed = entries.stream().map(FeedEntry::id).collect(Collectors.toSet());
    Replacements replacements =
        new Replacements(
            batch.wholeScan().stream()
                .filter(entry -> !listed.contains(entry.id()) && notification.concerns(entry))
                .toList());
    int left = entries.size();
    for (AlertLine line : lines) {
      String words =
          escape(
              Excerpts.ends(notification.impactOf(line.first()) + " " + line, LONGEST_LINE)
                  + newColumns(line)
                  + added(line, replacements)
                  + consumers(line));
      if (text.length() + words.length() > LONGEST_TEXT) {
        return text + "\nand " + left + " more";
      }
      left -= line.entries().size();
      text.append('\n').append(words);
    }
    return text.toString();
  }

  /** A change is worse in a schema where it breaks a consumer, so each impact is folded apart. */
  private List<AlertLine> worstFirst(List<FeedEntry> entries) {
    List<Table> watched =
        tables.get().stream()
            .filter(table -> notification.tables().contains(table.name()))
            .toList();
    return Stream.of(Impact.BREAKING, Impact.RISKY, Impact.SAFE)
        .map(impact -> entries.stream().filter(e -> notification.impactOf(e) == impact).toList())
        .flatMap(alike -> AlertLine.of(alike, watched).stream())
        .toList();
  }

  /** The columns for which the alert is sent, unless its line names them, as an addition's does. */
  private String newColumns(AlertLine line) {
    List<String> names =
        line.entries().stream()
            .flatMap(
                entry ->
                    notification.newColumnsOf(entry).stream()
                        .filter(name -> !entry.columnName().equals(Optional.of(name))))
            .distinct()
            .map(Printable::line)
            .toList();
    return names.isEmpty()
        ? ""
        : BELOW + "new columns: " + Excerpts.some(names, MOST_NAMES, LONGEST_LINE);
  }

  private static String added(AlertLine line, Replacements replacements) {
    List<String> added =
        replacements.of(line.first()).stream()
            .map(
                entry ->
                    entry.change().tableAfter().isPresent()
                        ? FoldedChange.fold(List.of(entry.change()), List.of()).get(0).toString()
                        : Printable.line(entry.change().description()))
            .toList();
    return added.isEmpty()
        ? ""
        : BELOW + "in the same scan: " + Excerpts.some(added, MOST_REPLACEMENTS, LONGEST_LINE);
  }

  /** A line for the consumers that break, and one for those that may. */
  private static String consumers(AlertLine line) {
    return line.first().consumersError().isPresent()
        ? BELOW + "may break any consumer, as they could not be resolved"
        : names("breaks ", Impact.BREAKING, line) + names("may break ", Impact.RISKY, line);
  }

  private static String names(String verb, Impact impact, AlertLine line) {
    List<String> names =
        line.entries().stream()
            .flatMap(entry -> entry.consumers().stream())
            .filter(one -> one.impact() == impact)
            .map(AffectedConsumer::name)
            .distinct()
            .map(Printable::line)
            .toList();
    return names.isEmpty() ? "" : BELOW + verb + Excerpts.some(names, MOST_NAMES, LONGEST_LINE);
  }

  private static String withMentions(String owner) {
    return MENTION.matcher(escape(owner)).replaceAll("<$1>");
  }

  private static String escape(String text) {
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
  }
}
