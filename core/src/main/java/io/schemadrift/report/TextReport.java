package io.schemadrift.report;

import io.schemadrift.diff.Audience;
import io.schemadrift.diff.Change;
import io.schemadrift.diff.Impact;
import io.schemadrift.model.Warning;
import io.schemadrift.text.Printable;
import java.util.function.Predicate;

/** Lays a report out as plain text. */
final class TextReport {
  private static final int LABEL_WIDTH = 10;
  private static final String DETAIL_INDENT = " ".repeat(2 + LABEL_WIDTH);

  private final StringBuilder text = new StringBuilder();
  private final Selection shown;
  private final Outline outline;

  private TextReport(Selection shown) {
    this.shown = shown;
    outline = shown.outline();
  }

  static String render(Selection shown) {
    TextReport report = new TextReport(shown);
    Predicate<Row> listed = row -> !shown.isFolded(row);
    report.line(shown.outline().summary());
    for (Selection.Group group : shown.groups(listed)) {
      report.paragraph(shown.cut(group.title()));
      group.rows().forEach(report::row);
    }
    long folded = Selection.changesIn(shown.all().stream().filter(shown::isFolded).toList());
    if (folded > 0) {
      report.paragraph(Outline.count(folded, "safe change") + " not listed");
    }
    if (!shown.shownWarnings().isEmpty()) {
      report.paragraph("Warnings");
      for (Warning warning : shown.shownWarnings()) {
        report.line("  " + shown.cut(warning.toString()));
      }
    }
    shown.leftOut(listed).ifPresent(report::paragraph);
    return report.text.toString();
  }

  private void row(Row row) {
    Change change = row.change();
    String label = row.label().name();
    line("  " + label + " ".repeat(LABEL_WIDTH - label.length()) + shown.cut(row.description()));
    row.notes().forEach(note -> line(DETAIL_INDENT + shown.cut(note)));
    row.lineDiff().forEach(line -> line(DETAIL_INDENT + line));
    if (outline.impactOf(change) == Impact.SAFE) {
      return;
    }
    if (outline.audiencesAgree(change)) {
      verdict("readers and writers", row, Audience.READERS);
      return;
    }
    for (Audience audience : outline.audiences()) {
      if (change.impactOn(audience) != Impact.SAFE) {
        verdict(Outline.word(audience), row, audience);
      }
    }
  }

  private void verdict(String who, Row row, Audience audience) {
    String lead = row.change().impactOn(audience) == Impact.BREAKING ? "breaks " : "may break ";
    String reason = shown.cut(row.reasonFor(audience));
    line(DETAIL_INDENT + lead + who + (reason.isEmpty() ? "" : ": " + reason));
  }

  private void paragraph(String firstLine) {
    line("");
    line(firstLine);
  }

  private void line(String line) {
    text.append(Printable.line(line)).append('\n');
  }
}
