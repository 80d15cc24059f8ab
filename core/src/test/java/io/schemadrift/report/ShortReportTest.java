package io.schemadrift.report;

import static io.schemadrift.diff.Sketch.column;
import static io.schemadrift.diff.Sketch.diff;
import static io.schemadrift.diff.Sketch.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.schemadrift.diff.Audience;
import io.schemadrift.diff.Change;
import io.schemadrift.diff.Diff;
import io.schemadrift.model.Table;
import io.schemadrift.model.Warning;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;
import org.junit.jupiter.api.Test;

class ShortReportTest {
  private static Diff mixed(int breaking, int risky, int safe, int warnings) {
    List<Change> changes = new ArrayList<>();
    for (int i = 0; i < safe; i++) {
      changes.addAll(diff(table("t" + i), table("t" + i, "new|😀 int")).changes());
    }
    for (int i = 0; i < risky; i++) {
      changes.addAll(diff(table("t" + i, "qty int"), table("t" + i, "qty bigint")).changes());
    }
    for (int i = 0; i < breaking; i++) {
      changes.addAll(diff(table("t" + i, "<old> int"), table("t" + i)).changes());
    }
    return Diff.of(
        changes,
        IntStream.range(0, warnings).mapToObj(i -> Warning.of("odd", "beware of " + i)).toList());
  }

  private static Diff with(Diff diff, Diff more) {
    List<Change> changes = new ArrayList<>(more.changes());
    changes.addAll(diff.changes());
    return Diff.of(changes, diff.warnings());
  }

  private static Diff longViewDiff() {
    return diff(view("a"), view("b"));
  }

  private static Table.Builder view(String column) {
    String lines = (("`" + column + "`, ").repeat(80) + "\n").repeat(2_000);
    return table("v").kind(Table.Kind.VIEW).viewDefinition("select " + lines + "1 from t");
  }

  private static String html(String markdown) {
    List<org.commonmark.Extension> tables = List.of(TablesExtension.create());
    return HtmlRenderer.builder()
        .extensions(tables)
        .build()
        .render(Parser.builder().extensions(tables).build().parse(markdown));
  }

  private static long count(String text, String part) {
    return Pattern.compile(Pattern.quote(part)).matcher(text).results().count();
  }

  private static long leftOut(String report, String what) {
    return Pattern.compile("Left out to fit:.* (\\d+) " + what)
        .matcher(report)
        .results()
        .mapToLong(found -> Long.parseLong(found.group(1)))
        .sum();
  }

  @Test
  void textOnlyCountsFoldedSafeChanges() {
    assertThat(DiffReport.of(mixed(1, 0, 2, 0)).foldSafe().text())
        .isEqualTo(
            """
            3 changes in 2 tables: 1 breaking, 2 safe

            app.t0
              BREAKING  column <old> removed
                        breaks readers and writers: statements that name it fail

            2 safe changes not listed
            """);
  }

  @Test
  void markdownCollapsesThem() {
    assertThat(html(DiffReport.of(mixed(1, 0, 2, 1)).foldSafe().markdown()))
        .containsSubsequence(
            "removed",
            "</table>\n<details>\n<summary>2 safe changes</summary>\n<h3>app.t0</h3>",
            "<td>column new|😀 added: int</td>",
            "</table>\n</details>\n<h3>Warnings</h3>");
  }

  @Test
  void aReportThatFitsIsWhole() {
    Diff diff = with(mixed(3, 3, 3, 3), longViewDiff());
    String whole = DiffReport.markdown(diff);
    assertThat(DiffReport.of(diff).maxSize(whole.length()).markdown()).isEqualTo(whole);
    assertThat(DiffReport.of(diff).maxSize(whole.length() - 1).markdown())
        .hasSizeLessThan(whole.length());
  }

