package io.schemadrift.tool.compare;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.schemadrift.diff.Change;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.Diff;
import io.schemadrift.json.SchemaJson;
import io.schemadrift.report.DiffReport;
import io.schemadrift.tool.Client;
import io.schemadrift.tool.InProcessTool;
import io.schemadrift.tool.Outcome;
import io.schemadrift.tool.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.avro.SchemaBuilder;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SchemaParser;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ComparisonTest extends InProcessTool {
  private String shop;
  private String before;

  @BeforeEach
  void takeASnapshot() {
    shop =
        h2(
            "shop",
            "create table orders (id int not null, price numeric(8,2), note varchar(20)); create table items (sku varchar(8))");
    before = path("before.json");
    run("snapshot", shop, "-o", before).exits(0);
  }

  @Test
  void anUnchangedDatabaseHasNoDrift() throws IOException {
    assertThat(run("diff", before, shop)).isEqualTo(new Outcome(0, "No changes\n", ""));
    assertThat(run("snapshot", shop).exits(0).out()).isEqualTo(Files.readString(Path.of(before)));
    variables.put("SHOP", shop);
    run("check", "SHOP", "--expect", before).exits(0);
  }

  @Test
  void reportsInEachFormat() {
    h2("shop", "alter table orders drop column note");
    Diff diff = SchemaJson.readDiff(run("diff", before, shop, "--format", "JSON").exits(1).out());
    assertThat(diff.changes()).extracting(Change::type).containsExactly(ChangeType.COLUMN_REMOVED);
    assertThat(run("diff", before, shop).out()).isEqualTo(DiffReport.text(diff));
    assertThat(run("check", shop, "--expect", before, "--format=markdown").exits(1).out())
        .isEqualTo(DiffReport.markdown(diff));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      alter table orders add x int                 | --fail-on=any                          | 1
      alter table orders add x int                 | --fail-on=risky                        | 0
      alter table orders alter id bigint not null  | --fail-on=risky                        | 1
      alter table orders alter id bigint not null  | --fail-on=risky --audience=writers     | 0
      alter table orders alter id bigint not null  | --fail-on=breaking                     | 0
      alter table orders add x int not null        | --fail-on=breaking --audience=readers  | 0
      alter table orders add x int not null        | --fail-on=breaking --audience=writers  | 1
      drop table items                             | --fail-on=never                        | 0
      drop table items                             | --exclude=items                        | 0
      drop table items                             | --include=public.o*                    | 0
      drop table items                             | --table=orders                         | 0
      drop table items                             | --waive=*:items=retired                | 0
      drop table items                             | --waive=table_dropped:orders=retired   | 1
      alter table orders drop note                 | --waive=column_dropped:orders:note=a=b | 0
      alter table orders drop note                 | --ignore-column=*:no*                  | 0
      alter table orders drop note                 | --ignore-type=column_removed           | 0
      alter table orders drop note                 | --fail-on=risky --audience=readers --override-impact=*:orders=readers:safe:unused | 0
      """)
  void theOptionsDecideWhatFails(String ddl, String options, int exitCode) {
    h2("shop", ddl);
    run(diffWith(options)).exits(exitCode);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      alter table orders rename column price to unit_price | --fail-on=any                                 | column_renamed
      alter table orders rename column price to unit_price | --no-guess-renames                            | column_removed column_added
      alter table orders rename column price to unit_price | --rename-threshold=1                          | column_removed column_added
      alter table orders rename column price to unit_price | --never-rename-column=orders:price=unit_price | column_removed column_added
      alter table orders drop note; alter table orders add z varchar(20) | --no-guess-renames --rename-column=orders:note=z | column_renamed
      alter table items rename to goods                    | --no-guess-renames --rename-table=items=goods | table_renamed
      alter table items rename to item                     | --never-rename-table=items=item               | table_created table_dropped
      """)
  void renamesCanBeDeclaredAndRuledOut(String ddl, String options, String types) {
    h2("shop", ddl);
    JsonNode changes = run(diffWith(options + " --format=json")).exits(1).json().get("changes");
    assertThat(Client.each(changes, "change_type")).containsExactlyInAnyOrder(types.split(" "));
  }

  private String[] diffWith(String options) {
    return Stream.concat(Stream.of("diff", before, shop), Arrays.stream(options.split(" ")))
        .toArray(String[]::new);
  }

  @Test
  void takesTheDiffersOptionsFromAMonitorFile() throws IOException {
    String copy =
        h2(
            "copy",
            "create schema prod; create table prod.orders (id int not null, price numeric(8,2), remark varchar(20), etl int)");
    String config =
        write(
            "m.yaml",
            """
        diff:
          map_schemas: {public: prod}
          separate_databases: true
          guess_renames: false
          rename_columns:
            - {table: orders, from: note, to: remark}
          ignore_columns: {column: etl}
          waivers:
            - {type: column_renamed, reason: agreed}
            - {table: items, reason: retired}
        """);
    assertThat(run("diff", before, copy, "-c", config).exits(0).out())
        .contains("note renamed to remark", "2 waived")
        .doesNotContain("etl");
  }

  @Test
  void aNameWithACommaIsGivenInQuotes() {
    h2("shop", "create table \"a,b\" (x int)");
    run("diff", before, shop).exits(1);
    run(diffWith("--exclude=\"a,b\"")).exits(0);
  }

  @Test
  void anImpactIsOverriddenInAMonitorFile() throws IOException {
    h2("shop", "alter table orders add x int");
    String config =
        write(
            "m.yaml",
            "diff: {override_impacts: {table: orders, audience: readers, impact: breaking, reason: selects all}}");
    assertThat(run("diff", before, shop, "--fail-on=breaking", "-c", config).exits(1).out())
        .contains("selects all");
  }

  @Test
  void aComparisonOfNothingIsAnError() {
    assertThat(run(diffWith("--include=pubic.* --fail-on=never")).exits(2).err())
        .contains("Nothing was compared");
    assertThat(run("diff", h2("empty", "select 1"), shop, "--fail-on=breaking").exits(2).err())
        .contains("BEFORE has no table");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      --format=xml                | 'xml' is not one of text, markdown, json
      --fail-on=sometimes         | any, risky, breaking, never
      --includ=x                  | Possible solutions: --include
      --include=public.           | names no table
      --exclude=items,orders      | 'items,orders' has a comma
      --include=!items            | cannot be negated
      --rebuilt-table=a,b         | has a comma
      --waive=*:a,b=why           | --waive: 'a,b' has a comma
      --ignore-column=a,b:c       | --ignore-column: 'a,b' has a comma
      --rename-column=a=b         | --rename-column takes TABLE:OLD=NEW
      --waive=colum_added=why     | Did you mean column_added?
      --timeout=soon              | no positive duration
      --driver-path=no-such-place | no-such-place does not exist
      --table=order               | Nearest
      --separate-databases --assume-same-tables | choose one
      """)
  void aBadOptionIsNamed(String options, String message) {
    run(diffWith(options)).failsWith(message);
  }

  @Test
  void aMissingCommandIsAnErrorAndHelpIsNot() {
    run().failsWith("A command is missing", "snapshot");
    run("schema").failsWith("refresh");
    run("diff", before).failsWith("AFTER");
    assertThat(run("schema", "refresh", "--help").exits(0).out()).contains("--wait");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "jdbc:h2:%s",
        "jdbc:h2:file:%s/deeper;MODE=MySQL;",
        "jdbc:sqlite:%s",
        "jdbc:sqlite:file:%s?cache=shared",
        "sqlite://%s",
        "jdbc:duckdb:%s",
        "duckdb://%s",
        "%s"
      })
  void aMistypedPathCreatesNothing(String form) {
    run("snapshot", form.formatted(path("typo"))).failsWith("typo");
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("before.json", "shop.mv.db");
  }

  @Test
  void aSnapshotNeverReplacesItsSourceOrADatabase() {
    String file = path("my shop.db");
    Sql.run("jdbc:sqlite:" + file, "create table t (a int)");
    run("snapshot", "sqlite://" + file, "-o", file).failsWith("Choose another file");
    run("snapshot", before, "-o", before).failsWith("Choose another file");
    run("diff", file, "sqlite://" + file.replace(" ", "%20") + "?_timeout=5000").exits(0);
  }

  @Test
  void credentialsComeFromTheEnvironment() {
    String url = "jdbc:h2:" + path("locked");
    Sql.run(url + ";USER=ann;PASSWORD=right-pw", "create table t (a int)");
    variables.putAll(Map.of("SCHEMADRIFT_USER", "ann", "SCHEMADRIFT_PASSWORD", "right-pw"));
    run("snapshot", url).exits(0);
    Outcome refused = run("snapshot", url + ";PASSWORD=wrong-pw", "--stack-trace").exits(2);
    assertThat(refused.err())
        .contains("Wrong user name or password", "    at ")
        .doesNotContain("-pw");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "postgres://ann:hunter%402@127.0.0.1:port/db",
        "postgresql://ann:hunter@2/x#y@127.0.0.1:port/db",
        "jdbc:postgresql://127.0.0.1:port/db?password=hunter%402",
        "mysql://ann:hunter2@127.0.0.1:port/db",
        "snowflake://ann:hunter2@account/db",
        "jdbc:nothing:a;PWD=hunter2",
        "host=x password=hunter2",
        "jdbc:h2:nowhere;PASSWORD=hunter2"
      })
  void aPasswordIsNeverPrinted(String source) {
    variables.put("DB", source);
    for (Outcome outcome :
        List.of(
            run("snapshot", source, "--stack-trace"),
            run("snapshot", "DB", "--stack-trace"),
            run("snapshot", before, source),
            run(source))) {
      assertThat(outcome.exits(2).err()).startsWith("error: ").doesNotContain("hunter");
    }
  }

  @Test
  void catalogTextCannotSteerATerminal() {
    h2("shop", "create table \"a\033[2J\u009bb\" (x int)");
    for (String format : List.of("text", "markdown", "json")) {
      assertThat(run(diffWith("--format=" + format)).exits(1).out())
          .contains("2J")
          .doesNotContain("\033", "\u009b");
    }
    assertThat(run("snapshot", shop).out()).contains("2J").doesNotContain("\033", "\u009b");
    assertThat(run("diff", shop, shop, "--table=a").exits(2).err())
        .contains("2J")
        .doesNotContain("\033", "\u009b");
  }

  @Test
  void holdsATableToAContract() throws IOException {
    String contract =
        write(
            "contract.json",
            """
        {"format_version": 1, "fields": ["id", {"name": "price", "type": "fractional"}]}
        """);
    run("check", shop, "--expect", contract).failsWith("2 tables", "--table");
    assertThat(run("check", shop, "--expect", contract, "--table", "orders").exits(0).out())
        .isEqualTo("public.orders meets its contract\n");
    h2("shop", "alter table orders drop price");
    assertThat(
            run("check", shop, "--expect", contract, "--include=orders", "--format=json")
                .exits(1)
                .json()
                .at("/violations/0/field")
                .asText())
        .isEqualTo("price");
    assertThat(
            run(
                    "check",
                    shop,
                    "--expect",
                    contract,
                    "--table=orders",
                    "--fail-on=never",
                    "--format=markdown")
                .exits(0)
                .out())
        .startsWith("**1 violation**\n\n    public.orders");
    run(
            "check",
            shop,
            "--table=orders",
            "--expect",
            write("empty.json", "{\"format_version\": 1, \"fields\": []}"))
        .exits(2);
    run(
            "check",
            shop,
            "--expect",
            write("typo.json", "{\"format_version\": 1, \"fields\": [{\"nme\": \"a\"}]}"))
        .failsWith("typo.json", "fields", "nme");
  }

  @Test
  void comparesTheFieldsOfSchemaFilesWhateverTheirNames() throws IOException {
    String first =
        write(
            "v1.avsc",
            SchemaBuilder.record("Order").fields().requiredInt("id").endRecord().toString());
    String second =
        write(
            "second.txt",
            SchemaBuilder.record("OrderV2").fields().requiredLong("id").endRecord().toString());
    Outcome outcome = run("diff", first, second, "--format=json").exits(1);
    assertThat(Client.each(outcome.json().get("changes"), "change_type"))
        .containsExactly("column_type_changed");

    run("snapshot", first, "-o", path("saved.json")).exits(0);
    assertThat(run("check", second, "--expect", path("saved.json")).exits(1).out())
        .contains("column id changed type");
    run("diff", first, shop).failsWith("AFTER has 2 tables", "--table");
    assertThat(run("diff", first, shop, "--include=public.orders").exits(1).out())
        .contains("column price added");
    run("diff", first, write("broken.avsc", "{\"type\": \"record\", \"fields\": ["))
        .failsWith("AFTER", "broken.avsc");
  }

  @Test
  void trustsFieldIdsOnlyWhenTold() throws IOException {
    String first =
        write(
            "a.json",
            SchemaParser.toJson(
                new Schema(Types.NestedField.required(1, "revenue", Types.LongType.get()))));
    String second =
        write(
            "b.json",
            SchemaParser.toJson(
                new Schema(Types.NestedField.required(1, "cost", Types.LongType.get()))));
    assertThat(run("diff", first, second).exits(1).out()).contains("revenue removed");
    assertThat(run("diff", first, second, "--assume-same-tables").exits(1).out())
        .contains("revenue renamed to cost");
  }

  @Test
  void aSparkSchemaMeetsTheTableOfItsName() throws IOException {
    String schema =
        write(
            "items.json",
            """
        {"fields":[{"metadata":{},"name":"sku","nullable":true,"type":"varchar(8)"}],"type":"struct"}
        """);
    run("check", shop, "--expect", schema).exits(0);
    h2("shop", "alter table items add size int");
    assertThat(run("check", shop, "--expect", schema).exits(1).out()).contains("size added");
  }

  @ParameterizedTest
  @ValueSource(strings = {"text", "markdown"})
  void theReportAgreesWithTheExitCodeForEachAudience(String format) {
    h2("shop", "alter table orders add x int not null");
    String options = "--fail-on=breaking --format=" + format + " --audience=";
    assertThat(run(diffWith(options + "readers")).exits(0).out())
        .contains("1 safe (for readers)")
        .doesNotContainIgnoringCase("break");
    assertThat(run(diffWith(options + "writers")).exits(1).out())
        .contains("1 breaking (for writers)");
  }

  @Test
  void aWaivedColumnTakesItsKeysAndChecksAlong() {
    h2("shop", "alter table orders add unique (note); alter table orders add check (note <> '')");
    run("snapshot", shop, "-o", before).exits(0);
    h2("shop", "alter table orders drop note");
    assertThat(run(diffWith("--waive=column_removed:orders:note=unused")).exits(0).out())
        .contains("3 waived");
  }

  @Test
  void aMappingOfNoSchemaIsNamedAndHidesNoBreak() {
    h2("shop", "alter table orders drop note");
    assertThat(run(diffWith("--map-schema=stagin=public --fail-on=breaking")).exits(1).out())
        .contains("note removed", "has no schema stagin");
  }

  @Test
  void aViewThatWasAlwaysBrokenIsAnErrorUntilItIsLeftOut() {
    h2("shop", "create force view report as select * from gone");
    assertThat(run("snapshot", shop, "-o", before).exits(0).err())
        .contains("public.report: its columns could not be read");
    assertThat(run("diff", before, shop).exits(2).err()).contains("Cannot tell", "public.report");
    run(diffWith("--exclude=report")).exits(0);
  }

  @Test
  void aFlagThatAContractIgnoresIsNamed() throws IOException {
    String contract = write("contract.json", "{\"format_version\": 1, \"fields\": [\"gone\"]}");
    Outcome outcome =
        run(
            "check",
            shop,
            "--expect",
            contract,
            "--table=orders",
            "--waive=*:orders:gone=ok",
            "--ignore-case",
            "--audience=readers");
    assertThat(outcome.exits(1).err().lines())
        .allMatch(line -> line.endsWith("not to a contract"))
        .map(line -> line.split(" ", 3)[1])
        .containsExactly("--waive", "--ignore-case", "--audience");
    assertThat(run("check", shop, "--expect", contract, "--table=orders").err()).isEmpty();
  }
}
