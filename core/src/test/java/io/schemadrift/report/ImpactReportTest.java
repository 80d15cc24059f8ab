package io.schemadrift.report;

import static io.schemadrift.diff.Sketch.database;
import static io.schemadrift.diff.Sketch.table;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.schemadrift.consumers.Consumers;
import io.schemadrift.diff.ChangeSelector;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Differ;
import io.schemadrift.diff.Impact;
import io.schemadrift.json.ImpactJson;
import io.schemadrift.json.SchemaJson;
import io.schemadrift.model.Snapshot;
import io.schemadrift.text.Printable;
import java.io.IOException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;
import org.junit.jupiter.api.Test;

class ImpactReportTest {
  private final Snapshot before =
      database(table("public.customers #9", "id int #1", "full_name text #2", "fax text #3"));
  private final Snapshot after =
      database(table("public.customers #9", "id int #1", "name text #2", "a date #4", "b date #5"));
  private final Diff diff = Differ.standard().diff(before, after);
  private final Consumers marts =
      Consumers.builder(before)
          .add(
              new Model(
                  "marts.dim_customers",
                  "models/dim_customers.sql",
                  "public.customers",
                  "full_name"))
          .add(new Model("marts.fct_revenue", null, "marts.dim_customers", "full_name"))
          .build();

  @Test
  void eachConsumerStandsUnderWhatItReads() {
    assertThat(ImpactReport.of(diff, marts).text())
        .isEqualTo(
            """
            public.customers: column full_name renamed to name
              BREAKING  marts.dim_customers   models/dim_customers.sql:4
                BREAKING  marts.fct_revenue
            3 other changes touch nothing of yours
            """);
  }

  @Test
  void markdownHasAGraphAndATable() {
    assertThat(ImpactReport.of(diff, marts).markdown())
        .startsWith(
            """
            ```mermaid
            flowchart LR
              change0(["public.customers#58; column full_name renamed to name"])
              consumer0["marts.dim_customers"]:::breaking
              change0 -->|breaks| consumer0
              consumer1["marts.fct_revenue"]:::breaking
              consumer0 -->|breaks| consumer1
            """)
        .contains("| marts.fct_revenue | **breaking** | marts.dim_customers |  | ")
        .endsWith("\n**3 other changes touch nothing of yours**\n");
  }

  @Test
  void jsonPointsFromEachConsumerToItsChanges() throws IOException {
    JsonNode json = new ObjectMapper().readTree(ImpactJson.write(diff, marts));

    assertThat(json.get("consumers").findValuesAsText("name"))
        .containsExactly("marts.dim_customers", "marts.fct_revenue");
    assertThat(json.at("/consumers/0/effects/0/location").asText())
        .isEqualTo("models/dim_customers.sql:4");
    JsonNode effect = json.at("/consumers/1/effects/0");
    assertThat(effect.get("via").asText()).isEqualTo("marts.dim_customers");
    assertThat(effect.get("impact").asText()).isEqualTo("breaking");
    assertThat(json.get("changes").get(effect.get("change").asInt()).get("change_type").asText())
        .isEqualTo("column_renamed");
    assertThat(json.get("changes"))
        .isEqualTo(new ObjectMapper().readTree(SchemaJson.write(diff)).get("changes"));
  }

  @Test
  void guessesWaiversReasonsWarningsAndWhatIsNotUnderstoodAllShow() {
    Snapshot was = database(table("t", "id int", "customer_name text", "fax date", "qty int"));
    Snapshot is = database(table("t", "id int", "cust_name text", "qty bigint"));
    Diff waived =
        Differ.builder()
            .waive(ChangeSelector.of(ChangeType.COLUMN_REMOVED), "agreed")
            .renameColumn("t", "no", "such")
            .build()
            .diff(was, is);
    Consumers consumers =
        Consumers.builder(was)
            .reads("export", "t", "customer_name", "fax", "qty")
            .add(new Model("typo", "typo.sql", "elsewhere", "idd"))
            .build();
    ImpactReport report = ImpactReport.of(waived, consumers);

    assertThat(report.text())
        .matches(
            """
            app.t: column customer_name renamed to cust_name \\(a guess, \\d+% sure\\)
              BREAKING  export
            app.t: column qty changed type from int to bigint
              RISKY     export   \\w.*
            app.t: column fax removed \\(waived: agreed\\)
              WAIVED    export   \\w.*

            Not understood.*
              typo \\(typo.sql:4\\): there is no column idd

            Warnings
              .*such.*
            """);
    assertThat(report.markdown())
        .contains(
            "(a guess, ",
            "(waived: agreed)",
            "| export | waived |",
            "-.->|waived| consumer0",
            "| typo | typo.sql\\:4 | there is no column idd |",
            "### Warnings");
  }

