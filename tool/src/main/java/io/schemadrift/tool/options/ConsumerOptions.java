package io.schemadrift.tool.options;

import io.schemadrift.consumers.Consumers;
import io.schemadrift.model.Snapshot;
import io.schemadrift.sql.SqlConsumers;
import io.schemadrift.tool.config.MonitorFile;
import io.schemadrift.tool.text.ToolException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where consumers come from, as flags. They add to those of a monitor file. */
public final class ConsumerOptions {
  private static final String USE = "TABLE[:COLUMNS]";
  private static final String PAIR = "SCHEMA=IN_SQL";

  /** A name in double quotes may hold the separators. */
  private static final Pattern USE_FORM =
      Pattern.compile("((?:\"[^\"]*+\"|[^:\"])++)(?::((?:\"[^\"]*+\"|[^\"])++))?");

  private static final Pattern COLUMN = Pattern.compile("\\s*+\"([^\"]*+)\"|([^,\"]++)");

  @Option(
      names = "--sql",
      paramLabel = "PATH",
      description = "A file of SQL statements, or a folder of .sql files.")
  List<Path> sql = new ArrayList<>();

  @Option(
      names = "--dbt",
      paramLabel = "FILE",
      description = "The manifest.json of a compiled dbt project.")
  List<Path> manifests = new ArrayList<>();

  @Option(
      names = "--using",
      paramLabel = USE,
      description =
          "Columns that something reads, separated by commas. With none, all of the table's.")
  List<String> uses = new ArrayList<>();

  @Option(
      names = "--map-sql-schema",
      paramLabel = PAIR,
      description = "The name that a schema has in the SQL, as on a replica: public=raw.")
  List<String> schemas = new ArrayList<>();

  @Option(
      names = "--default-schema",
      paramLabel = "NAME",
      description = "The schema of the tables that the SQL names without one.")
  @Nullable String defaultSchema;

  @Option(
      names = "--dialect",
      paramLabel = "ENGINE",
      description = "The engine that the SQL is written for, if it is not the source's.")
  @Nullable String dialect;

  /** Checks the flags now, and resolves their consumers and the views against a snapshot later. */
  public Function<Snapshot, Consumers> resolver(Optional<Path> config) {
    List<Consumer<SqlConsumers.Builder>> steps = new ArrayList<>();
    config
        .flatMap(MonitorFile::readConsumers)
        .ifPresent(section -> steps.add(section::addAllButViews));
    sql.forEach(path -> steps.add(builder -> builder.folder(path)));
    manifests.forEach(path -> steps.add(builder -> builder.dbtManifest(path)));
    List<BiConsumer<SqlConsumers.Builder, Snapshot>> lists =
        uses.stream().distinct().map(ConsumerOptions::use).toList();
    schemas.forEach(pair -> steps.add(mapping(pair)));
    return before -> {
      SqlConsumers.Builder builder = SqlConsumers.builder(before).views();
      steps.forEach(step -> step.accept(builder));
      lists.forEach(list -> list.accept(builder, before));
      Optional.ofNullable(defaultSchema).ifPresent(builder::defaultSchema);
      Optional.ofNullable(dialect).ifPresent(builder::dialect);
      Consumers consumers = builder.build();
      refuseTypos(consumers, before);
      return consumers;
    };
  }

  private void refuseTypos(Consumers consumers, Snapshot before) {
    Map<String, String> usesByName = new HashMap<>();
    uses.forEach(use -> usesByName.put(nameOf(use, before), use));
    List<String> typos =
        consumers.unresolved().stream()
            .filter(one -> usesByName.containsKey(one.name()))
            .map(one -> "--using " + usesByName.get(one.name()) + ": in BEFORE, " + one.cause())
            .toList();
    if (!typos.isEmpty()) {
      throw new ToolException(
          String.join("; ", typos)
              + ". If the name is new, as after a rename, replace BEFORE with a newer snapshot");
    }
  }

  private static BiConsumer<SqlConsumers.Builder, Snapshot> use(String value) {
    Matcher parts = USE_FORM.matcher(value);
    if (!parts.matches()) {
      throw new ToolException("--using takes " + USE + ", not '" + value + "'");
    }
    String table = parts.group(1).strip();
    String[] columns =
        COLUMN
            .matcher(Objects.requireNonNullElse(parts.group(2), ""))
            .results()
            .map(column -> column.group(1) != null ? column.group(1) : column.group(2).strip())
            .filter(column -> !column.isEmpty())
            .toArray(String[]::new);
    return (builder, before) -> builder.reads(nameOf(value, before), table, columns);
  }

  /** A view is a consumer itself, so its reader needs another name. */
  private static String nameOf(String use, Snapshot before) {
    boolean taken =
        before.tables().stream()
            .anyMatch(table -> table.kind().isView() && table.name().toString().equals(use));
    return taken ? "reader of " + use : use;
  }

  private static Consumer<SqlConsumers.Builder> mapping(String value) {
    String[] names = value.split("=", -1);
    if (names.length != 2 || names[0].isBlank() || names[1].isBlank()) {
      throw new ToolException("--map-sql-schema takes " + PAIR + ", not '" + value + "'");
    }
    return builder -> builder.mapSchema(names[0].strip(), names[1].strip());
  }
}
