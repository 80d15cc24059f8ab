package io.schemadrift.examples;

import static io.schemadrift.expect.ExpectedField.forbidden;
import static io.schemadrift.expect.ExpectedField.required;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.schemadrift.diff.Impact;
import io.schemadrift.expect.ContractJson;
import io.schemadrift.expect.Contracts;
import io.schemadrift.expect.DriftGate;
import io.schemadrift.expect.ExpectedSchema;
import io.schemadrift.expect.FieldType;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

/** The manual shows each failure of a contract or a gate as it really prints. */
class ExpectationMessagesTest {
  private static final String PAGE = "reference/contracts.md";

  private static Snapshot shop;

  @BeforeAll
  static void migrate() throws SQLException {
    try (ShopDatabase database = new ShopDatabase()) {
      shop = database.migrateTo("latest");
    }
  }

  private static void shows(String mark, String... lines) throws IOException {
    assertThat(String.join("\n", lines).stripTrailing() + "\n").isEqualTo(Manual.block(PAGE, mark));
  }

  private static String failure(Executable check) {
    return assertThrows(Throwable.class, check).getMessage();
  }

  private static String anomaly(ExpectedSchema.Builder contract) {
    Table table =
        Table.builder(shop.table("orders").name())
            .columns(shop.table("orders").columns().subList(0, 3))
            .constraint(shop.table("orders").primaryKey().orElseThrow())
            .build();
    return contract.build().evaluate(table).orElseThrow().message();
  }

  @Test
  void ofThePipelineExample() throws Exception {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    PipelineGate.run(new PrintStream(out, true, UTF_8));
    List<String> parts = List.of(out.toString(UTF_8).replace("\r\n", "\n").split("\n\n", -1));
    assertThat(parts).hasSize(4);
    shows("ExpectationMessagesTest#anomaly", parts.get(1));
    shows("ExpectationMessagesTest#enforce", parts.get(2));
    shows("ExpectationMessagesTest#gate", parts.get(3));
  }

  @Test
  void ofAnomalies() throws IOException {
    Table unread = shop.table("orders").toBuilder().unknownColumns().build();
    assertThat(Files.readString(Path.of("../../docs", PAGE)))
        .contains(
            ExpectedSchema.builder().field("id").build().evaluate(unread).orElseThrow().message(),
            anomaly(ExpectedSchema.builder().field("status")),
            anomaly(ExpectedSchema.builder().field("a").field("b").field("c")),
            anomaly(ExpectedSchema.builder().field("id").allowOtherFields(false)),
            anomaly(ExpectedSchema.builder().field("total", FieldType.STRING)),
            anomaly(ExpectedSchema.builder().field(forbidden("total"))),
            anomaly(ExpectedSchema.builder().field(required("total").nullable(true))),
            anomaly(ExpectedSchema.builder().field("total").field("id").requireOrder(true)),
            anomaly(ExpectedSchema.builder().primaryKey("customer_id")));
  }

  @Test
  void ofAGateThatCannotTell() throws IOException {
    DriftGate gate = DriftGate.failOn(Impact.BREAKING);
    shows(
        "ExpectationMessagesTest#typo",
        failure(() -> gate.using("orders", "totl").enforce(shop, shop)));
  }

  @Test
  void theFileOfManyContractsIsRead(@TempDir Path folder) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("shop.json"), Manual.block(PAGE, "ExpectationMessagesTest#many"));
    assertThat(Contracts.read(file).list())
        .map(contract -> contract.table().orElseThrow())
        .containsExactly("sales.orders", "customers");
  }

  @Test
  void ofContractFiles() throws IOException {
    String file = Files.readString(Path.of("src/test/resources/contracts/orders.json"));
    shows(
        "ExpectationMessagesTest#errors",
        failure(() -> ContractJson.read(file.replace("nullable", "nulable"))),
        failure(() -> ContractJson.read(file.replace("integral", "bigint"))),
        failure(() -> ContractJson.read(file.replace("numeric", "numerc"))));
  }
}
