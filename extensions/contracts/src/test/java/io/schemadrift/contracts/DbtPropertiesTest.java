package io.schemadrift.contracts;

import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.expect.Contracts;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DbtPropertiesTest extends ReaderCase {
  private Contracts sourceColumn(String properties) {
    return read(
        "sources: [{name: s, tables: [{name: t, columns: [{name: c, " + properties + "}]}]}]");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "tests: [not_null]",
        "data_tests: [unique, NOT_NULL]",
        "data_tests: [dbt.not_null]",
        "data_tests: [{not_null: }]",
        "data_tests: [{not_null: {config: {severity: error, error_if: '> 0', where: null}}}]",
        "data_tests: [{name: has_c, test_name: not_null}]",
        "constraints: [{type: not_null}]"
      })
  void eachSpellingOfNotNullCounts(String properties) {
    assertThat(fields(sourceColumn(properties))).containsExactly("c not null");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{not_null: {where: c > 1}}",
        "{not_null: {config: {where: c > 1}}}",
        "{not_null: {config: {severity: WARN}}}",
        "{not_null: {severity: \"{{ var('level', 'warn') }}\"}}",
        "{not_null: {config: {error_if: '>10'}}}",
        "{test_name: not_null, config: {enabled: false}}",
        "{dbt_utils.not_null_proportion: {at_least: 0.9}}"
      })
  void aTestThatAllowsNullsAsksForNothing(String test) {
    assertThat(fields(sourceColumn("data_tests: [" + test + "]"))).containsExactly("c");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          STRING                 | c String
          character varying      | c String
          varchar(20)            | c varchar(20)
          NUMBER                 | c Fractional or Integral
          NUMBER(38,0)           | c NUMBER(38,0)
          bignumeric             | c Fractional
          INT64                  | c INT64
          TIMESTAMPNTZ(9)        | c timestamp_ntz(9)
          super                  | c Json
          varbyte                | c Binary
          USER-DEFINED           | c
          mood                   | c mood
          _int4                  | c Array, c.element int4 (optional)
          struct<a int64,b bool> | c Struct, c.a int64, c.b Boolean
          """)
  void aTypeAsksForWhatItSpellsOut(String type, String expected) {
    assertThat(String.join(", ", fields(sourceColumn("data_type: '" + type + "'"))))
        .isEqualTo(expected);
  }

  @Test
  void nestedColumnsAreFoundThroughArraysButNotInDocuments() {
    Contracts contracts =
        read(
            """
            models:
              - name: events
                columns:
                  - {name: items.sku, data_type: string}
                  - {name: items, data_type: array}
                  - {name: device.os, data_type: string}
                  - {name: payload, data_type: json}
                  - {name: payload.user}
            """);

    assertThat(fields(contracts))
        .containsExactly(
            "items Array",
            "payload Json",
            "items.element (optional)",
            "items.element.sku String",
            "device.os String");
    assertThat(contracts.skipped()).containsExactly("fields inside documents");
  }

  @Test
  void namesAreWhatWasTypedWithoutQuotes() {
    assertThat(
            words(
                read(
                    """
                    sources:
                      - name: shop
                        tables:
                          - name: orders
                            identifier: '"Order"'
                            columns:
                              - name: no
                              - name: 010
                              - name: '`group`'
                              - {name: sum(a), quote: true}
                              - {name: "(a||'-'||b)", tests: [not_null]}
                          - {name: events, identifier: events_*}
                          - {name: files, meta: {external_location: a.csv}}
                    """)))
        .containsExactly("shop.Order [no, 010, group, sum(a)]");
  }

  @Test
  void aViewHasNoConstraints() {
    Contracts contracts =
        read(
            """
            models:
              - name: v
                config: {materialized: view, contract: {enforced: true}}
                columns:
                  - {name: id, data_type: int, constraints: [{type: not_null}, {type: primary_key}]}
            """);

    assertThat(words(contracts)).containsExactly("v [id int], no other fields");
    assertThat(contracts.skipped()).containsExactly("constraints of views");
  }

  @Test
  void templatesAreFilledInOrNamedInTheNote() {
    Path file =
        write(
            "schema.yml",
            """
            sources:
              - name: a
                schema: "{{ env_var('STAGE') | lower }}_{{var ('layer', 'raw')}}"
                tables: [{name: t}]
              - name: b
                schema: "{{ target.schema }}"
                tables:
                  - {name: u, columns: [{name: c, data_type: "{{ dbt.type_int() }}"}]}
                  - {name: v, identifier: "{{ env_var('DBT_ENV_SECRET_X') }}"}
                  - {name: w, identifier: "{% if a %}x{% endif %}"}
            """);

    Contracts contracts =
        ContractReader.withEnvironment(Map.of("STAGE", "PROD", "DBT_ENV_SECRET_X", "hush"))
            .dbtProperties(file);

    assertThat(words(contracts)).containsExactly("prod_raw.t []", "u [c]");
    assertThat(contracts.skipped())
        .containsExactly(
            "the type {{ dbt.type_int() }}",
            "the table {{ env_var('DBT_ENV_SECRET_X') }}",
            "the table {% if a %}x{% endif %}");
  }

  @Test
  void aModelsOwnSqlOverridesItsProject() {
    write(
        "dbt_project.yml",
        "name: p\nmodel-paths: [dbt/models]\nmodels: {p: {steps: {materialized: ephemeral}}}");
    write("dbt/models/steps/a.sql", "{# {{ config(materialized='table') }} #} select 1");
    write(
        "dbt/models/steps/b.sql",
        """
        {{
          config(post_hook="grant {{ f(this) }} alias='no'", materialized = "table",
                 alias=var('b_name', 'c'), contract={"enforced": true})
        }}
        """);
    write("dbt/models/steps/schema.yml", "models: [{name: a}, {name: b, columns: [{name: id}]}]");

    assertThat(words(Contracts.read(folder))).containsExactly("c [id], no other fields");
  }

  @Test
  void aVersionTakesOnlyTheColumnsThatItIncludes() {
    assertThat(
            words(
                read(
                    """
                    models:
                      - name: m
                        constraints: [{type: primary_key, columns: [A]}]
                        columns: [{name: a}, {name: b, data_type: int}, {name: c}]
                        versions:
                          - {v: 1.5, columns: [{include: [a, b]}, {name: b, data_type: bigint}]}
                          - {v: 2, constraints: [{type: unique, columns: [b, c]}]}
                    """)))
        .containsExactly(
            "m_v1_5 [a, b bigint], primary key [a]", "m_v2 [a, b int, c], unique keys [[b, c]]");
  }

  @Test
  void whatIsNotReadIsNamedOnce() {
    Contracts contracts =
        read(
            """
            version: 2
            exposures: [{name: board}]
            sources:
              - name: s
                freshness: {warn_after: {count: 1, period: day}}
                tables:
                  - name: t
                    description: "{{ doc('t') }}"
                    columns:
                      - {name: a, datatype: int, tests: [unique]}
                      - {name: b, tests: [unique]}
            """);

    assertThat(contracts.skipped())
        .containsExactly("exposures", "freshness", "datatype", "tests other than not_null");
  }

  @Test
  void aSlipIsRefusedWithItsLine() {
    String model = "version: 2\nmodels:\n  - name: m\n    columns:\n";
    assertRefused("a.yml", model + "      - data_type: int", ", line 5: \"name\" is missing");
    assertRefused(
        "b.yml",
        model + "      id: int",
        ", line 5: \"columns\" should be a list, but is a mapping");
    assertRefused(
        "c.yml",
        model + "      - name: a\n        constraints: [{type: notnull}]",
        ", line 6: \"type\" should be not_null, primary_key");
    assertRefused(
        "d.yml",
        model + "      - name: a\n        tests:\n          - not_null:\n            where: a",
        ", line 7: a test should have one key");
    assertRefused(
        "e.yml", model + "      - name: {{ var('a') }}", ", line 5: a key must be a single value");
  }
}
