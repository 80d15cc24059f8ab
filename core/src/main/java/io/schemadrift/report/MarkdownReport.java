package io.schemadrift.report;

import io.schemadrift.diff.Audience;
import io.schemadrift.diff.Change;
import io.schemadrift.diff.Impact;
import io.schemadrift.model.Warning;
import io.schemadrift.text.Printable;
import java.util.List;
import java.util.regex.Pattern;

/** Lays a report out as GitHub-flavoured Markdown. */
final class MarkdownReport {
  /** Markup anywhere, an underscore except inside a word, and what starts an autolink or emoji. */
  private static final Pattern MARKUP =
      Pattern.compile(
          "[\\\\`*\\[\\]|~#$!]|(?<![\\p{L}\\p{N}])_|_(?![\\p{L}\\p{N}])|:(?=[\\w/+-])|(?<=(?i:www))\\.");

  /** GitHub links these even when they are escaped, but never inside a code span. */
  private static final Pattern MENTION = Pattern.compile("(?:@[\\p{Alnum}-]++)++");

  private final StringBuilder text = new StringBuilder();

  private MarkdownReport() {}

  static String render(Outline outline) {
    MarkdownReport report = new MarkdownReport();
    report.text.append("**").append(outline.summary()).append("**\n");
    for (Outline.Group group : outline.groups()) {
      report.text.append("\n### ").append(escape(group.title())).append("\n\n");
      report.heading(outline.audiences());
      group.changes().forEach(change -> report.row(change, outline.audiences()));
      group.changes().forEach(report::lineDiff);
    }
    return report.text + warnings(outline.warnings());
  }

  /** The section of warnings, or nothing if there is none. */
  static String warnings(List<Warning> warnings) {
    StringBuilder text = new StringBuilder(warnings.isEmpty() ? "" : "\n### Warnings\n\n");
    for (Warning warning : warnings) {
      // The code leads, so that no name can start the line and be read as a list or a quote.
      text.append("- **").append(escape(warning.code())).append("** ");
      warning.table().ifPresent(table -> text.append(escape(table.toString())).append(": "));
      text.append(escape(warning.message())).append('\n');
    }
    return text.toString();
  }

  private void heading(List<Audience> audiences) {
    text.append("| Change |");
    audiences.forEach(
        audience -> text.append(audience == Audience.READERS ? " Readers |" : " Writers |"));
    text.append("\n|---|").append("---|".repeat(audiences.size())).append('\n');
  }

  private void row(Change change, List<Audience> audiences) {
    text.append("| ").append(escape(change.description()));
    Outline.notes(change).forEach(note -> text.append(" (").append(escape(note)).append(')'));
    for (Audience audience : audiences) {
      Impact impact = change.impactOn(audience);
      String reason = change.reasonFor(audience);
      text.append(" | ").append(impact == Impact.BREAKING ? "**breaking**" : Outline.word(impact));
      if (impact != Impact.SAFE && !reason.isEmpty()) {
        text.append(": ").append(escape(reason));
      }
    }
    text.append(" |\n");
  }

  /** Each line starts with its mark, so none can close the fence. */
  private void lineDiff(Change change) {
    List<String> lines = LineDiff.of(change);
    if (!lines.isEmpty()) {
      change
          .object()
          .ifPresent(
              object -> text.append('\n').append(escape(object.displayName())).append(":\n"));
      text.append("\n```diff\n");
      lines.forEach(line -> text.append(Printable.line(line)).append('\n'));
      text.append("```\n");
    }
  }

  static String escape(String plain) {
    String withoutHtml =
        Printable.line(plain).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    String escaped = MARKUP.matcher(withoutHtml).replaceAll("\\\\$0");
    return MENTION.matcher(escaped).replaceAll("`$0`");
  }
}
