package io.schemadrift.tool.notify;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schemadrift.diff.Impact;
import io.schemadrift.model.Table;
import io.schemadrift.monitor.FeedEntry;
import io.schemadrift.report.AffectedConsumer;
import io.schemadrift.text.Printable;
import io.schemadrift.tool.config.Notification;
import io.schemadrift.tool.feed.FeedJson;
import io.schemadrift.tool.feed.FoldedEntries;
import io.schemadrift.tool.text.Json;
import java.util.List;
import java.util.stream.Stream;

/** Words changes for a Slack incoming webhook, with nothing in it that Slack reads as markup. */
final class SlackMessage {
  /** A section holds 3,000 characters, and the last line needs some. */
  private static final int LONGEST_TEXT = 2_900;

  private static final int LONGEST_LINE = 400;
  private static final int MOST_NAMES = 8;

  private SlackMessage() {}

  static ObjectNode of(
      String monitor, List<FeedEntry> entries, List<Table> tables, Notification notification) {
    String text = text(monitor, entries, tables, notification);
    ObjectNode message =
        Json.object().put("text", text).put("mrkdwn", false).put("unfurl_links", false);
    message
        .putArray("blocks")
        .addObject()
        .put("type", "section")
        .putObject("text")
        .put("type", "plain_text")
        .put("text", text)
        .put("emoji", false);
    return message;
  }

  private static String text(
      String monitor, List<FeedEntry> entries, List<Table> tables, Notification notification) {
    StringBuilder text =
        new StringBuilder(
            escape(
                "Schema change in "
                    + monitor
                    + ": "
                    + FeedJson.headline(entries, notification.audience())));
    int left = entries.size();
    for (FoldedEntries folded : worstFirst(entries, tables, notification)) {
      String line =
          escape(shorten(notification.impactOf(folded.first()) + " " + folded) + consumers(folded));
      if (text.length() + line.length() > LONGEST_TEXT) {
        return text + "\nand " + left + " more";
      }
      left -= folded.entries().size();
      text.append('\n').append(line);
    }
    return text.toString();
  }

  /** A change is worse in a schema where it breaks a consumer, so each impact is folded apart. */
  private static List<FoldedEntries> worstFirst(
      List<FeedEntry> entries, List<Table> tables, Notification notification) {
    return Stream.of(Impact.BREAKING, Impact.RISKY, Impact.SAFE)
        .map(impact -> entries.stream().filter(e -> notification.impactOf(e) == impact).toList())
        .flatMap(alike -> FoldedEntries.of(alike, tables).stream())
        .toList();
  }

  /** A line for the consumers that break, and one for those that may. */
  private static String consumers(FoldedEntries folded) {
    return folded.consumersError().isPresent()
        ? "\n    may break any consumer, as they could not be resolved"
        : names("breaks ", Impact.BREAKING, folded) + names("may break ", Impact.RISKY, folded);
  }

  private static String names(String verb, Impact impact, FoldedEntries folded) {
    List<String> names =
        folded.consumers().stream()
            .filter(one -> one.impact() == impact)
            .map(AffectedConsumer::name)
            .distinct()
            .toList();
    int shown = Math.min(names.size(), MOST_NAMES);
    return names.isEmpty()
        ? ""
        : "\n    "
            + verb
            + shorten(Printable.line(String.join(", ", names.subList(0, shown))))
            + (names.size() > shown ? " and " + (names.size() - shown) + " more" : "");
  }

  private static String shorten(String line) {
    return line.codePointCount(0, line.length()) <= LONGEST_LINE
        ? line
        : line.substring(0, line.offsetByCodePoints(0, LONGEST_LINE)) + "...";
  }

  private static String escape(String text) {
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
  }
}