  @Test
  void aPullRequestsCommentKeepsTheWorst() {
    Diff diff = mixed(300, 300, 300, 0);
    String comment = DiffReport.of(diff).maxSize(65_536).markdown();
    assertThat(comment)
        .hasSizeBetween(65_000, 65_536)
        .startsWith("**900 changes in 300 tables: 300 breaking, 300 risky, 300 safe**")
        .containsPattern("\n\n\\*\\*Left out to fit: \\d+ risky, 300 safe\\*\\*\n$");
    assertThat(count(comment, "removed")).isEqualTo(300);
  }

  @Test
  void oneHugeChangeIsShortenedAndCrowdsNothingOut() {
    Diff hugeDefault =
        diff(
            table("big"),
            table("big")
                .column(column("a text").defaultValue("'" + "😀".repeat(99_999) + "'").build()));
    Diff diff = with(with(mixed(1, 0, 1, 0), hugeDefault), longViewDiff());
    assertThat(DiffReport.of(diff).maxSize(1_200).markdown())
        .hasSizeLessThanOrEqualTo(1_200)
        .contains("query of the view changed", "removed", "😀... |", "new\\|😀 added")
        .endsWith("**Left out to fit: 1 line diff**\n");
    assertThat(DiffReport.of(diff).maxSize(5_000).markdown())
        .contains("```diff")
        .doesNotContain("Left out");
  }

  @Test
  void manyWarningsCrowdNoChangeOut() {
    String report = DiffReport.of(mixed(2, 2, 2, 5_000)).maxSize(2_000).text();
    assertThat(report).containsPattern("\nLeft out to fit: \\d+ warnings\n$").contains("of 10 ");
  }

  @Test
  void everythingIsShownOrCountedWithinAnySize() {
    Random random = new Random(17);
    Diff view = longViewDiff();
    for (int run = 0; run < 150; run++) {
      int[] sizes = random.ints(4, 0, 12).toArray();
      int size = DiffReport.SMALLEST_SIZE + random.nextInt(6_000);
      Diff diff = mixed(sizes[0], sizes[1], sizes[2], sizes[3]);
      DiffReport report = DiffReport.of(run % 10 == 0 ? with(diff, view) : diff).maxSize(size);
      String markdown = (run % 3 == 0 ? report.foldSafe() : report).markdown();
      String html = html(markdown);
      assertThat(List.of(markdown, report.text(), report.foldSafe().text()))
          .allSatisfy(text -> assertThat(text).hasSizeLessThanOrEqualTo(size));
      for (String text : List.of(html, report.text())) {
        assertThat(count(text, " removed") + leftOut(text, "breaking")).isEqualTo(sizes[0]);
        assertThat(count(text, "column qty") + count(text, "query of") + leftOut(text, "risky"))
            .isEqualTo(sizes[1] + (run % 10 == 0 ? 1 : 0));
        assertThat(count(text, " added") + leftOut(text, "safe")).isEqualTo(sizes[2]);
        assertThat(count(text, "beware") + leftOut(text, "warning")).isEqualTo(sizes[3]);
        assertThat(leftOut(text, "breaking") * count(text, "column qty")).isZero();
        assertThat(leftOut(text, "risky") * count(text, " added")).isZero();
      }
      assertThat(count(html, "<details>")).isEqualTo(count(html, "</details>"));
      assertThat(count(html, "<table>")).isEqualTo(count(markdown, "| Change |"));
      assertThat(count(html, "<p><strong>Left out")).isEqualTo(count(markdown, "Left out"));
    }
  }

  @Test
  void theSmallestSizeHoldsAnySummary() {
    DiffReport report = DiffReport.of(mixed(100, 100, 100, 100)).audience(Audience.READERS);
    assertThat(report.foldSafe().maxSize(DiffReport.SMALLEST_SIZE).text())
        .hasSizeLessThanOrEqualTo(DiffReport.SMALLEST_SIZE)
        .contains("(for readers)", "100 safe changes not listed", "Left out to fit");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> report.maxSize(299))
        .withMessage("A report needs at least 300 characters, not 299");
  }
}
