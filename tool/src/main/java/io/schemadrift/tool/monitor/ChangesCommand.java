package io.schemadrift.tool.monitor;

import io.schemadrift.diff.ChangeType;
import io.schemadrift.monitor.FeedQuery;
import io.schemadrift.report.DiffReport;
import io.schemadrift.report.ImpactReport;
import io.schemadrift.tool.feed.FeedJson;
import io.schemadrift.tool.feed.Monitors;
import io.schemadrift.tool.feed.Page;
import io.schemadrift.tool.options.Format;
import io.schemadrift.tool.options.FormatOption;
import io.schemadrift.tool.process.ExitCode;
import io.schemadrift.tool.process.Invocation;
import io.schemadrift.tool.text.Json;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Prints a page of the feed. */
@Command(name = "changes", description = "List the recorded changes, newest first.")
public final class ChangesCommand extends MonitorCommand {

  @Option(
      names = "--asset",
      paramLabel = "NAME",
      description = "Only those of one table, by its name or UUID.")
  @Nullable String asset;

  @Option(
      names = "--type",
      paramLabel = "TYPE",
      description = "Only those of one type, such as column_added.")
  @Nullable ChangeType type;

  @Option(
      names = "--since",
      paramLabel = "TIME",
      description = "Only those from this ISO 8601 time on, or from an age such as 24h.")
  @Nullable Instant since;

  @Option(names = "--until", paramLabel = "TIME", description = "Only those before this time.")
  @Nullable Instant until;

  @Option(
      names = "--limit",
      paramLabel = "N",
      description =
          "At most this many, up to "
              + Monitors.MOST_ENTRIES
              + ". Default: "
              + FeedQuery.DEFAULT_LIMIT
              + ".")
  int limit = FeedQuery.DEFAULT_LIMIT;

  @Option(names = "--offset", paramLabel = "N", description = "Skip this many of the newest.")
  int offset;

  @Mixin FormatOption output = new FormatOption();

  /** The command, for one run of the tool. */
  public ChangesCommand(Invocation invocation) {
    super(invocation);
  }

  @Override
  public Integer call() {
    FeedQuery query = type == null ? FeedQuery.all() : FeedQuery.all().type(type);
    query = since == null ? query : query.since(since);
    query = until == null ? query : query.until(until);
    try (OpenMonitors open = OpenMonitors.toRead(invocation, files())) {
      Page page = open.monitors().page(asset, query, limit, offset);
      output.print(
          terminal,
          () -> page.entries().isEmpty() ? "No changes\n" : FeedLines.of(page.entries()),
          () ->
              DiffReport.markdown(FeedJson.diffOf(page.entries()))
                  + ConsumerTrees.of(page.entries(), ImpactReport::markdown),
          () -> Json.indented(FeedJson.page(page)));
      if (page.hasMore() && output.format != Format.JSON) {
        terminal.say(
            "Showing %s of %s. For older ones: --offset %s"
                .formatted(limit, page.total(), offset + limit));
      }
      open.warnOfSetAside();
    }
    return ExitCode.NO_DRIFT;
  }
}
