package io.schemadrift.diff.rename;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.schemadrift.model.Column;
import io.schemadrift.model.ColumnOrder;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Observed;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Reads labelled migrations: one JSON object per line, as docs/reference/renames.md describes. */
final class RenameCorpus {
  record Rename(String from, String to) {}

  record Case(String id, String project, Table before, Table after, Set<Rename> renames) {
    /** The same step, as a source without a physical order would list it. */
    Case sorted() {
      return new Case(id, project, sortedByName(before), sortedByName(after), renames);
    }

    private static Table sortedByName(Table table) {
      return table.toBuilder()
          .columns(table.columns().stream().sorted(Comparator.comparing(Column::name)).toList())
          .columnOrder(ColumnOrder.FREE)
          .build();
    }
  }

  private RenameCorpus() {}

  static List<Case> read(Path file) throws IOException {
    ObjectMapper json = new ObjectMapper();
    List<String> lines = Files.readAllLines(file);
    List<Case> cases = new ArrayList<>();
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i).replace("\uFEFF", "");
      try {
        if (!line.isBlank()) {
          cases.add(parse(json.readTree(line)));
        }
      } catch (JsonProcessingException | IllegalArgumentException e) {
        throw new IOException(file + ", line " + (i + 1) + ": " + e.getMessage(), e);
      }
    }
    if (cases.isEmpty()) {
      throw new IOException(file + " holds no case");
    }
    return cases;
  }

  private static Case parse(JsonNode node) {
    Set<Rename> renames = new HashSet<>();
    node.required("renames")
        .properties()
        .forEach(e -> renames.add(new Rename(e.getKey(), e.getValue().asText())));
    return new Case(
        node.path("id").asText(),
        node.required("project").asText(),
        table(node, "before"),
        table(node, "after"),
        renames);
  }

  private static Table table(JsonNode node, String side) {
    Table.Builder table =
        Table.builder(TableName.of("corpus", node.required("table").asText()))
            .engine("corpus")
            .columnOrder(
                node.path("ordered").asBoolean(true) ? ColumnOrder.APPENDED : ColumnOrder.FREE);
    for (JsonNode column : node.required(side)) {
      table.column(
          Column.builder(
                  column.required("name").asText(),
                  DataType.parse(column.required("type").asText()))
              .nullable(column.required("nullable").asBoolean())
              .defaultValue(
                  Observed.of(column.hasNonNull("default") ? column.get("default").asText() : null))
              .build());
    }
    return table.build();
  }
}
