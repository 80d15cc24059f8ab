package io.schemadrift.tool.config;

import io.schemadrift.consumers.Consumers;
import io.schemadrift.model.Snapshot;
import io.schemadrift.sql.SqlConsumers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** A monitor file's {@code consumers} section. Its files are read anew for each snapshot. */
public final class ConsumersSection {
  private final List<Consumer<SqlConsumers.Builder>> steps = new ArrayList<>();
  private final Map<Path, Setting> files = new LinkedHashMap<>();
  private final boolean views;

  /** Relative paths start beside the file. */
  ConsumersSection(Setting setting, Path file) {
    Section keys =
        setting.section("sql", "dbt", "views", "using", "map_schemas", "default_schema", "dialect");
    views = keys.flag("views").orElse(true);
    for (Setting item : keys.items("sql")) {
      Path path = path(item, file);
      steps.add(builder -> builder.folder(path));
    }
    for (Setting item : keys.items("dbt")) {
      Path path = path(item, file);
      steps.add(builder -> builder.dbtManifest(path));
    }
    keys.items("using").forEach(this::addUse);
    if (steps.isEmpty() && !views) {
      throw setting.error("consumers has none: it needs sql, dbt, using or views: true");
    }
    for (Setting schema : keys.members("map_schemas")) {
      addOption(schema, (builder, inSql) -> builder.mapSchema(schema.key(), inSql));
    }
    keys.find("default_schema")
        .ifPresent(name -> addOption(name, SqlConsumers.Builder::defaultSchema));
    keys.find("dialect").ifPresent(name -> addOption(name, SqlConsumers.Builder::dialect));
  }

  private Path path(Setting item, Path file) {
    Path path = item.read(file::resolveSibling);
    files.put(path, item);
    return path;
  }

  private void addUse(Setting item) {
    Section keys = item.section("name", "table", "columns", "writes");
    String name = keys.text("name");
    String table = keys.text("table");
    String[] columns = keys.items("columns").stream().map(Setting::text).toArray(String[]::new);
    boolean writes = keys.flag("writes").orElse(false);
    steps.add(
        writes
            ? builder -> builder.writes(name, table, columns)
            : builder -> builder.reads(name, table, columns));
  }

  /** Tries the option at once, so that a refusal has its line and does not wait for a change. */
  private void addOption(Setting setting, BiConsumer<SqlConsumers.Builder, String> option) {
    String value = setting.text();
    setting.apply(() -> option.accept(SqlConsumers.builder(Snapshot.of()), value));
    steps.add(builder -> option.accept(builder, value));
  }

  /** Refuses a path that does not exist, which would otherwise show only at the first change. */
  public void requireFiles() {
    files.forEach(
        (path, setting) -> {
          if (!Files.exists(path)) {
            throw setting.error(setting.key() + ": " + path + " does not exist");
          }
        });
  }

  /** Gives the builder the section's files, lists and options. */
  public void addAllButViews(SqlConsumers.Builder builder) {
    steps.forEach(step -> step.accept(builder));
  }

  Consumers resolve(Snapshot baseline) {
    SqlConsumers.Builder builder = SqlConsumers.builder(baseline);
    addAllButViews(builder);
    return (views ? builder.views() : builder).build();
  }
}
