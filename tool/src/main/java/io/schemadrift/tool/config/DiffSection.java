package io.schemadrift.tool.config;

import io.schemadrift.diff.Audience;
import io.schemadrift.diff.ChangeSelector;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.Differ;
import io.schemadrift.diff.Impact;
import io.schemadrift.tool.text.Globs;
import io.schemadrift.tool.text.Words;
import java.util.function.Consumer;

/** Reads the differ's options from a monitor file's {@code diff} section. */
final class DiffSection {
  private DiffSection() {}

  static Differ.Builder read(Section file) {
    Section diff =
        file.section(
            "diff",
            "rename_tables",
            "rename_columns",
            "never_rename_tables",
            "never_rename_columns",
            "guess_renames",
            "rename_threshold",
            "rebuilt_tables",
            "waivers",
            "override_impacts",
            "map_schemas",
            "ignore_case",
            "ignore_types",
            "ignore_columns",
            "separate_databases",
            "assume_same_tables");
    Differ.Builder differ = Differ.builder();
    readRenames(diff, differ);
    readJudgements(diff, differ);
    for (Setting schema : diff.members("map_schemas")) {
      schema.apply(() -> differ.mapSchema(schema.key(), schema.text()));
    }
    diff.items("ignore_types").forEach(type -> differ.ignore(type.read(ChangeType::parse)));
    each(
        diff,
        "ignore_columns",
        item -> differ.ignoreColumns(anyTable(item), item.text("column")),
        "table",
        "column");
    ifSet(diff, "ignore_case", differ::ignoreCase);
    ifSet(diff, "separate_databases", differ::separateDatabases);
    ifSet(diff, "assume_same_tables", differ::assumeSameTables);
    return differ;
  }

  private static void readRenames(Section diff, Differ.Builder differ) {
    each(
        diff,
        "rename_tables",
        item -> differ.renameTable(item.text("from"), item.text("to")),
        "from",
        "to");
    each(
        diff,
        "never_rename_tables",
        item -> differ.neverRenameTable(item.text("from"), item.text("to")),
        "from",
        "to");
    each(
        diff,
        "rename_columns",
        item -> differ.renameColumn(anyTable(item), item.text("from"), item.text("to")),
        "table",
        "from",
        "to");
    each(
        diff,
        "never_rename_columns",
        item -> differ.neverRenameColumn(anyTable(item), item.text("from"), item.text("to")),
        "table",
        "from",
        "to");
    diff.flag("guess_renames").ifPresent(differ::guessRenames);
    diff.find("rename_threshold")
        .ifPresent(value -> value.apply(() -> differ.renameThreshold(value.number())));
    diff.items("rebuilt_tables")
        .forEach(tables -> tables.apply(() -> differ.rebuiltTables(Globs.checked(tables.text()))));
  }

  private static void readJudgements(Section diff, Differ.Builder differ) {
    each(
        diff,
        "waivers",
        item -> differ.waive(selector(item), item.text("reason")),
        "type",
        "table",
        "column",
        "reason");
    each(
        diff,
        "override_impacts",
        item ->
            differ.overrideImpact(
                selector(item),
                Words.parse(Audience.class, item.text("audience")),
                Words.parse(Impact.class, item.text("impact")),
                item.text("reason")),
        "type",
        "table",
        "column",
        "audience",
        "impact",
        "reason");
  }

  private static ChangeSelector selector(Section item) {
    ChangeSelector types =
        item.read("type", ChangeType::parse).map(ChangeSelector::of).orElseGet(ChangeSelector::any);
    ChangeSelector tables = item.read("table", Globs::checked).map(types::inTables).orElse(types);
    return item.read("column", tables::onColumns).orElse(tables);
  }

  private static String anyTable(Section item) {
    return item.read("table", Globs::checked).orElse("*");
  }

  private static void each(Section diff, String key, Consumer<Section> step, String... keys) {
    diff.items(key).forEach(item -> item.apply(() -> step.accept(item.section(keys))));
  }

  private static void ifSet(Section diff, String key, Runnable step) {
    diff.find(key).filter(Setting::flag).ifPresent(setting -> setting.apply(step));
  }
}
