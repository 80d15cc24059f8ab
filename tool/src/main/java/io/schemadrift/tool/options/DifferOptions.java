package io.schemadrift.tool.options;

import io.schemadrift.diff.Audience;
import io.schemadrift.diff.ChangeSelector;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.Differ;
import io.schemadrift.diff.Impact;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.TablePattern;
import io.schemadrift.sql.Migrations;
import io.schemadrift.tool.config.MonitorFile;
import io.schemadrift.tool.text.Globs;
import io.schemadrift.tool.text.ToolException;
import io.schemadrift.tool.text.Words;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The differ's options, as flags. They add to those of a monitor file. */
public final class DifferOptions {
  private static final String PAIR = "OLD=NEW";
  private static final String SCHEMA_PAIR = "[OLD]=[NEW]";
  private static final String COLUMN_PAIR = "TABLE:OLD=NEW";
  private static final String COLUMNS = "TABLE:COLUMN";
  private static final String WAIVER = "TYPE[:TABLE[:COLUMN]]=REASON";
  private static final String OVERRIDE = "TYPE[:TABLE[:COLUMN]]=WHO:IMPACT:REASON";

  /** A name in double quotes may hold the separators. */
  private static final String NAME = "((?:\"[^\"]*+\"|[^:=\"])++)";

  private static final String SELECTOR = NAME + "(?::" + NAME + ")?(?::" + NAME + ")?";
  private static final Map<String, String> FORMS =
      Map.of(
          PAIR, NAME + "=" + NAME,
          SCHEMA_PAIR, "(" + NAME + "?)=(" + NAME + "?)",
          COLUMN_PAIR, NAME + ":" + NAME + "=" + NAME,
          COLUMNS, NAME + ":" + NAME,
          WAIVER, SELECTOR + "=(.+)",
          OVERRIDE, SELECTOR + "=(\\w+):(\\w+):(.+)");

  @SuppressWarnings("NullAway.Init") // picocli sets it
  @Spec
  CommandSpec flags;

  @Option(
      names = {"-c", "--config"},
      paramLabel = "FILE",
      description = "Start from the diff section of this monitor file.")
  @Nullable Path config;

  @Option(
      names = "--migrations",
      paramLabel = "PATH",
      description = "Declare the renames in the SQL scripts that ran between the two sources.")
  @Nullable Path migrations;

  @Option(
      names = "--rename-table",
      paramLabel = PAIR,
      description = "Declare that a table was renamed.")
  List<String> tableRenames = new ArrayList<>();

  @Option(
      names = "--rename-column",
      paramLabel = COLUMN_PAIR,
      description = "Declare that a column was renamed.")
  List<String> columnRenames = new ArrayList<>();

  @Option(
      names = "--never-rename-table",
      paramLabel = PAIR,
      description = "Rule a table's rename out.")
  List<String> tableNonRenames = new ArrayList<>();

  @Option(
      names = "--never-rename-column",
      paramLabel = COLUMN_PAIR,
      description = "Rule a column's rename out.")
  List<String> columnNonRenames = new ArrayList<>();

  @Option(names = "--no-guess-renames", description = "Report only renames that are certain.")
  boolean noGuesses;

  @Option(
      names = "--rename-threshold",
      paramLabel = "CONFIDENCE",
      description = "The confidence that a guess needs, above 0 and up to 1.")
  @Nullable Double renameThreshold;

  @Option(
      names = "--rebuilt-table",
      paramLabel = "GLOB",
      description = "Tables that every run rebuilds, as dbt does.")
  List<TablePattern> rebuiltTables = new ArrayList<>();

  @Option(
      names = "--waive",
      paramLabel = WAIVER,
      description = "Report these changes, but do not fail on them. TYPE may be *.")
  List<String> waivers = new ArrayList<>();

  @Option(
      names = "--override-impact",
      paramLabel = OVERRIDE,
      description = "Give these changes another impact on readers or writers.")
  List<String> overrides = new ArrayList<>();

  @Option(
      names = "--map-schema",
      paramLabel = SCHEMA_PAIR,
      description = "Compare two schemas of different names. That of a folder has none.")
  List<String> schemaNames = new ArrayList<>();

  @Option(names = "--ignore-case", description = "Match names in any letter case.")
  boolean ignoreCase;

  @Option(names = "--compare-names", description = "Report renamed constraints and indexes too.")
  boolean compareNames;

  @Option(
      names = "--ignore-type",
      paramLabel = "TYPE",
      split = ",",
      description = "Leave out a type of change, such as comment_changed.")
  List<ChangeType> ignoredTypes = new ArrayList<>();

  @Option(
      names = "--ignore-column",
      paramLabel = COLUMNS,
      description = "Leave columns out. Both parts are globs.")
  List<String> ignoredColumns = new ArrayList<>();