  @Test
  void whatIsNotUnderstoodIsCountedUnderEachChangeAndNamedOnce() {
    Consumers.Builder typos =
        Consumers.builder(before)
            .reads("first", "customers", "idd")
            .reads("second", "customers", "idd");
    ImpactReport report = ImpactReport.of(diff, typos.build());

    assertThat(report.text())
        .containsOnlyOnce("first")
        .contains("fax removed\n  RISKY     2 consumers that are not understood (see below)\n")
        .doesNotContain("nothing of yours");
    assertThat(report.markdown())
        .containsOnlyOnce("first")
        .contains("| 2 consumers that are not understood (see below) | risky |")
        .doesNotContain("mermaid");
    assertThat(ImpactReport.of(diff, typos.reads("second", "customers", "fax").build()).text())
        .startsWith(
            """
            public.customers: column fax removed
              BREAKING  second
              RISKY     1 consumer that is not understood (see below)
            """);
  }

  @Test
  void aDiffThatTouchesNothingSaysSo() {
    Consumers ids = Consumers.builder(before).reads("ids", "customers", "id").build();

    assertThat(ImpactReport.of(diff, ids).text()).isEqualTo("4 changes touch nothing of yours\n");
    assertThat(ImpactReport.of(diff, ids).markdown()).doesNotContain("mermaid");
    assertThat(ImpactReport.of(Differ.standard().diff(before, before), ids).text())
        .isEqualTo("No changes\n");
  }

  @Test
  void namesStayText() {
    String name = "a\"]-->x|<b>*c*</b> _d_ `e`\n```\n%%{init}%% direction TB #35; \033[31m";
    ImpactReport report =
        ImpactReport.of(diff, Consumers.builder(before).reads(name, "customers", "fax").build());

    assertThat(report.text()).hasLineCount(3).doesNotContain("\033");
    String node =
        report
            .markdown()
            .lines()
            .filter(line -> line.startsWith("  consumer0["))
            .findAny()
            .orElseThrow();
    assertThat(node)
        .matches("  consumer0\\[\"([a-zA-Z0-9 ]|#\\d+;)++\"]:::breaking")
        .doesNotContain("direction TB");
    assertThat(
            Pattern.compile("#(\\d+);")
                .matcher(node)
                .replaceAll(
                    code ->
                        Matcher.quoteReplacement(
                            Character.toString(Integer.parseInt(code.group(1))))))
        .contains(Printable.line(name));
    var tables = List.of(TablesExtension.create());
    String html =
        HtmlRenderer.builder()
            .extensions(tables)
            .build()
            .render(Parser.builder().extensions(tables).build().parse(report.markdown()));
    assertThat(html)
        .containsOnlyOnce("<code")
        .contains("x|&lt;b&gt;*c*&lt;/b&gt; _d_ `e`")
        .doesNotContain("<b>", "<em>");
  }

  @Test
  void aLongChainTakesRoomInProportion() {
    Consumers chain = Model.chain(before, "public.customers", "fax", 2_000);
    ImpactReport report = ImpactReport.of(diff, chain);

    assertThat(report.text().lines()).hasSize(2_002).allMatch(line -> line.length() < 60);
    assertThat(report.text()).contains("BREAKING  m1999   via m1998\n");
    assertThat(report.markdown().lines().filter(line -> line.contains("-->"))).hasSize(200);
    assertThat(report.markdown())
        .contains("The graph is cut short", "| m1999 | **breaking** | m1998 |");
    assertThat(ImpactJson.write(diff, chain)).hasSizeLessThan(2_000 * 300);
  }

  @Test
  void consumersThatReadEachOtherAreEachShownOnce() {
    List<AffectedConsumer> cycle =
        List.of(
            AffectedConsumer.of("a", Impact.RISKY, "b", null, "one"),
            AffectedConsumer.of("b", Impact.RISKY, "a", null, "two"));

    assertThat(
            ImpactReport.ofStored(Diff.of(diff.changes().subList(0, 1), List.of()), change -> cycle)
                .text()
                .lines()
                .skip(1))
        .containsExactly("  RISKY     a   via b   one", "    RISKY     b   two");
  }
}
