package io.schemadrift.tool.contract;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.schemadrift.tool.InProcessTool;
import io.schemadrift.tool.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ContractCommandsTest extends InProcessTool {
  private String shop;
  private String contracts;

  @BeforeEach
  void writeContracts() {
    shop =
        h2(
            "shop",
            "create table orders (id int primary key, status enum('new', 'paid'), note varchar(20)); create table items (sku varchar(8) unique)");
    contracts = path("contracts");
    assertThat(run("contract", "init", shop, "-o", contracts).exits(0).err())
        .startsWith("Wrote 2 contracts to ");
  }

  @Test
  void oneRunChecksAFolder() {
    assertThat(run("check", shop, "--expect", contracts).exits(0).out())
        .isEqualTo("All 2 tables meet their contracts\n");
    h2(
        "shop",
        "drop table items; alter table orders alter column status enum('new', 'paid', 'lost')");
    assertThat(run("check", shop, "--expect", contracts).exits(1).out())
        .contains("There is no table public.items\n", "but also has [lost]")
        .endsWith("2 of 2 tables break their contracts\n");
    JsonNode json = run("check", shop, "--expect", contracts, "--format=json").exits(1).json();
    assertThat(json.get("tables").findValuesAsText("kind"))
        .containsExactly("missing_table", "wrong_type");
    run("check", shop, "--expect", contracts, "--fail-on=never").exits(0);
  }

  @Test
  void flagsChooseAmongTheContracts() {
    h2("shop", "drop table items");
    run("check", shop, "--expect", contracts, "--exclude=items").exits(0);
    run("check", shop, "--expect", contracts, "--include=public.o*").exits(0);
    run("check", shop, "--expect", contracts, "--table=orders").exits(0);
    run("check", shop, "--expect", contracts, "--table=items").exits(1);
    run("check", shop, "--expect", contracts, "--table=ordrs")
        .failsWith("No contract is for ordrs");
    run("check", shop, "--expect", contracts, "--include=other.*").failsWith("Nothing was checked");
  }

  @Test
  void aDevelopersSchemaIsPointedOutAndCanBeMapped() throws IOException {
    String mine =
        write(
            "mine.json",
            "{\"format_version\": 2, \"table\": \"ann.orders\", \"fields\": [\"id\"]}");
    assertThat(run("check", shop, "--expect", mine).exits(1).out())
        .contains("Another schema has one: public.orders");
    assertThat(run("check", shop, "--expect", mine, "--map-schema=ann=public").exits(0).err())
        .isEmpty();
    assertThat(run("check", shop, "--expect", mine).err()).contains("--map-schema");
    run("check", shop, "--expect", mine, "--map-schema=ann=").exits(0);
    assertThat(run("check", shop, "--expect", mine, "--map-schema=bob=public").exits(1).err())
        .contains("moves no contract");
  }

  @Test
  void initKeepsAnEditedFileUnlessItIsForced() throws IOException {
    String edit = "{\"format_version\": 1, \"fields\": [\"id\"]}";
    String edited = write("contracts/public.orders.json", edit);
    run("contract", "init", shop, "-o", contracts).failsWith("public.orders.json", "--force");
    assertThat(Path.of(edited)).hasContent(edit);
    run("contract", "init", shop, "-o", contracts, "--force").exits(0);
    assertThat(Files.readString(Path.of(edited))).contains("\"labels\": [\"new\", \"paid\"]");
    run("contract", "init", shop, "-o", path("none"), "--include=nothing").exits(2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          sqlite | create table "a/b" (id integer primary key, untyped, odd "my type", "x.y" text unique)
          duckdb | create table t (e enum('a','b')[], s struct(a int, "b c" map(text, date)), u union(n int, t text), f int[3])
          """)
  void whatInitWritesPassesTheCheck(String engine, String ddl) {
    String url = "jdbc:" + engine + ":" + path("embedded.db");
    Sql.run(url, ddl);
    run("contract", "init", url, "-o", path("own")).exits(0);
    run("check", url, "--expect", path("own")).exits(0);
  }

  @Test
  void aContractFromASampleTakesTheNextFileWhateverItIsCalled() throws IOException {
    String row = "{\"id\": 1, \"total\": 5, \"day\": \"2024-01-02\", \"later\": null%s}\n";
    String first =
        write("monday.jsonl", row.formatted(", \"tag\": \"a\"").repeat(19) + row.formatted(""));
    run("contract", "init", first, "-o", path("events")).exits(0);
    String next =
        write(
            "tuesday.jsonl",
            "{\"id\": null, \"total\": 2.5, \"day\": \"2024-01-03T10:00:00\", \"later\": [1]}\n");
    run("check", next, "--expect", path("events")).exits(0);
    run("check", write("odd.csv", "id,day,later\n1,soon,\n"), "--expect", path("events")).exits(1);
  }

  @Test
  void diffSaysWhomANewVersionBreaks() {
    assertThat(run("contract", "diff", contracts, contracts).exits(0).out())
        .isEqualTo("No changes\n");
    h2("shop", "alter table orders drop note; alter table items alter column sku varchar(9)");
    String next = path("next");
    run("contract", "init", shop, "-o", next).exits(0);

    assertThat(run("contract", "diff", contracts, next).exits(1).out())
        .isEqualTo(
            """
            2 changes in 2 contracts: 1 breaking, 1 risky

            public.orders
              BREAKING  field note removed
                        breaks readers: it is no longer sure to be there

            public.items
              RISKY     field sku changed type from CHARACTER VARYING(8) to CHARACTER VARYING(9)
                        may break readers: it may hold values that it could not before
            """);
    run("contract", "diff", contracts, next, "--fail-on=breaking", "--table=items").exits(0);
    run("contract", "diff", contracts, next, "--fail-on=risky", "--exclude=orders").exits(1);
    run("contract", "diff", contracts, next, "--fail-on=risky", "--audience=writers").exits(0);
    assertThat(
            run("contract", "diff", next, contracts, "--format=json").json().findValues("impact"))
        .map(impact -> impact.get("writers").asText())
        .containsExactly("breaking", "risky");
    assertThat(
            run("contract", "diff", contracts, next, "--format=markdown", "--fail-on=never")
                .exits(0)
                .out())
        .contains("**\n\n    public.orders\n      BREAKING");
    run("contract", "diff", contracts, path("absent")).failsWith("absent", "no such file");
  }

  @Test
  void aLoneFileIsForTheTableThatItIsNamedAfter() throws IOException {
    String schema =
        "{\"type\": \"object\", \"properties\": {\"id\": {\"type\": \"integer\"}}, \"required\": [\"id\"]}";
    String orders = write("Orders.schema.json", schema);
    assertThat(run("check", shop, "--expect", orders).exits(0).out()).contains("public.orders");
    run("check", shop, "--expect", orders, "--table=items").exits(1);
    run("check", shop, "--expect", write("public.items.json", schema)).exits(1);
    run("check", shop, "--expect", write("order.json", schema)).failsWith("--table");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          varchar(20)   | "exact_type": "varchar(20)"                        | 0
          char(3)       | "exact_type": "CHARACTER(3)"                       | 0
          varchar(20)[] | "exact_type": "character varying(20)[]"            | 0
          varchar(20)   | "max_length": 20                                   | 0
          varchar(20)   | "type": "string", "max_length": 2, "labels": ["x"] | 0
          enum('y')     | "type": "string", "max_length": 2, "labels": ["x"] | 1
          int           | "exact_type": "varchar(20)"                        | 1
          int           | "max_length": 20                                   | 1
          """)
  void duckDbIsNotAskedForTheLengthThatItForgets(String type, String demand, int exitCode)
      throws IOException {
    Files.createDirectory(Path.of(path("own")));
    String url = "jdbc:duckdb:" + path("lengths.db");
    Sql.run(url, "create table t (a " + type + ")");
    String file =
        write(
            "own/t.json",
            "{\"format_version\": 2, \"fields\": [{\"name\": \"a\", " + demand + "}]}");
    run("check", url, "--expect", file).exits(exitCode);
    run("check", url, "--expect", path("own")).exits(exitCode);
  }
}
