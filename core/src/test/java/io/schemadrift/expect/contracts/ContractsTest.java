package io.schemadrift.expect.contracts;

import static io.schemadrift.diff.Sketch.database;
import static io.schemadrift.diff.Sketch.table;
import static io.schemadrift.expect.SchemaAssertions.assertThatSchema;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.schemadrift.expect.ContractResult;
import io.schemadrift.expect.ContractResult.CheckedTable;
import io.schemadrift.expect.Contracts;
import io.schemadrift.expect.ExpectedSchema;
import io.schemadrift.expect.SchemaBreachException;
import io.schemadrift.expect.Violation;
import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ContractsTest {
  private static final Snapshot SHOP =
      database(
          table("sales.orders", "id int"),
          table("archive.orders", "id text"),
          table("sales.items", "sku text"));

  private static ExpectedSchema contract(String table, String field) {
    return ExpectedSchema.builder().table(table).field(field).build();
  }

  private static Contracts forTables(String... tables) {
    return Contracts.of(
        Arrays.stream(tables).map(name -> ExpectedSchema.builder().table(name).build()).toList(),
        List.of());
  }

  private static List<String> verdicts(ContractResult result) {
    return result.tables().stream()
        .map(
            table ->
                table.name().toString() + table.violations().stream().map(Violation::kind).toList())
        .toList();
  }

  @Test
  void oneRunReportsEveryViolationOfEveryTable() {
    Contracts contracts =
        Contracts.of(
            contract("SALES.Orders", "id"),
            contract("archive.orders", "id"),
            contract("items", "price"),
            contract("orders", "id"),
            contract("raw.items", "sku"));
    String message =
        """
        sales.items breaks its contract:
          - The required field [price] is not present
        orders breaks its contract:
          - Several tables are named orders: archive.orders, sales.orders. Name one of them exactly, with its schema
        raw.items breaks its contract:
          - There is no table raw.items. Another schema has one: sales.items
        3 of 5 tables break their contracts""";

    assertThat(verdicts(contracts.evaluate(SHOP)))
        .containsExactly(
            "sales.orders[]",
            "archive.orders[]",
            "sales.items[MISSING_FIELD]",
            "orders[AMBIGUOUS_TABLE]",
            "raw.items[MISSING_TABLE]");
    assertThatThrownBy(() -> contracts.enforce(SHOP))
        .hasMessage(message)
        .isInstanceOfSatisfying(
            SchemaBreachException.class, breach -> assertThat(breach.violations()).hasSize(3));
    assertThatThrownBy(() -> assertThatSchema(SHOP).meets(contracts))
        .isInstanceOf(AssertionError.class)
        .hasMessage(message);
    assertThatSchema(SHOP).meets(forTables("items", "sales.orders"));
  }

  @Test
  void aTableWithSeveralContractsIsReportedOnce() {
    ContractResult result =
        Contracts.of(contract("items", "a"), contract("sales.items", "a"), contract("ITEMS", "b"))
            .evaluate(SHOP);
    assertThat(verdicts(result)).containsExactly("sales.items[MISSING_FIELD, MISSING_FIELD]");
  }

  @Test
  void aMissingTableIsReportedOnceHoweverItIsSpelled() {
    assertThat(verdicts(forTables("gone", "sales.gone", "SALES.GONE", "raw.gone").evaluate(SHOP)))
        .containsExactly("sales.gone[MISSING_TABLE]", "raw.gone[MISSING_TABLE]");
  }

  @Test
  void aNameMayHoldDotsAndQuotes() {
    Table odd = table("s.a.\"b\"", "id int").build();
    Contracts contracts = Contracts.of(ExpectedSchema.builder().table("s", "a.\"b\"").build());
    assertThat(contracts.evaluate(Snapshot.of(odd)).passed()).isTrue();
    assertThat(contracts.scope().contains(odd.name())).isTrue();
    assertThat(contracts.scope().contains(SHOP.tables().get(0).name())).isFalse();
  }

  @Test
  void aScopeChoosesContractsAndSettlesAnAmbiguousName() {
    Contracts contracts = forTables("orders", "raw.events", "legacy", "gone");
    assertThat(verdicts(contracts.evaluate(SHOP, Scope.include("sales.*").exclude("sales.legacy"))))
        .containsExactly("sales.orders[]", "gone[MISSING_TABLE]");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> contracts.evaluate(SHOP, Scope.include("items")))
        .withMessageStartingWith("Nothing was checked");
  }

  @Test
  void aTableThatTheSnapshotLeftOutDoesNotPass() {
    assertThat(forTables("sales.items").evaluate(SHOP.restrict(Scope.include("orders"))).message())
        .contains("lies outside the snapshot's scope");
  }

  @Test
  void schemasAreMappedAllAtOnce() {
    Contracts mapped =
        forTables("dev.items", "sales.orders")
            .mapSchemas(Map.of("DEV", "sales", "sales", "archive"));
    assertThat(verdicts(mapped.evaluate(SHOP)))
        .containsExactly("sales.items[]", "archive.orders[]");
  }

  @Test
  void oneTableIsChosenAmongManyAndStandsInForTheOnlyOne() {
    Contracts many = forTables("dev.orders", "sales.items");
    assertThat(many.forTable("ITEMS")).isEqualTo(forTables("sales.items"));
    assertThat(many.forTable("sales.orders")).isEqualTo(forTables("sales.orders"));
    assertThat(forTables("orders").forTable("copy")).isEqualTo(forTables("copy"));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> many.forTable("item"))
        .withMessageStartingWith("No contract is for item. Nearest: ");
  }

  @Test
  void aContractWithoutATableIsForTheOnlyOne() {
    Contracts contracts = Contracts.of(ExpectedSchema.builder().field("sku").build());
    assertThat(contracts.evaluate(SHOP.restrict(Scope.include("items"))).tables())
        .singleElement()
        .matches(CheckedTable::passed);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> contracts.evaluate(SHOP))
        .withMessageContaining("names no table");
    assertThatIllegalArgumentException().isThrownBy(() -> Contracts.of().evaluate(SHOP));
  }

  @Test
  void aNameWithoutASchemaMeansTheNamesakeThatHasNoContractOfItsOwn() {
    assertThat(
            verdicts(
                Contracts.of(contract("orders", "total"), contract("ARCHIVE.orders", "id"))
                    .evaluate(SHOP)))
        .containsExactly("sales.orders[MISSING_FIELD]", "archive.orders[]");
    assertThat(verdicts(forTables("orders").evaluate(SHOP)))
        .containsExactly("orders[AMBIGUOUS_TABLE]");
  }
}
