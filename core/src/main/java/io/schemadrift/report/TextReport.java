package io.schemadrift.report;

import io.schemadrift.diff.Audience;
import io.schemadrift.diff.Change;
import io.schemadrift.diff.Impact;
import io.schemadrift.model.Warning;
import io.schemadrift.text.Printable;

/** Lays a report out as plain text. */
final class TextReport {
  private static final int LABEL_WIDTH = 10;
  private static final String DETAIL_INDENT = " ".repeat(2 + LABEL_WIDTH);

  private final StringBuilder text = new StringBuilder();
  private final Outline outline;

  private TextReport(Outline outline) {
    this.outline = outline;
  }

  static String render(Outline outline) {
    TextReport report = new TextReport(outline);
    report.line(outline.summary());
    for (Outline.Group group : outline.groups()) {
      report.line("");
      report.line(group.title());
      group.changes().forEach(report::change);
    }
    if (!outline.warnings().isEmpty()) {
      report.line("");
      report.line("Warnings");
      for (Warning warning : outline.warnings()) {
        report.line("  " + warning);
      }
    }
    return report.text.toString();
  }

  private void change(Change change) {
    String label = change.waiver().isPresent() ? "WAIVED" : outline.impactOf(change).name();
    line("  " + label + " ".repeat(LABEL_WIDTH - label.length()) + change.description());
    Outline.notes(change).forEach(note -> line(DETAIL_INDENT + note));
    LineDiff.of(change).forEach(line -> line(DETAIL_INDENT + line));
    if (outline.impactOf(change) == Impact.SAFE) {
      return;
    }
    if (outline.audiencesAgree(change)) {
      verdict("readers and writers", change, Audience.READERS);
      return;
    }
    for (Audience audience : outline.audiences()) {
      if (change.impactOn(audience) != Impact.SAFE) {
        verdict(Outline.word(audience), change, audience);
      }
    }
  }

  private void verdict(String who, Change change, Audience audience) {
    String lead = change.impactOn(audience) == Impact.BREAKING ? "breaks " : "may break ";
    String reason = change.reasonFor(audience);
    line(DETAIL_INDENT + lead + who + (reason.isEmpty() ? "" : ": " + reason));
  }

  private void line(String line) {
    text.append(Printable.line(line)).append('\n');
  }
}
