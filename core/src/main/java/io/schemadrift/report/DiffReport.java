package io.schemadrift.report;

import io.schemadrift.diff.Audience;
import io.schemadrift.diff.Diff;
import org.jspecify.annotations.Nullable;

/**
 * A diff for people: a summary line, then the changes grouped by table, breaking ones first. Lines
 * end in {@code \n}. Names and comments from a catalog are escaped, so they stay text.
 */
public final class DiffReport {
  private DiffReport() {}

  /** Plain text, for a terminal or a log. */
  public static String text(Diff diff) {
    return text(diff, null);
  }

  /**
   * Plain text whose labels, counts, order and reasons are those of one audience, or with null of
   * both.
   */
  public static String text(Diff diff, @Nullable Audience audience) {
    return TextReport.render(new Outline(diff, audience));
  }

  /** GitHub-flavoured Markdown, for a pull request. */
  public static String markdown(Diff diff) {
    return markdown(diff, null);
  }

  /** Markdown for one audience, or with null for both. */
  public static String markdown(Diff diff, @Nullable Audience audience) {
    return MarkdownReport.render(new Outline(diff, audience));
  }

  /** The one line that opens each report, such as {@code 2 changes in 1 table: 1 risky, 1 safe}. */
  public static String summary(Diff diff) {
    return summary(diff, null);
  }

  /** The opening line for one audience, or with null for both. */
  public static String summary(Diff diff, @Nullable Audience audience) {
    return new Outline(diff, audience).summary();
  }
}
