package io.schemadrift.report;

import io.schemadrift.diff.Change;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.model.Observed;
import io.schemadrift.model.SchemaObject;
import io.schemadrift.model.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The first few lines that a changed body or view lost and gained, each with - or + before it. */
final class LineDiff {
  private static final int MOST_LINES_A_SIDE = 5;
  private static final int LONGEST_LINE = 120;
  private static final int LEAD_IN = 40;

  private LineDiff() {}

  /** Empty for any other change. */
  static List<String> of(Change change) {
    if (change.type() == ChangeType.VIEW_DEFINITION_CHANGED) {
      return between(
          change.tableBefore().map(Table::viewDefinition),
          change.tableAfter().map(Table::viewDefinition));
    }
    return change.aspects().contains("definition")
        ? between(
            change.objectBefore().map(SchemaObject::definition),
            change.objectAfter().map(SchemaObject::definition))
        : List.of();
  }

  private static List<String> between(
      Optional<Observed<String>> before, Optional<Observed<String>> after) {
    List<String> was = lines(before);
    List<String> is = lines(after);
    List<String> lost = missing(was, is);
    List<String> gained = missing(is, was);
    if (lost.isEmpty() && gained.isEmpty() && !was.equals(is)) {
      // The same lines stand in another order.
      int first = Arrays.mismatch(was.toArray(), is.toArray());
      lost = was.subList(first, first + 1);
      gained = is.subList(first, first + 1);
    }
    // Many engines print a query on one line, whose start says nothing.
    int shared =
        lost.isEmpty() || gained.isEmpty()
            ? 0
            : Arrays.mismatch(
                lost.get(0).codePoints().toArray(), gained.get(0).codePoints().toArray());
    int skipped = shared > LONGEST_LINE - LEAD_IN ? shared - LEAD_IN : 0;
    List<String> diff = marked("- ", lost, skipped);
    diff.addAll(marked("+ ", gained, skipped));
    return diff;
  }

  private static List<String> lines(Optional<Observed<String>> text) {
    return text.flatMap(Observed::value)
        .orElse("")
        .lines()
        .map(line -> line.strip().replace('\t', ' '))
        .filter(line -> !line.isEmpty())
        .toList();
  }

  private static List<String> missing(List<String> lines, List<String> others) {
    Map<String, Integer> left = new HashMap<>();
    others.forEach(line -> left.merge(line, 1, Integer::sum));
    List<String> missing = new ArrayList<>();
    for (String line : lines) {
      if (left.merge(line, -1, Integer::sum) < 0) {
        missing.add(line);
      }
    }
    return missing;
  }

  private static List<String> marked(String mark, List<String> lines, int skippedOfFirst) {
    List<String> marked = new ArrayList<>();
    for (String line : lines.subList(0, Math.min(lines.size(), MOST_LINES_A_SIDE))) {
      marked.add(mark + excerpt(line, marked.isEmpty() ? skippedOfFirst : 0));
    }
    if (lines.size() > MOST_LINES_A_SIDE) {
      marked.add(mark + "... and " + (lines.size() - MOST_LINES_A_SIDE) + " more");
    }
    return marked;
  }

  private static String excerpt(String line, int skipped) {
    int[] rest = line.codePoints().skip(skipped).limit(LONGEST_LINE + 1).toArray();
    return (skipped > 0 ? "..." : "")
        + new String(rest, 0, Math.min(rest.length, LONGEST_LINE))
        + (rest.length > LONGEST_LINE ? "..." : "");
  }
}
