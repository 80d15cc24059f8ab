package io.schemadrift.tool.compare;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.schemadrift.tool.InProcessTool;
import io.schemadrift.tool.Outcome;
import io.schemadrift.tool.Sql;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ImpactCommandTest extends InProcessTool {
  private String shop;

  @BeforeEach
  void takeASnapshot() {
    shop = "jdbc:sqlite:" + path("shop.db");
    Sql.run(
        shop,
        "create table customers (id int, full_name text, fax text); create table orders (id int, total int)");
    snapshot();
  }

  private void snapshot() {
    run("snapshot", shop, "-o", path("before.json")).exits(0);
  }

  private Outcome impact(String... flags) {
    return run(
        Stream.concat(Stream.of("impact", path("before.json"), shop), Stream.of(flags))
            .toArray(String[]::new));
  }

  private static List<String> consumers(Outcome outcome) {
    List<String> found = new ArrayList<>();
    for (JsonNode consumer : outcome.json().get("consumers")) {
      found.add(consumer.get("impact").asText() + " " + consumer.get("name").asText());
    }
    return found;
  }

  @Test
  void viewsAlwaysCountAndAQueryBreaksThroughThem() throws IOException {
    Sql.run(shop, "create view names as select id, full_name from customers");
    snapshot();
    Sql.run(
        shop,
        "drop view names; drop table customers; create table customers (id int); create view names as select id, full_name from customers");
    String query = write("mail.sql", "select id\nfrom names");

    assertThat(impact().exits(1).out())
        .contains("main.customers: column full_name removed\n  BREAKING  main.names\n");
    assertThat(impact("--sql", query).exits(1).out())
        .containsPattern("  BREAKING  main.names\n    BREAKING  \\S*mail");
    assertThat(impact("--format", "markdown").exits(1).out())
        .startsWith("```mermaid\n")
        .contains("[\"main.names\"]");
  }

  @Test
  void theExitCodeFollowsTheImpactOnTheConsumers() throws IOException {
    Sql.run(shop, "alter table customers drop fax");
    String star = write("star.sql", "select * from customers");

    assertThat(impact("--using", "customers:id, full_name").exits(0).out())
        .isEqualTo("1 change touches nothing of yours\n");
    assertThat(
            consumers(
                impact("--using", "orders", "--using", "customers:id,\"fax\"", "--format=json")
                    .exits(1)))
        .containsExactly("breaking customers:id,\"fax\"");
    assertThat(impact("--sql", star).exits(1).out()).contains("  RISKY  ");
    impact("--sql", star, "--fail-on", "breaking").exits(0);
    impact("--using", "customers", "--fail-on", "never").exits(0);
    assertThat(impact("--using", "customers", "--waive", "*=agreed").exits(0).out())
        .contains("(waived: agreed)");

    assertThat(
            impact("--using", "orders", "--include", "main.orders", "--include", "main.typo")
                .exits(2)
                .err())
        .contains("main.typo");
  }

  @Test
  void aDroppedViewCountsOnceSomethingUsesIt() {
    Sql.run(shop, "create view names as select id, full_name from customers");
    snapshot();
    Sql.run(shop, "drop view names");

    impact().exits(0);
    assertThat(impact("--using", "main.names").exits(1).out())
        .contains("BREAKING  reader of main.names");
  }

  @Test
  void aViewWhoseOwnSqlIsNotResolvedIsNoTypo() {
    Sql.run(shop, "create view totals as select total from orders");
    run("snapshot", shop, "--exclude", "orders", "-o", path("before.json")).exits(0);
    Sql.run(shop, "drop view totals");

    assertThat(impact("--using", "main.totals").exits(1).out())
        .contains("BREAKING  reader of main.totals");
  }

  @Test
  void withoutAnyConsumerNothingIsAffected() {
    Sql.run(shop, "alter table customers drop fax");

    assertThat(impact().exits(0).err())
        .contains("No consumer was given", "--sql, --dbt or --using");
    assertThat(impact("--include", "main.customers", "--include", "main.typo").exits(2).err())
        .contains("main.typo");
  }

  @Test
  void aMistypedListIsAnError() {
    Sql.run(shop, "alter table customers drop fax");

    impact("--using", "custmers:fax").failsWith("--using custmers:fax", "no table custmers");
    impact("--using", "customers:fx", "--fail-on", "breaking").failsWith("no column fx");
  }

  @Test
  void aNewNameIsRefusedUntilTheBaselineHasIt() {
    Sql.run(shop, "alter table customers rename fax to telefax");

    impact("--using", "customers:telefax")
        .failsWith("in BEFORE, main.customers has no column telefax", "replace BEFORE");
    snapshot();
    impact("--using", "customers:telefax").exits(0);
  }

  @Test
  void aSafeChangeCanBreakAQuery() throws IOException {
    Sql.run(shop, "alter table customers add total int");
    String query = write("q.sql", "select total from orders o join customers c on c.id = o.id");

    assertThat(impact("--sql", query, "--fail-on", "breaking").exits(1).out())
        .contains("BREAKING", "q.sql:1", "ambiguous");
  }

  @Test
  void sqlThatIsNotUnderstoodIsListedOnceAndIsAtRisk() throws IOException {
    Sql.run(shop, "alter table customers drop fax; alter table customers add born date");
    String query = write("bad.sql", "select id\nfrom customers where ) (");

    assertThat(impact("--sql", query).exits(1).out())
        .contains("RISKY")
        .containsOnlyOnce("Not understood");
    assertThat(impact("--sql", query, "--format", "json").json().get("unresolved"))
        .singleElement()
        .matches(one -> one.get("location").asText().endsWith("bad.sql:2"));
  }

  @Test
  void theSqlMayRunOnAReplicaOfAnotherEngine() throws IOException {
    Sql.run(shop, "alter table customers drop fax");
    String query =
        write("replica.sql", "select `fax` from raw.customers; select fax from customers");
    String file =
        write(
            "shop.yaml",
            "consumers: {sql: replica.sql, map_schemas: {main: raw}, default_schema: raw, dialect: mysql}");

    assertThat(
            consumers(
                impact(
                    "--sql",
                    query,
                    "--map-sql-schema",
                    "main=raw",
                    "--default-schema",
                    "raw",
                    "--dialect",
                    "mysql",
                    "--format=json")))
        .hasSize(2)
        .allMatch(one -> one.startsWith("breaking"));
    assertThat(consumers(impact("-c", file, "--format=json")))
        .hasSize(2)
        .allMatch(one -> one.startsWith("breaking"));
  }

  @Test
  void schemaFilesAreJudgedWhateverTheyAreCalled() throws IOException {
    String record =
        "{\"type\": \"record\", \"name\": \"%s\", \"fields\": [{\"name\": \"id\", \"type\": \"int\"}%s]}";
    String first =
        write(
            "first.avsc", record.formatted("first", ", {\"name\": \"fax\", \"type\": \"string\"}"));
    String second = write("second.avsc", record.formatted("second", ""));

    assertThat(run("impact", first, second, "--using", "first:fax").exits(1).out())
        .contains("BREAKING  first:fax");
  }

  @Test
  void migrationsMakeARenameCertain() throws IOException {
    String rename = "alter table customers rename column full_name to label";
    Sql.run(shop, rename);
    String script = write("V2__label.sql", rename + ";");

    assertThat(impact("--using", "customers:full_name", "--migrations", script).exits(1).out())
        .startsWith("main.customers: column full_name renamed to label\n");
    assertThat(
            run("diff", path("before.json"), shop, "--no-guess-renames", "--migrations", script)
                .exits(1)
                .out())
        .contains("column full_name renamed to label");
    assertThat(run("diff", path("before.json"), shop, "--no-guess-renames").out())
        .doesNotContain("column full_name renamed");
  }

  @Test
  void aDbtModelIsNamed() throws IOException {
    Sql.run(shop, "alter table customers drop fax");
    String manifest =
        write(
            "manifest.json",
            """
            {"metadata": {"dbt_schema_version": "https://schemas.getdbt.com/dbt/manifest/v12.json", "adapter_type": "sqlite"},
             "sources": {}, "exposures": {},
             "nodes": {"model.shop.faxes": {
               "unique_id": "model.shop.faxes", "resource_type": "model", "name": "faxes", "alias": "faxes", "schema": "marts",
               "package_name": "shop", "language": "sql", "original_file_path": "models/faxes.sql", "config": {"materialized": "table"},
               "raw_code": "select fax from main.customers", "compiled_code": "select fax from main.customers",
               "depends_on": {"nodes": []}}}}""");

    assertThat(impact("--dbt", manifest).exits(1).out())
        .contains("  BREAKING  marts.faxes   models/faxes.sql:1\n");
  }

  @Test
  void badFlagsAndFilesSayWhatIsWrong() throws IOException {
    impact("--using", "customers:").failsWith("--using takes TABLE[:COLUMNS]");
    impact("--map-sql-schema", "main").failsWith("--map-sql-schema takes SCHEMA=IN_SQL");
    impact("--sql", path("nowhere")).failsWith("nowhere");
    impact("--migrations", path("nowhere")).failsWith("nowhere");
    impact("--dbt", write("manifest.json", "{")).failsWith("manifest.json");
  }
}
