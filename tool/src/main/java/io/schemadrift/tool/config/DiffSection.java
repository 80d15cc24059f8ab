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
  private static final String[] PAIR = {"from", "to"};
  private static final String[] COLUMN_PAIR = {"table", "from", "to"};
  private static final String[] COLUMNS = {"table", "column"};
  private static final String[] WAIVER = {"type", "table", "column", "reason"};
  private static final String[] OVERRIDE = {
    "type", "table", "column", "audience", "impact", "reason"
  };

  private final Differ.Builder differ = Differ.builder();
  private final Section diff;

  DiffSection(Section file) {
    diff =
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
            "compare_names",
            "ignore_types",
            "ignore_columns",
            "separate_databases",
            "assume_same_tables");
  }

  Differ.Builder read() {
    readRenames();
    readJudgements();
    for (Setting schema : diff.members("map_schemas")) {
      schema.apply(() -> differ.mapSchema(schema.key(), schema.text()));
    }
    diff.items("ignore_types").forEach(type -> differ.ignore(type.read(ChangeType::parse)));
    each(
        "ignore_columns",
        COLUMNS,
        item -> differ.ignoreColumns(anyTable(item), item.text("column")));
    ifSet("ignore_case", differ::ignoreCase);
    ifSet("compare_names", differ::compareNames);
    ifSet("separate_databases", differ::separateDatabases);
    ifSet("assume_same_tables", differ::assumeSameTables);
    return differ;
  }

  private void readRenames() {
    each("rename_tables", PAIR, item -> differ.renameTable(item.text("from"), item.text("to")));
    each(
        "never_rename_tables",
        PAIR,
        item -> differ.neverRenameTable(item.text("from"), item.text("to")));
    each(
        "rename_columns",
        COLUMN_PAIR,
        item -> differ.renameColumn(anyTable(item), item.text("from"), item.text("to")));
    each(
        "never_rename_columns",
        COLUMN_PAIR,
        item -> differ.neverRenameColumn(anyTable(item), item.text("from"), item.text("to")));
    diff.flag("guess_renames").ifPresent(differ::guessRenames);
    diff.find("rename_threshold")
        .ifPresent(value -> value.apply(() -> differ.renameThreshold(value.number())));
    diff.items("rebuilt_tables")
        .forEach(tables -> tables.apply(() -> differ.rebuiltTables(Globs.checked(tables.text()))));
  }

  private void readJudgements() {
    each("waivers", WAIVER, item -> differ.waive(selector(item), item.text("reason")));
    each(
        "override_impacts",
        OVERRIDE,
        item ->
            differ.overrideImpact(
                selector(item),
                Words.parse(Audience.class, item.text("audience")),
                Words.parse(Impact.class, item.text("impact")),
                item.text("reason")));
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

  private void each(String key, String[] keys, Consumer<Section> step) {
    diff.items(key).forEach(item -> item.apply(() -> step.accept(item.section(keys))));
  }

  private void ifSet(String key, Runnable step) {
    diff.find(key).filter(Setting::flag).ifPresent(setting -> setting.apply(step));
  }
}
