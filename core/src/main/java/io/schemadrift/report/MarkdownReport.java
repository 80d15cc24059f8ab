package io.schemadrift.report;

import io.schemadrift.diff.Audience;
import io.schemadrift.diff.Impact;
import io.schemadrift.model.Warning;
import io.schemadrift.text.Printable;
import java.util.List;
import java.util.function.UnaryOperator;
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
  private final Selection shown;

  private MarkdownReport(Selection shown) {
    this.shown = shown;
  }

  static String render(Selection shown) {
    MarkdownReport report = new MarkdownReport(shown);
    report.text.append("**").append(shown.outline().summary()).append("**\n");
    shown.groups(row -> !shown.isFolded(row)).forEach(report::group);
    report.collapsed(shown.groups(shown::isFolded));
    report.text.append(warnings(shown.shownWarnings(), shown::cut));
    shown.leftOut(row -> true).ifPresent(line -> report.text.append("\n**" + line + "**\n"));
    return report.text.toString();
  }

  /** The section of warnings, or nothing if there is none. */
  static String warnings(List<Warning> warnings) {
    return warnings(warnings, UnaryOperator.identity());
  }

  private static String warnings(List<Warning> warnings, UnaryOperator<String> cut) {
    StringBuilder text = new StringBuilder(warnings.isEmpty() ? "" : "\n### Warnings\n\n");
    for (Warning warning : warnings) {
      // The code leads, so that no name can start the line and be read as a list or a quote.
      text.append("- **").append(escape(warning.code())).append("** ");
      warning
          .table()
          .ifPresent(table -> text.append(escape(cut.apply(table.toString()))).append(": "));
      text.append(escape(cut.apply(warning.message()))).append('\n');
    }
    return text.toString();
  }

  private void collapsed(List<Selection.Group> safe) {
    if (!safe.isEmpty()) {
      long changes = safe.stream().mapToLong(group -> Selection.changesIn(group.rows())).sum();
      text.append("\n<details>\n<summary>").append(Outline.count(changes, "safe change"));
      text.append("</summary>\n");
      safe.forEach(this::group);
      text.append("\n</details>\n");
    }
  }

  private void group(Selection.Group group) {
    List<Audience> audiences = shown.outline().audiences();
    text.append("\n### ").append(phrase(group.title())).append("\n\n| Change |");
    audiences.forEach(
        audience -> text.append(audience == Audience.READERS ? " Readers |" : " Writers |"));
    text.append("\n|---|").append("---|".repeat(audiences.size())).append('\n');
    group.rows().forEach(row -> row(row, audiences));
    group.rows().forEach(this::lineDiff);
  }

  private void row(Row row, List<Audience> audiences) {
    text.append("| ").append(phrase(row.description()));
    row.notes().forEach(note -> text.append(" (").append(phrase(note)).append(')'));
    for (Audience audience : audiences) {
      Impact impact = row.change().impactOn(audience);
      String reason = row.reasonFor(audience);
      text.append(" | ").append(impact == Impact.BREAKING ? "**breaking**" : Outline.word(impact));
      if (impact != Impact.SAFE && !reason.isEmpty()) {
        text.append(": ").append(phrase(reason));
      }
    }
    text.append(" |\n");
  }

  /** Each line starts with its mark, so none can close the fence. */
  private void lineDiff(Row row) {
    if (!row.lineDiff().isEmpty()) {
      row.change()
          .object()
          .map(object -> row.folded().general(object.displayName()))
          .ifPresent(name -> text.append('\n').append(phrase(name)).append(":\n"));
      text.append("\n```diff\n");
      row.lineDiff().forEach(line -> text.append(Printable.line(line)).append('\n'));
      text.append("```\n");
    }
  }

  private String phrase(String plain) {
    return escape(shown.cut(plain));
  }

  static String escape(String plain) {
    String withoutHtml =
        Printable.line(plain).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    String escaped = MARKUP.matcher(withoutHtml).replaceAll("\\\\$0");
    return MENTION.matcher(escaped).replaceAll("`$0`");
  }
}
