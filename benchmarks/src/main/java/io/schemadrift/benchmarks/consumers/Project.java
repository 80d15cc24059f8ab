package io.schemadrift.benchmarks.consumers;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.schemadrift.consumers.Consumers;
import io.schemadrift.model.Column;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import io.schemadrift.sql.SqlConsumers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * A dbt project in five layers, the same on every run. A model of the first layer reads one source.
 * A later one reads up to three neighbours in the layer before, and every other one also reads the
 * model of the first source, as real ones read their customers.
 */
record Project(Snapshot sources, List<String> texts, Path manifest) implements AutoCloseable {
  private static final int LAYERS = 5;
  private static final Relation SOURCE =
      new Relation("", numbered("amount_", 12), numbered("label_", 10));

  static Project of(int models) throws IOException {
    Random random = new Random(1);
    int width = (models + LAYERS - 1) / LAYERS;
    List<Relation> made = new ArrayList<>();
    List<String> texts = new ArrayList<>();
    Map<String, Object> nodes = new LinkedHashMap<>();
    for (int i = 0; i < models; i++) {
      List<Relation> parents = new ArrayList<>();
      List<String> parentIds = new ArrayList<>();
      if (i < width) {
        parents.add(SOURCE.named(quoted("raw", "table_" + i)));
        parentIds.add("source.big.raw.table_" + i);
      } else {
        for (int parent : parents(i, width, random)) {
          parents.add(made.get(parent));
          parentIds.add("model.big.model_" + parent);
        }
      }
      ModelText text = new ModelText(random, parents);
      String schema = "layer_" + i / width;
      String name = "model_" + i;
      String sql = text.sql();
      made.add(text.output().named(quoted(schema, name)));
      texts.add(sql);
      nodes.put("model.big." + name, model(schema, name, sql, parentIds));
    }
    Snapshot.Builder sources = Snapshot.builder().engine("postgresql");
    IntStream.range(0, width).forEach(i -> sources.table(source("table_" + i)));
    return new Project(sources.build(), texts, write(nodes, width));
  }

  /** Reads the manifest, and parses and resolves every model. */
  Consumers resolve() {
    Consumers consumers = SqlConsumers.builder(sources).dbtManifest(manifest).build();
    if (!consumers.unresolved().isEmpty()) {
      throw new IllegalStateException("Not resolved: " + consumers.unresolved().get(0));
    }
    return consumers;
  }

  /** The sources, with the columns of these tables edited. */
  Snapshot edited(IntStream tables, UnaryOperator<List<Column>> edit) {
    List<String> names = tables.mapToObj(i -> "table_" + i).toList();
    Snapshot.Builder after = Snapshot.builder().engine("postgresql");
    for (Table table : sources.tables()) {
      boolean edited = names.contains(table.name().table());
      after.table(edited ? table.toBuilder().columns(edit.apply(table.columns())).build() : table);
    }
    return after.build();
  }

  @Override
  public void close() throws IOException {
    Files.delete(manifest);
  }

  private static List<Integer> parents(int model, int width, Random random) {
    int layerBefore = (model / width - 1) * width;
    IntStream near =
        random.ints(1 + random.nextInt(3), 0, 6).map(step -> layerBefore + (model + step) % width);
    IntStream hub = random.nextBoolean() ? IntStream.of(0) : IntStream.empty();
    return IntStream.concat(near, hub).distinct().boxed().toList();
  }

  private static Table source(String name) {
    Table.Builder table = Table.builder(TableName.of("raw", name));
    for (String column : SOURCE.columns()) {
      String type =
          column.endsWith("id") ? "bigint" : column.endsWith("_at") ? "timestamp" : "text";
      table.column(column(column, SOURCE.numbers().contains(column) ? "numeric(12,2)" : type));
    }
    return table.build();
  }

  static Column column(String name, String type) {
    return Column.builder(name, DataType.parse(type)).nullable(true).build();
  }

  private static Map<String, Object> model(
      String schema, String name, String sql, List<String> parents) {
    return Map.of(
        "resource_type",
        "model",
        "name",
        name,
        "schema",
        schema,
        "alias",
        name,
        "original_file_path",
        "models/" + name + ".sql",
        "raw_code",
        sql.replaceAll("\"warehouse\"\\.\"\\w+\"\\.\"(\\w+)\"", "{{ ref('$1') }}"),
        "compiled_code",
        sql,
        "depends_on",
        Map.of("nodes", parents));
  }

  private static Path write(Map<String, Object> nodes, int tables) throws IOException {
    Map<String, Object> sources = new LinkedHashMap<>();
    for (String name : numbered("table_", tables)) {
      sources.put(
          "source.big.raw." + name,
          Map.of("resource_type", "source", "name", name, "schema", "raw", "identifier", name));
    }
    String version = "https://schemas.getdbt.com/dbt/manifest/v12.json";
    Map<String, String> metadata =
        Map.of("dbt_schema_version", version, "adapter_type", "postgres");
    Path file = Files.createTempFile("schemadrift-manifest", ".json");
    new ObjectMapper()
        .writeValue(
            file.toFile(), Map.of("metadata", metadata, "nodes", nodes, "sources", sources));
    return file;
  }

  private static String quoted(String schema, String table) {
    return "\"warehouse\".\"" + schema + "\".\"" + table + "\"";
  }

  private static List<String> numbered(String prefix, int count) {
    return IntStream.range(0, count).mapToObj(i -> prefix + i).toList();
  }
}
