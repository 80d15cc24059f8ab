package io.schemadrift.tool.compare;

import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.tool.InProcessTool;
import io.schemadrift.tool.Outcome;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

class ReportFilesTest extends InProcessTool {
  private static final String ORDERS = "create table orders (id int, note varchar(9)); ";
  private static final String OTHERS = "create table kept (id int); create table grown (id int";

  private String before;
  private String after;
  private Path xml;
  private Path markdown;

  @BeforeEach
  void oneTableLosesAColumnAndOneGainsOne() {
    before = h2("before", ORDERS + OTHERS + ")");
    after = h2("after", "create table orders (id int); " + OTHERS + ", more date)");
    xml = folder.resolve("new/folder/report.xml");
    markdown = folder.resolve("report.md");
  }

  private Outcome report(String... arguments) {
    return run(
        Stream.concat(
                Stream.of(arguments),
                Stream.of("--report", "junit=" + xml, "--report=markdown=" + markdown))
            .toArray(String[]::new));
  }

  /** Each test with how it ended, once the totals are found to agree with them. */
  private List<String> tests() throws Exception {
    Document document =
        DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(xml.toFile());
    Element suite = (Element) document.getElementsByTagName("testsuite").item(0);
    NodeList cases = suite.getElementsByTagName("testcase");
    assertThat(suite.getAttribute("tests")).isEqualTo("" + cases.getLength());
    assertThat(suite.getAttribute("failures")).isEqualTo("" + count(suite, "failure"));
    assertThat(suite.getAttribute("errors")).isEqualTo("" + count(suite, "error"));
    return IntStream.range(0, cases.getLength())
        .mapToObj(i -> (Element) cases.item(i))
        .map(
            test ->
                test.getAttribute("name")
                    + " fails".repeat(count(test, "failure"))
                    + " errs".repeat(count(test, "error")))
        .toList();
  }

  private static int count(Element element, String tag) {
    return element.getElementsByTagName(tag).getLength();
  }

  @Test
  void aDiffHasATestForEachTableAndFailsWhereItsGateDoes() throws Exception {
    assertThat(report("diff", before, after).exits(1)).isEqualTo(run("diff", before, after));
    assertThat(tests()).containsExactly("public.grown fails", "public.kept", "public.orders fails");
    assertThat(xml).content().contains("message=\"column note removed\"", "breaks readers");
    assertThat(markdown).hasContent(run("diff", before, after, "--format=markdown").out());

    report("check", after, "--expect", before, "--fail-on=breaking").exits(1);
    assertThat(tests()).containsExactly("public.grown", "public.kept", "public.orders fails");

    report("diff", before, after, "--fail-on=never").exits(0);
    assertThat(tests()).containsExactly("public.grown", "public.kept", "public.orders");
    assertThat(xml).content().contains("column note removed");

    report("diff", before, after, "--table=orders", "--waive=column_removed=agreed").exits(0);
    assertThat(tests()).containsExactly("public.orders");
  }

  @Test
  void everyOtherVerdictHasItsOwnTests() throws Exception {
    report("impact", before, after, "--using=orders:note", "--using=kept").exits(1);
    assertThat(tests()).hasSize(2).filteredOn(test -> test.endsWith("fails")).hasSize(1);

    report("fits", before, after, "--fail-on=breaking").exits(1);
    assertThat(tests()).containsExactly("public.grown", "public.kept", "public.orders fails");

    report("follow", before, after).exits(0);
    assertThat(tests()).containsExactly("public.orders");
    report("follow", before, after, "--allow=widen").exits(1);
    assertThat(tests()).containsExactly("public.orders fails");

    variables.put("A", before);
    variables.put("B", h2("twin", ORDERS + OTHERS + ")"));
    variables.put("C", after);
    report("fleet", "A", "B", "C").exits(1);
    assertThat(tests()).containsExactly("A", "B", "C fails");
    assertThat(markdown).content().contains("| Difference | Impact |");
  }

  @Test
  void contractsHaveATestForEachTable() throws Exception {
    run("contract", "init", before, "-o", path("old")).exits(0);
    run("contract", "init", after, "-o", path("next")).exits(0);
    report("check", after, "--expect", path("old")).exits(1);
    assertThat(tests()).containsExactly("public.grown", "public.kept", "public.orders fails");
    report("check", after, "--expect", path("old"), "--fail-on=never").exits(0);
    assertThat(tests()).containsExactly("public.grown", "public.kept", "public.orders");
    report(
            "contract",
            "diff",
            path("old"),
            path("next"),
            "--fail-on=breaking",
            "--audience=readers")
        .exits(1);
    assertThat(tests()).hasSize(3).filteredOn(test -> test.endsWith("orders fails")).hasSize(1);
    assertThat(markdown).content().contains("2 changes in 2 contracts");
  }

