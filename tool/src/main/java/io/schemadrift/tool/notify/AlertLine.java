package io.schemadrift.tool.notify;

import io.schemadrift.diff.Change;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.model.Column;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import io.schemadrift.monitor.FeedEntry;
import io.schemadrift.text.Printable;
import io.schemadrift.tool.feed.FoldedEntries;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What an alert says in one line: a change, the same change in many schemas, or one change of an
 * enum or a domain in all the columns that have it.
 */
record AlertLine(List<FoldedEntries> parts) {
  private static final int MOST_NAMES = 3;
  private static final int LONGEST_LIST = 200;

  /** The lines for entries of one scan and one impact, in their order. */
  static List<AlertLine> of(List<FeedEntry> entries, List<Table> tables) {
    Map<Object, List<FoldedEntries>> lines = new LinkedHashMap<>();
    for (FoldedEntries folded : FoldedEntries.of(entries, tables)) {
      Object key = typeChange(folded).orElse(List.of(folded.first().id()));
      lines.computeIfAbsent(key, any -> new ArrayList<>()).add(folded);
    }
    return lines.values().stream().map(AlertLine::new).toList();
  }

  /** What is equal for the columns that one change of a type reaches. */
  private static Optional<List<Object>> typeChange(FoldedEntries folded) {
    Change change = folded.first().change();
    if (change.type() != ChangeType.COLUMN_TYPE_CHANGED) {
      return Optional.empty();
    }
    return sharedType(change.columnBefore())
        .flatMap(
            before ->
                sharedType(change.columnAfter())
                    .map(after -> List.of(before.toString(), after.toString(), phrase(folded))));
  }

  private static Optional<DataType> sharedType(Optional<Column> column) {
    return column
        .map(Column::type)
        .map(type -> type.element().orElse(type))
        .filter(type -> !type.labels().isEmpty() || type.base().isPresent());
  }

  /** Such as {@code changed type: label refunded added}. */
  private static String phrase(FoldedEntries folded) {
    Change change = folded.first().change();
    return change.description().replace("column " + change.columnName().orElseThrow() + " ", "");
  }

  FeedEntry first() {
    return parts.get(0).first();
  }

  List<FeedEntry> entries() {
    return parts.stream().flatMap(part -> part.entries().stream()).toList();
  }

  /** Where it happened and what, safe to print. The monitor stands for the database. */
  @Override
  public String toString() {
    if (parts.size() == 1) {
      return first().monitor() + ": " + parts.get(0).folded();
    }
    List<String> columns = entries().stream().map(AlertLine::column).toList();
    List<String> lagging =
        parts.stream().flatMap(part -> part.folded().stragglers().stream()).distinct().toList();
    return Printable.line(
        "%s: %s columns (%s)%s %s"
            .formatted(
                first().monitor(),
                columns.size(),
                Excerpts.some(columns, MOST_NAMES, LONGEST_LIST),
                lagging.isEmpty()
                    ? ""
                    : ", not in " + Excerpts.some(lagging, MOST_NAMES, LONGEST_LIST) + ",",
                phrase(parts.get(0))));
  }

  private static String column(FeedEntry entry) {
    return entry.change().table().map(TableName::toString).orElseThrow()
        + "."
        + entry.columnName().orElseThrow();
  }
}
