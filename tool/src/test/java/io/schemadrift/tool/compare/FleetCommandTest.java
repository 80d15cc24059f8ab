package io.schemadrift.tool.compare;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.schemadrift.json.SchemaJson;
import io.schemadrift.model.Column;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import io.schemadrift.tool.InProcessTool;
import io.schemadrift.tool.Sql;
import java.io.IOException;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FleetCommandTest extends InProcessTool {
  private String tenants(String database, String... columns) {
    StringJoiner ddl = new StringJoiner("; ");
    for (int i = 0; i < columns.length; i++) {
      ddl.add("create schema t%d; create table t%d.customers (%s)".formatted(i, i, columns[i]));
    }
    return h2(database, ddl.toString());
  }

  private String sqlite(String name, String columns) {
    Sql.run(
        "jdbc:sqlite:" + path(name),
        "create table customers (" + columns + "); create table log (a int)");
    return path(name);
  }

  private String avro(String name, String... fields) throws IOException {
    StringJoiner list = new StringJoiner(",");
    Stream.of(fields)
        .forEach(field -> list.add("{\"name\": \"" + field + "\", \"type\": \"long\"}"));
    return write(
        name + ".avsc",
        "{\"type\": \"record\", \"name\": \"%s\", \"fields\": [%s]}".formatted(name, list));
  }

  @Test
  void theExitCodeFollowsTheGateAndTheDiffersFlags() {
    String url = tenants("shop", "id int, phone text", "id int", "id int, phone text");

    assertThat(run("fleet", url, "--schemas", "t*").exits(1).out())
        .startsWith("2 are alike; t1 lacks customers.phone\n");
    assertThat(run("fleet", url, "--schemas", "t*", "--ignore-column", "*:phone").exits(0).out())
        .isEqualTo("All 3 are alike\n");
    assertThat(run("fleet", url, "--schemas", "t*", "--exclude", "t1.*").exits(0).out())
        .isEqualTo("Both are alike\n");
    assertThat(run("fleet", url, "--schemas", "t*", "--waive", "*:t1.*=leaving").exits(0).out())
        .contains("WAIVED    lacks customers.phone (leaving)");
    assertThat(
            run("fleet", url, "--schemas", "t*", "--reference", "t1", "--fail-on", "breaking")
                .exits(0)
                .out())
        .contains("t0 and t2 have an extra column customers.phone");
    assertThat(run("fleet", url, "--schemas", "t*", "--format", "markdown").exits(1).out())
        .contains("| lacks customers.phone | **breaking** |");
  }

  @Test
  void jsonNamesEveryMemberAndHasAGroupsChangesOnce() {
    String url = tenants("shop", "a int, b int", "a int", "a int", "a int, b int", "a int, b int");
    JsonNode json = run("fleet", url, "--schemas", "t*", "--format", "json").exits(1).json();

    assertThat(json.get("reference").asText()).isEqualTo("t0");
    assertThat(json.get("basis").asText()).isEqualTo("majority");
    assertThat(json.get("alike")).map(JsonNode::asText).containsExactly("t0", "t3", "t4");
    assertThat(json.at("/odd/0/members")).map(JsonNode::asText).containsExactly("t1", "t2");
    assertThat(json.at("/odd/0/changes"))
        .map(change -> change.get("change_type").asText())
        .containsExactly("column_removed");
  }

  @Test
  void databasesAndSnapshotFilesAreMembers() {
    String a = sqlite("a.db", "id int, phone text");
    String b = sqlite("b.db", "id int");
    run("snapshot", a, "-o", path("golden.json")).exits(0);
    variables.put("LIVE", "sqlite://" + b);

    assertThat(run("fleet", "LIVE", a, path("golden.json")).exits(1).out())
        .startsWith("2 are alike; LIVE lacks customers.phone\n");
    assertThat(run("fleet", b, a, "--reference", "a.db").exits(1).out())
        .contains(b + " lacks customers.phone");
    run("fleet", a, b, "--table", "log").exits(0);
    run("fleet", a, b, "--include", "log").exits(0);
    Sql.run("jdbc:sqlite:" + b, "drop table log");
    assertThat(
            run("fleet", a, b, "--table", "log").exits(1).out().lines().findFirst().orElseThrow())
        .endsWith(b + " lacks table log");
  }

  @Test
  void oneTableIsChosenFromSnapshotsWithoutSchemasToo() throws IOException {
    Table log =
        Table.builder(TableName.of("", "log"))
            .column(Column.of("id", DataType.parse("int")))
            .build();
    String a =
        write(
            "a.json",
            SchemaJson.write(
                Snapshot.of(log, log.toBuilder().name(TableName.of("", "x")).build())));
    String b =
        write(
            "b.json",
            SchemaJson.write(
                Snapshot.of(log, log.toBuilder().name(TableName.of("", "y")).build())));

    run("fleet", a, b).exits(1);
    run("fleet", a, b, "--table", "log").exits(0);
  }

  @Test
  void schemaFilesAreAlikeWhateverTheyAreCalled() throws IOException {
    String odd = avro("c", "id");

    assertThat(run("fleet", avro("a", "id", "phone"), odd, avro("b", "id", "phone")).exits(1).out())
        .startsWith("2 are alike; " + odd + " lacks phone\n");
    String database = sqlite("a.db", "id bigint not null");
    run("fleet", odd, database).failsWith("has 2 tables");
    run("fleet", odd, database, "--table", "customers").exits(0);
  }

  @Test
  void schemasOfSeveralDatabasesAreNamedWithoutTheirPasswords() {
    String east = "jdbc:h2:" + path("east") + ";USER=ann;PASSWORD=hunter2";
    String west = "jdbc:h2:" + path("west") + ";USER=ann;PASSWORD=hunter2";
    Sql.run(
        east,
        "create schema t1; create table t1.a (x int); create schema t2; create table t2.a (x int)");
    Sql.run(west, "create schema t1");

    for (String format : List.of("text", "markdown", "json")) {
      assertThat(
              run("fleet", east, west, "--schemas", "t*", "--format", format).exits(1).toString())
          .contains("/west/T1 has no tables")
          .doesNotContain("hunter2");
    }
    assertThat(run("fleet", east, west, "--reference", west).exits(1).toString())
        .doesNotContain("hunter2");
  }

  @Test
  void whatIsNoFleetIsAnError() {
    String url = tenants("shop", "a int", "a int");

    run("fleet", url).failsWith("two members or more", "--schemas");
    run("fleet", url, url).failsWith("SOURCE 2 is the same as SOURCE 1");
    run("fleet", url, "--schemas", "x*").failsWith("No schema matches x*. Nearest: t0");
    run("fleet", url, "--schemas", "t1").failsWith("but has only t1");
    run("fleet", url, "--schemas", "t*", "--reference", "t7").failsWith("t7 is no member");
    run("fleet", url, path("none.json")).failsWith("SOURCE 2: There is no file");
    assertThat(run("fleet", url, "--schemas", "t*", "--include", "custmers").exits(2).err())
        .contains("Nothing was compared");
    assertThat(
            run("fleet", url, "--schemas", "t*", "--include", "customers", "--include", "ordrs")
                .exits(2)
                .err())
        .contains("ordrs matches no table");
  }
}
