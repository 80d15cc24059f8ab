package io.schemadrift.tool.compare;

import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.tool.InProcessTool;
import io.schemadrift.tool.Sql;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A baseline file against which no run can pass. */
class UnfitBaselineTest extends InProcessTool {
  private static final String REMEDY = "If it is a baseline file, delete it or take it again";

  private String shop;

  @BeforeEach
  void createTheTables() {
    shop = "jdbc:sqlite:" + path("shop.db");
    Sql.run(shop, "create table customers (id int); create table orders (id int)");
  }

  private String snapshotOf(String table) {
    String file = path(table + ".json");
    run("snapshot", shop, "--include", table, "-o", file).exits(0);
    return file;
  }

  @ParameterizedTest
  @ValueSource(strings = {"ordrs", "customers"})
  void aBaselineOfAnotherScopeIsToBeReplaced(String table) {
    assertThat(run("diff", snapshotOf(table), snapshotOf("orders")).exits(2).err())
        .contains("BEFORE was taken with another scope, [" + table + "]", REMEDY);
  }

  @Test
  void anEmptyBaselineIsToBeReplaced() {
    String empty = snapshotOf("invoices");
    Sql.run(shop, "create table invoices (id int)");

    assertThat(run("check", shop, "--expect", empty, "--fail-on", "breaking").exits(2).err())
        .contains("--expect has no table in its scope", REMEDY);
  }

  @Test
  void aTypoInTheLaterScopeIsNotBlamedOnTheBaseline() {
    assertThat(run("diff", snapshotOf("orders"), snapshotOf("ordrs")).exits(2).err())
        .contains("[ordrs]")
        .doesNotContain(REMEDY);
  }
}
