package io.schemadrift.report;

import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import io.schemadrift.model.Warning;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * What a report shows of a diff, whatever its format.
 *
 * @param all every row, worst first
 * @param rows how many of them are shown
 * @param lineDiffs how many of them are shown with their line diff, if they have one
 * @param warnings how many warnings are shown
 * @param longestPhrase the number of code points at which a phrase is cut
 */
record Selection(
    Outline outline,
    List<Row> all,
    boolean foldSafe,
    int rows,
    int lineDiffs,
    int warnings,
    int longestPhrase) {

  /** The rows of one table, or of one schema itself. */
  record Group(String title, List<Row> rows) {}

  static Selection whole(Outline outline, List<Table> tables, boolean foldSafe, boolean bodies) {
    List<Row> all =
        FoldedChange.fold(outline.changes(), tables).stream()
            .map(folded -> Row.of(folded, outline.labelOf(folded.first())))
            .map(row -> bodies || row.change().object().isEmpty() ? row : row.withoutLineDiff())
            .sorted(
                Comparator.comparing(Row::label)
                    .thenComparing(
                        row -> outline.impactOf(row.change()), Comparator.reverseOrder()))
            .toList();
    return new Selection(
        outline,
        all,
        foldSafe,
        all.size(),
        all.size(),
        outline.warnings().size(),
        Integer.MAX_VALUE);
  }

  Selection withRows(int rows) {
    return new Selection(outline, all, foldSafe, rows, lineDiffs, warnings, longestPhrase);
  }

  Selection withLineDiffs(int lineDiffs) {
    return new Selection(outline, all, foldSafe, rows, lineDiffs, warnings, longestPhrase);
  }

  Selection withWarnings(int warnings) {
    return new Selection(outline, all, foldSafe, rows, lineDiffs, warnings, longestPhrase);
  }

  Selection withLongestPhrase(int longestPhrase) {
    return new Selection(outline, all, foldSafe, rows, lineDiffs, warnings, longestPhrase);
  }

  boolean isFolded(Row row) {
    return foldSafe && row.label() == Label.SAFE;
  }

  /** The rows that are shown and wanted, by table. The table with the worst row comes first. */
  List<Group> groups(Predicate<Row> wanted) {
    Map<List<Object>, Group> groups = new LinkedHashMap<>();
    for (int i = 0; i < rows; i++) {
      Row row = all.get(i);
      if (wanted.test(row)) {
        groups
            .computeIfAbsent(
                List.of(row.folded().schemas(), row.change().table().map(TableName::table)),
                subject -> new Group(row.place(), new ArrayList<>()))
            .rows()
            .add(i < lineDiffs ? row : row.withoutLineDiff());
      }
    }
    return List.copyOf(groups.values());
  }

  List<Warning> shownWarnings() {
    return outline.warnings().subList(0, warnings);
  }

  String cut(String phrase) {
    return phrase.length() <= longestPhrase
            || phrase.codePointCount(0, phrase.length()) <= longestPhrase
        ? phrase
        : phrase.substring(0, phrase.offsetByCodePoints(0, longestPhrase)) + "...";
  }

  /** The line that counts what is missing of the rows that a layout lists, and of the warnings. */
  Optional<String> leftOut(Predicate<Row> listed) {
    List<String> parts = new ArrayList<>();
    List<Row> missing = all.subList(rows, all.size()).stream().filter(listed).toList();
    for (Label label : Label.values()) {
      long changes = changesIn(missing.stream().filter(row -> row.label() == label).toList());
      if (changes > 0) {
        parts.add(changes + " " + Outline.word(label));
      }
    }
    long bare =
        all.subList(Math.min(lineDiffs, rows), rows).stream()
            .filter(row -> listed.test(row) && !row.lineDiff().isEmpty())
            .count();
    if (bare > 0) {
      parts.add(Outline.count(bare, "line diff"));
    }
    if (warnings < outline.warnings().size()) {
      parts.add(Outline.count(outline.warnings().size() - warnings, "warning"));
    }
    return parts.isEmpty()
        ? Optional.empty()
        : Optional.of("Left out to fit: " + String.join(", ", parts));
  }

  static long changesIn(List<Row> rows) {
    return rows.stream().mapToLong(row -> row.folded().changes().size()).sum();
  }
}
