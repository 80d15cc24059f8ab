package io.schemadrift.tool.load;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.schemadrift.tool.InProcessTool;
import io.schemadrift.tool.Outcome;
import io.schemadrift.tool.Sql;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class LoadCommandsTest extends InProcessTool {
  private String shop;
  private String replica;

  @BeforeEach
  void aShopWithoutAReplica() {
    shop = "jdbc:sqlite:" + path("shop.db");
    replica = "jdbc:duckdb:" + path("raw.duckdb");
    Sql.run(
        shop, "create table people (id integer primary key, full_name text not null, fax text)");
  }

  private Outcome command(String name, String... flags) {
    return run(
        Stream.concat(Stream.of(name, shop, replica, "--map-schema", "main=raw"), Stream.of(flags))
            .toArray(String[]::new));
  }

  private String avro(String name, String field) throws IOException {
    return write(name, "{\"type\": \"record\", \"name\": \"e\", \"fields\": [" + field + "]}");
  }

  @Test
  void followOnlyPrintsUntilItIsToldToApply() {
    assertThat(command("follow").exits(0).out()).contains("CREATE TABLE \"raw\".\"people\"");
    assertThat(folder.resolve("raw.duckdb")).doesNotExist();

    assertThat(command("follow", "--apply").exits(0).err()).isEqualTo("Applied 2 steps\n");

    assertThat(command("follow").exits(0).out()).isEqualTo("-- Nothing to do: every row fits.\n");
    assertThat(command("fits", "--include", "main.*").exits(0).out()).isEqualTo("every row fits\n");
  }

  @Test
  void fitsNamesEachProblemInEachFormat() {
    command("follow", "--apply").exits(0);
    Sql.run(replica, "alter table raw.raw.people add _etl_run int");
    Sql.run(shop, "alter table people drop fax");

    assertThat(command("fits", "--ignore-column", "*:_etl_*").exits(1).out())
        .isEqualTo("risky: raw.people: fax: the source lacks it, so new rows hold null there\n");
    command("fits", "--fail-on", "breaking").exits(0);

    Sql.run(shop, "create table \"a|b\" (id int)");
    assertThat(command("fits", "--format", "markdown").exits(1).out())
        .contains("|---|\n| raw.a\\|b |  | **breaking** | the target has no such table |\n");
    JsonNode json = command("fits", "--format", "json").exits(1).json();
    assertThat(json.get("fits").asBoolean()).isFalse();
    assertThat(json.get("problems").findValuesAsText("kind"))
        .containsExactly("missing_table", "null_filled", "null_filled");
  }

  @Test
  void theFlagThatARefusalProposesConfirmsTheRename() {
    command("follow", "--apply").exits(0);
    run("snapshot", shop, "-o", path("since.json")).exits(0);
    Sql.run(shop, "alter table people rename full_name to name");

    assertThat(command("follow", "--since", path("since.json"), "--apply").exits(1).out())
        .startsWith("-- REFUSED raw.people: cannot rename full_name to name: it is a guess")
        .contains(
            "--rename-column main.people:full_name=name", "renameColumn or neverRenameColumn");
    String flag = "--rename-column=main.people:full_name=name";
    command("follow", flag).failsWith("--rename-column needs --since");
    JsonNode plan =
        command("follow", "--since", path("since.json"), flag, "--format", "json").exits(0).json();
    assertThat(plan.get("steps").findValuesAsText("action")).containsExactly("rename");
    command("follow", "--since", path("since.json"), flag, "--allow", "add,widen").exits(1);
  }

  @Test
  void aScriptOrAFlagRenamesAColumnWhoseNameIsUsedAgain() throws IOException {
    command("follow", "--apply").exits(0);
    run("snapshot", shop, "-o", path("since.json")).exits(0);
    String sql = "alter table people rename fax to fax_old; alter table people add fax text";
    Sql.run(shop, sql);

    for (String flag :
        List.of(
            "--migrations=" + write("V2__fax.sql", sql), "--rename-column=people:fax=fax_old")) {
      assertThat(command("follow", "--since", path("since.json"), flag).exits(0).out())
          .containsSubsequence("rename fax to fax_old", "add the column fax\n");
    }
  }

  @Test
  void anIgnoredColumnOfNoTableGivesAWarning() {
    String warning = "--ignore-column: 'peple' matches no table of the load";
    assertThat(command("follow", "--ignore-column", "peple:fax").exits(0).err()).contains(warning);

    for (String table : List.of("people", "main.people", "raw.people", "*")) {
      Outcome plan = command("follow", "--ignore-column", table + ":fax").exits(0);
      assertThat(plan.err()).isEmpty();
      assertThat(plan.out()).doesNotContain("fax");
    }
    command("follow", "--apply").exits(0);
    assertThat(command("fits", "--ignore-column", "peple:fax").exits(0).err()).contains(warning);
  }

  @Test
  void aTimeZoneThatOneSideLacksIsRefusedWithBothSidesNamed() {
    String zoned = "jdbc:duckdb:" + path("zoned.duckdb");
    Sql.run(zoned, "create table visits (seen timestamptz)");
    Sql.run(replica, "create table visits (seen timestamp)");

    assertThat(run("follow", zoned, replica).exits(1).out())
        .containsSubsequence("the source's", "has a time zone and the target's", "has none");
    assertThat(run("follow", replica, zoned).exits(1).out())
        .containsSubsequence("the source's", "has no time zone and the target's", "has one");
  }

  @Test
  void aSchemaFileGoesIntoTheTableThatIsNamed() throws IOException {
    String first = avro("v1.avsc", "{\"name\": \"n\", \"type\": \"int\"}");
    String second =
        avro("v2.avsc", "{\"name\": \"count\", \"aliases\": [\"n\"], \"type\": \"long\"}");
    run("follow", first, replica, "--table", "lake.events", "--apply").exits(0);

    assertThat(run("follow", second, replica, "--table", "events", "--since", first).exits(0).out())
        .contains("lake.events: rename n to count", "widen count from INTEGER to BIGINT");
    run("fits", first, replica, "--table", "events").exits(0);
    run("fits", first, second).exits(0);
    run("fits", second, first).exits(1);
  }

  @Test
  void aSnapshotCanBePlannedForButNotWrittenTo() throws IOException {
    run("snapshot", shop, "-o", path("target.json")).exits(0);
    Sql.run(shop, "alter table people add \"a\n```\" text");

    assertThat(run("follow", shop, path("target.json"), "--format", "markdown").exits(0).out())
        .startsWith("````sql\nBEGIN;\n")
        .endsWith("COMMIT;\n````\n");
    run("follow", shop, path("target.json"), "--apply")
        .failsWith("TARGET", "only be applied to a database");
    run("follow", shop, avro("a.avsc", "")).failsWith("No dialect writes DDL for avro");
  }

  @Test
  void aMistakeIsAnError() {
    command("fits").failsWith("TARGET", "There is no database file");
    command("follow", "--allow", "drop")
        .failsWith("'drop' is not one of add, widen, relax, rename");
    command("follow", "--include", "nothing").failsWith("no table in its scope");
    command("follow", "--table", "peple").failsWith("SOURCE", "people");
  }

  @Test
  void aTargetCanBeReadInPart() {
    Sql.run(replica, "create schema other; create table other.far (id int)");
    command("follow", "--target-include", "raw.*", "--apply").exits(0);
    command("fits", "--target-include", "raw.*").exits(0);

    assertThat(command("fits", "--target-include", "other.*").exits(1).out())
        .contains("raw.people", "it lies outside what was read of the target");
    assertThat(command("follow", "--target-include", "other.*").exits(1).out())
        .contains("REFUSED raw.people")
        .doesNotContain("CREATE");
  }
}