  @Test
  void aRefreshHasATestForEachMonitor() throws Exception {
    variables.put("SHOP", before);
    String file =
        write(
            "shop.yaml",
            "name: shop\nconnection: SHOP\nschemata: {enabled: true}\nobjects: {public.*: {metadata: true}}\n");
    report("schema", "refresh", "-c", file).exits(0);
    assertThat(tests()).containsExactly("schemadrift schema refresh");
    h2("before", "drop table kept");
    report("schema", "refresh", "-c", file).exits(1);
    assertThat(tests()).containsExactly("shop fails");
    variables.put("SHOP", "jdbc:h2:" + path("gone"));
    report("schema", "refresh", "-c", file).exits(2);
    assertThat(tests()).containsExactly("schemadrift schema refresh errs");
  }

  @Test
  void filesThatDisagreeFailThoughNothingChanged() throws Exception {
    Files.createDirectory(folder.resolve("sales"));
    write("sales/a.csv", "id,total\n1,2\n");
    write("sales/b.csv", "id\n1\n");
    report("diff", path("sales"), path("sales"), "--files-must-agree").exits(1);
    assertThat(tests()).containsExactly("sales fails");
    report("follow", path("sales"), after, "--files-must-agree").exits(1);
    assertThat(tests()).containsExactly("schemadrift follow fails");
    assertThat(markdown).content().contains("the files disagree");
  }

  @Test
  void anyNameGivesValidXml() throws Exception {
    String odd =
        h2(
            "odd",
            ORDERS + OTHERS + "); create table \"<a&\"\"]]>\1\n\uFFFF\uD83D\uDE00\" (id int)");
    report("diff", before, odd).exits(1);
    assertThat(tests()).anyMatch(test -> test.contains("]]>\\u0001\\n\\uffff\uD83D\uDE00"));
  }

  @Test
  void noErrorLeavesAnEarlierPassBehind() throws Exception {
    for (List<String> broken :
        List.of(
            List.of("diff", before, "jdbc:none:x?password=hunter22"),
            List.of("diff", before, before, "--include=nothing"),
            List.of("diff", before, before, "--driver-path", path("none.jar")),
            List.of("diff", before, before, "--fail-on=x?password=hunter22"),
            List.of("diff", before, before, "--report=html=x"),
            List.of("diff", before, before, "--report=junit=" + folder))) {
      report("diff", before, before).exits(0);
      report(broken.toArray(String[]::new)).exits(2);
      assertThat(tests()).as("%s", broken).containsExactly("schemadrift diff errs");
      assertThat(Files.readString(markdown) + Files.readString(xml)).doesNotContain("hunter22");
      assertThat(markdown).content().startsWith("**schemadrift diff came to no verdict**");
    }
  }

  @Test
  void aBadReportShowsBeforeAnySourceIsRead() throws Exception {
    String input = write("input.json", "{}");
    run("diff", "a.json", "b.json", "--report=junit").failsWith("junit=FILE or markdown=FILE");
    run("diff", "a.json", "b.json", "--report=html=x").failsWith("html", "markdown");
    run("diff", "a.json", "b.json", "--report=junit=" + input + "/x.xml")
        .failsWith("Cannot write the report", "is no folder");
    report("diff", "a.json", "b.json", "--report=markdown=" + xml).failsWith("twice");
    run("check", "a.json", "--expect=" + input, "--report=junit=" + input).failsWith("overwrite");
    run("check", input, "--no-such-flag", "--report=junit=" + input).exits(2);
    assertThat(Path.of(input)).hasContent("{}");
  }

  @Test
  void aScopeMayNameTheDatabaseThatAGoldenFileDoesNot() throws Exception {
    String mysql =
        """
        {"format_version": 1, "database": "shop", "engine": "mysql", "schemaless": true, "tables": [
          {"schema": "shop", "name": "orders", "columns": [{"name": "id", "type": "int"}]},
          {"schema": "shop", "name": "other", "columns": [{"name": "id", "type": "int"}]}]}
        """;
    String golden = path("golden.json");
    run("snapshot", write("shop.json", mysql), "--golden", "-o", golden).exits(0);
    report("check", path("shop.json"), "--expect", golden, "--include=shop.orders").exits(0);
    assertThat(tests()).containsExactly("shop.orders");
    write("shop.json", mysql.replace("int", "date"));
    report("diff", golden, path("shop.json"), "--include=shop.orders").exits(1);
    assertThat(tests()).containsExactly("shop.orders fails");
  }

  @Test
  void aGoldenFilePassesAgainstItsOwnDatabase() throws Exception {
    h2("before", "create table flyway_schema_history (id int); comment on table kept is 'a\r\nb'");
    run("snapshot", before, "--golden", "-o", path("golden.json")).exits(0);
    report("check", before, "--expect", path("golden.json"), "--compare-names").exits(0);
    assertThat(tests()).containsExactly("public.grown", "public.kept", "public.orders");
    run("diff", before, path("golden.json")).exits(0);
    run("diff", path("golden.json"), before, "--table=kept").exits(0);
    run("check", after, "--expect", path("golden.json")).exits(1);
  }
}
