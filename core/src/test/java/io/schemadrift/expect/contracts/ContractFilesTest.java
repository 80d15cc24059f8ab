package io.schemadrift.expect.contracts;

import static io.schemadrift.diff.Sketch.database;
import static io.schemadrift.diff.Sketch.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.schemadrift.expect.ContractJson;
import io.schemadrift.expect.Contracts;
import io.schemadrift.json.SchemaJson;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.source.SnapshotException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ContractFilesTest {
  private static final String UNNAMED = "{\"format_version\": 1, \"fields\": [\"id\"]}";

  @TempDir Path folder;

  private Path write(String name, String text) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }

  @Test
  void aFolderGivesItsContractsAndNothingElse() throws IOException {
    write("package.json", "{\"name\": \"shop\", \"contracts\": []}");
    write("issue.json", "{\"key\": \"A-1\", \"fields\": {}}");
    write("tsconfig.json", "// comment\n{}");
    write("orders.avro.json", "{\"type\": \"record\", \"name\": \"o\", \"fields\": []}");
    write("golden.json", SchemaJson.write(database(table("t", "id int"))));
    write("env/pyvenv.cfg", "");
    for (String generated : List.of("env/lib", "target", "dbt_packages/a", ".git")) {
      write(generated + "/copy.json", UNNAMED);
    }
    assertThat(Contracts.areIn(folder)).isFalse();
    assertThatThrownBy(() -> Contracts.read(folder))
        .hasMessageContaining("no file in it is of a known format");

    write("sales/sales.items.contract.JSON", UNNAMED);
    write("orders.json", "\uFEFF" + UNNAMED);
    write("z.json", "{\"format_version\": 2, \"contracts\": [{\"table\": \"a\", \"fields\": []}]}");
    assertThat(Contracts.areIn(folder)).isTrue();
    assertThat(Contracts.read(folder).list())
        .map(contract -> contract.table().orElseThrow())
        .containsExactly("orders", "sales.items", "a");
    assertThat(Contracts.read(folder.resolve("orders.json")).list().get(0).table()).isEmpty();
    assertThat(Contracts.areIn(folder.resolve("target"))).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"format_version\": 1, \"feilds\": []}",
        "{\"format_version\": 1 \"fields\": []}",
        "{\"format_version\": 1, \"fields\": [\"a\"",
        "// billing's\n{\"format_version\": 1, \"fields\": [{\"name\": \"a\", \"type\": \"date\"}]}",
        "{\n<<<<<<< HEAD\n\"format_version\": 2, \"contracts\": []}",
        "{\"table\": \"a\", \"fields\": []}",
        "{\"format_version\": 2, \"contracts\": [{\"fields\": []}]}"
      })
  void aContractWithASlipIsNotPassedOver(String json) throws IOException {
    write("good.json", UNNAMED);
    write("slip.json", json);
    assertThatThrownBy(() -> Contracts.read(folder))
        .isInstanceOf(SnapshotException.class)
        .hasMessageContaining("slip.json");
  }

  @Test
  void anyTableGetsAFileOfItsOwnInsideTheFolder() {
    Snapshot snapshot =
        database(
            Stream.of(
                    "s.orders",
                    "s.Orders",
                    "s.../../up",
                    "s.a b",
                    "s.a_b",
                    "s.注文",
                    ".con",
                    "..hidden",
                    "s." + "x".repeat(300))
                .map(name -> table(name, "id int"))
                .toArray(Table.Builder[]::new));
    Contracts contracts = Contracts.inferredFrom(snapshot);

    List<Path> files = contracts.writeTo(folder.resolve("new"), false);

    assertThat(files).allMatch(file -> folder.resolve("new").equals(file.getParent()));
    assertThat(files)
        .map(file -> String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT))
        .hasSize(9)
        .doesNotHaveDuplicates()
        .contains("s.a_b.json")
        .doesNotContain("con.json")
        .allMatch(name -> name.matches("\\w[\\w.-]{1,140}"));
    assertThat(Contracts.read(folder).list()).containsExactlyInAnyOrderElementsOf(contracts.list());
    assertThat(Contracts.read(folder).evaluate(snapshot).message()).startsWith("All 9 tables");
  }

  @Test
  void manyContractsSurviveOneFile() throws IOException {
    Contracts contracts =
        Contracts.inferredFrom(database(table("a", "e enum('x')"), table("b", "id int")));
    assertThat(Contracts.read(write("all.json", ContractJson.writeAll(contracts))))
        .isEqualTo(contracts);
  }

  @Test
  void anEditedFileStopsAllWritingUnlessItMayBeReplaced() throws IOException {
    Contracts contracts =
        Contracts.inferredFrom(
            database(
                table("a", "id int"),
                table("b", "id int"),
                table("flyway_schema_history", "id int")));
    Path edited = write("app.b.json", UNNAMED);

    assertThatThrownBy(() -> contracts.writeTo(folder, false)).hasMessageContaining("app.b.json");
    assertThat(edited).hasContent(UNNAMED);
    assertThat(folder.resolve("app.a.json")).doesNotExist();
    assertThat(contracts.writeTo(folder, true))
        .containsExactly(folder.resolve("app.a.json"), edited);
    assertThat(contracts.writeTo(folder, false)).isEmpty();
  }
}
