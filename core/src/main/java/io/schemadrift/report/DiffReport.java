package io.schemadrift.report;

import io.schemadrift.diff.Audience;
import io.schemadrift.diff.Diff;
import io.schemadrift.model.Table;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A diff for people: a summary line, then the changes grouped by table, breaking ones first. The
 * same change in many schemas is {@linkplain FoldedChange said once}. Lines end in {@code \n}.
 * Names and comments from a catalog are escaped, so they stay text.
 *
 * <p>The static methods give the whole report. For options, start with {@link #of}. Each option
 * returns a new report.
 *
 * <pre>{@code
 * String comment = DiffReport.of(diff).foldSafe().maxSize(65_536).markdown();
 * }</pre>
 */
public final class DiffReport {
  /** The least {@link #maxSize}, which holds any summary and the line about what was left out. */
  public static final int SMALLEST_SIZE = 300;

  private final Diff diff;
  private final @Nullable Audience audience;
  private final List<Table> tables;
  private final boolean foldSafe;
  private final boolean bodies;
  private final int maxSize;

  private DiffReport(
      Diff diff,
      @Nullable Audience audience,
      List<Table> tables,
      boolean foldSafe,
      boolean bodies,
      int maxSize) {
    this.diff = Objects.requireNonNull(diff, "diff");
    this.audience = audience;
    this.tables = tables;
    this.foldSafe = foldSafe;
    this.bodies = bodies;
    this.maxSize = maxSize;
  }

  /** The whole report, for both audiences. */
  public static DiffReport of(Diff diff) {
    return new DiffReport(diff, null, List.of(), false, true, Integer.MAX_VALUE);
  }

  /** With the labels, counts, order and reasons of one audience, or with null of both. */
  public DiffReport audience(@Nullable Audience audience) {
    return new DiffReport(diff, audience, tables, foldSafe, bodies, maxSize);
  }

  /**
   * Names the {@linkplain FoldedChange#stragglers schemas that lack} a change which many got.
   *
   * @param tables those of the later snapshot
   */
  public DiffReport stragglersAmong(Collection<Table> tables) {
    return new DiffReport(diff, audience, List.copyOf(tables), foldSafe, bodies, maxSize);
  }

  /** Text only counts the safe changes, and Markdown puts them in a collapsed section. */
  public DiffReport foldSafe() {
    return new DiffReport(diff, audience, tables, true, bodies, maxSize);
  }

  /** Quotes no line of a routine, a trigger or another object, whose body may hold a secret. */
  public DiffReport withoutBodies() {
    return new DiffReport(diff, audience, tables, foldSafe, false, maxSize);
  }

  /**
   * Keeps the report within this many characters, such as the 65,536 of a GitHub comment. It keeps
   * the worst changes, and its last line counts what it left out.
   *
   * @throws IllegalArgumentException if that is less than {@link #SMALLEST_SIZE}
   */
  public DiffReport maxSize(int characters) {
    if (characters < SMALLEST_SIZE) {
      throw new IllegalArgumentException(
          "A report needs at least " + SMALLEST_SIZE + " characters, not " + characters);
    }
    return new DiffReport(diff, audience, tables, foldSafe, bodies, characters);
  }

  /** This report as plain text. */
  public String text() {
    return render(TextReport::render);
  }

  /** Plain text, for a terminal or a log. */
  public static String text(Diff diff) {
    return of(diff).text();
  }

  /** This report as GitHub-flavoured Markdown. */
  public String markdown() {
    return render(MarkdownReport::render);
  }

  /** GitHub-flavoured Markdown, for a pull request. */
  public static String markdown(Diff diff) {
    return of(diff).markdown();
  }

  /** The line that opens this report. */
  public String summary() {
    return new Outline(diff, audience).summary();
  }

  /** The one line that opens each report, such as {@code 2 changes in 1 table: 1 risky, 1 safe}. */
  public static String summary(Diff diff) {
    return of(diff).summary();
  }

  private String render(Function<Selection, String> layout) {
    Selection whole = Selection.whole(new Outline(diff, audience), tables, foldSafe, bodies);
    return new SizeLimit(maxSize, layout).fit(whole);
  }

  @Override
  public String toString() {
    return text();
  }
}