  @Option(
      names = "--separate-databases",
      description = "Ignore the engine's ids, as for a database and its clone.")
  boolean separateDatabases;

  @Option(
      names = "--assume-same-tables",
      description = "Trust the field ids of schema files that have no table id.")
  boolean assumeSameTables;

  /** The monitor file that {@code --config} names. */
  public Optional<Path> config() {
    return Optional.ofNullable(config);
  }

  /** The tables that {@code --ignore-column} names. */
  public List<TablePattern> tablesOfIgnoredColumns() {
    List<TablePattern> tables = new ArrayList<>();
    each("--ignore-column", part -> tables.add(TablePattern.parse(part.group(1))));
    return tables.stream().distinct().toList();
  }

  /** What {@code --map-schema} says: each old name, with its new one. */
  public Map<String, String> schemaPairs() {
    return schemaPairs(schemaNames);
  }

  /** The same, for these values of the flag. */
  public static Map<String, String> schemaPairs(List<String> values) {
    Map<String, String> pairs = new LinkedHashMap<>();
    each(
        "--map-schema",
        SCHEMA_PAIR,
        values,
        part -> {
          if (pairs.put(part.group(1), part.group(3)) != null) {
            throw new IllegalArgumentException("'" + part.group(1) + "' is mapped twice");
          }
        });
    return pairs;
  }

  /** Checks the flags and reads their files now, and gives the differ once both sides are read. */
  public BiFunction<Snapshot, Snapshot, Differ> differ() {
    Differ.Builder differ = builder();
    if (migrations == null) {
      Differ built = differ.build();
      return (before, after) -> built;
    }
    Migrations scripts = Migrations.read(migrations);
    return (before, after) -> scripts.declareOn(differ, before, after).build();
  }

  private Differ.Builder builder() {
    Differ.Builder differ = config == null ? Differ.builder() : MonitorFile.readDiffer(config);
    addRenames(differ);
    each("--waive", part -> differ.waive(selector(part), part.group(4)));
    each(
        "--override-impact",
        part ->
            differ.overrideImpact(
                selector(part),
                Words.parse(Audience.class, part.group(4)),
                Words.parse(Impact.class, part.group(5)),
                part.group(6)));
    each("--map-schema", part -> differ.mapSchema(part.group(1), part.group(3)));
    each(
        "--ignore-column",
        part -> differ.ignoreColumns(Globs.checked(part.group(1)), part.group(2)));
    ignoredTypes.forEach(differ::ignore);
    if (ignoreCase) {
      differ.ignoreCase();
    }
    if (compareNames) {
      differ.compareNames();
    }
    if (separateDatabases && assumeSameTables) {
      throw new ToolException(
          "--separate-databases ignores ids and --assume-same-tables trusts them: choose one");
    }
    if (separateDatabases) {
      differ.separateDatabases();
    }
    if (assumeSameTables) {
      differ.assumeSameTables();
    }
    return differ;
  }

  private void addRenames(Differ.Builder differ) {
    each("--rename-table", part -> differ.renameTable(part.group(1), part.group(2)));
    each("--never-rename-table", part -> differ.neverRenameTable(part.group(1), part.group(2)));
    each(
        "--rename-column",
        part -> differ.renameColumn(Globs.checked(part.group(1)), part.group(2), part.group(3)));
    each(
        "--never-rename-column",
        part ->
            differ.neverRenameColumn(Globs.checked(part.group(1)), part.group(2), part.group(3)));
    rebuiltTables.forEach(tables -> differ.rebuiltTables(tables.toString()));
    if (noGuesses) {
      differ.guessRenames(false);
    }
    if (renameThreshold != null) {
      differ.renameThreshold(renameThreshold);
    }
  }

  private static ChangeSelector selector(Matcher part) {
    ChangeSelector types =
        part.group(1).equals("*")
            ? ChangeSelector.any()
            : ChangeSelector.of(ChangeType.parse(part.group(1)));
    ChangeSelector tables =
        part.group(2) == null ? types : types.inTables(Globs.checked(part.group(2)));
    return part.group(3) == null ? tables : tables.onColumns(part.group(3));
  }

  /** Gives the step the parts of each of a flag's values, which have the form of its label. */
  private void each(String flag, Consumer<Matcher> step) {
    OptionSpec option = flags.findOption(flag);
    each(flag, option.paramLabel(), option.getValue(), step);
  }

  private static void each(String flag, String form, List<String> values, Consumer<Matcher> step) {
    for (String value : values) {
      Matcher parts = Pattern.compile(Objects.requireNonNull(FORMS.get(form))).matcher(value);
      if (!parts.matches()) {
        throw new ToolException(flag + " takes " + form + ", not '" + value + "'");
      }
      try {
        step.accept(parts);
      } catch (IllegalArgumentException e) {
        throw new ToolException(flag + ": " + e.getMessage(), e);
      }
    }
  }
}
