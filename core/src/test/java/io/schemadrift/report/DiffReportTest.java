package io.schemadrift.report;

import static io.schemadrift.diff.Sketch.database;
import static io.schemadrift.diff.Sketch.diff;
import static io.schemadrift.diff.Sketch.snapshot;
import static io.schemadrift.diff.Sketch.table;
import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.diff.Audience;
import io.schemadrift.diff.Change;
import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Differ;
import io.schemadrift.model.Column;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import java.util.List;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DiffReportTest {
  private static final Diff DIFF =
      Differ.standard()
          .diff(
              database(
                  table("customers", "id int"),
                  table("orders", "note text", "qty int", "paid_at date")),
              snapshot(
                      table("customers", "id int", "city text")
                          .trait(Table.Trait.NOT_SELECTABLE, true),
                      table("orders", "qty bigint", "paid_at date!"))
                  .schema("marts")
                  .build());

  @Test
  void textIsGroupedByTableWithBreakingChangesFirst() {
    assertThat(DiffReport.text(DIFF))
        .isEqualTo(
            """
            5 changes in 2 tables: 2 breaking, 1 risky, 2 safe; 1 warning

            app.orders
              BREAKING  column note removed
                        breaks readers and writers: statements that name it fail
              BREAKING  column paid_at became required
                        breaks writers: null is now refused
              RISKY     column qty changed type from int to bigint
                        may break readers: new values may not fit the old type

            schema marts
              SAFE      schema added

            app.customers
              SAFE      column city added: text

            Warnings
              app.customers: the account can no longer select from it (access_lost)
            """);
  }

  @Test
  void markdownHasOneTableForEachGroup() {
    assertThat(DiffReport.markdown(DIFF))
        .startsWith(
            """
            **5 changes in 2 tables: 2 breaking, 1 risky, 2 safe; 1 warning**

            ### app.orders

            | Change | Readers | Writers |
            |---|---|---|
            | column note removed | **breaking**: statements that name it fail | **breaking**: statements that name it fail |
            | column paid_at became required | safe | **breaking**: null is now refused |
            """)
        .endsWith("- **access_lost** app.customers: the account can no longer select from it\n");
  }

  @Test
  void anEmptyDiffSaysWhetherAnythingWasCompared() {
    assertThat(DiffReport.text(diff(table("t"), table("t")))).isEqualTo("No changes\n");
    assertThat(DiffReport.summary(Differ.standard().diff(database(), database())))
        .isEqualTo("Nothing was compared; 1 warning");
  }

  private static Diff addColumn(String name) {
    Table.Builder table = Table.builder(TableName.of("app", name)).columns(List.of());
    Table before = table.build();
    return Differ.standard()
        .diff(before, table.column(Column.of(name, DataType.parse("int"))).build());
  }

  @Test
  void aNameCannotSteerATerminal() {
    String name = "a" + (char) 0x1b + "[2J\r\n" + (char) 0x202e + "größe";
    assertThat(DiffReport.text(addColumn(name)))
        .contains("column a\\u001b[2J\\r\\n\\u202egröße added");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a|b",
        "a\\|b",
        "<script>x</script>",
        "[x](y)",
        "![x](y)",
        "*x* __y__ _z_",
        "`x`",
        "&amp;",
        "x #",
        "a\\",
        "http://x"
      })
  void aNameStaysTextInMarkdown(String name) {
    String html = html(DiffReport.markdown(addColumn(name)));
    String shown = name.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    assertThat(html)
        .contains("<h3>app." + shown + "</h3>", "<td>column " + shown + " added: int</td>");
  }

  @Test
  void aNameMentionsNobody() {
    assertThat(html(DiffReport.markdown(addColumn("@team@all"))))
        .contains("column <code>@team@all</code> added");
    assertThat(html(DiffReport.markdown(addColumn("`@team`"))))
        .contains("column `<code>@team</code>` added");
  }

  @Test
  void aGuessWithoutEvidenceEndsAtItsConfidence() {
    Change guess = addColumn("c").changes().get(0).toBuilder().confidence(0.9).build();
    assertThat(DiffReport.text(Diff.of(List.of(guess), List.of()))).contains("a guess, 90% sure\n");
  }

  private static String html(String markdown) {
    var extensions = List.of(TablesExtension.create());
    return HtmlRenderer.builder()
        .extensions(extensions)
        .build()
        .render(Parser.builder().extensions(extensions).build().parse(markdown));
  }

  @Test
  void labelsCountsOrderAndReasonsFollowTheAudience() {
    Diff diff = diff(table("t", "a date", "b int"), table("t", "a date!", "b bigint"));
    assertThat(DiffReport.of(diff).audience(Audience.READERS).text())
        .isEqualTo(
            """
            2 changes in 1 table: 1 risky, 1 safe (for readers)

            app.t
              RISKY     column b changed type from int to bigint
                        may break readers: %s
              SAFE      column a became required
            """,
            diff.changes().get(1).reasonFor(Audience.READERS));
    assertThat(DiffReport.of(diff).audience(Audience.WRITERS).markdown())
        .isEqualTo(
            """
            **2 changes in 1 table: 1 breaking, 1 safe (for writers)**

            ### app.t

            | Change | Writers |
            |---|---|
            | column a became required | **breaking**: null is now refused |
            | column b changed type from int to bigint | safe |
            """);
    assertThat(DiffReport.of(DIFF).audience(Audience.READERS).text())
        .contains("breaks readers: ")
        .doesNotContain("writers");
  }
}
