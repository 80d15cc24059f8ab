package io.schemadrift.tool.feed;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schemadrift.diff.Change;
import io.schemadrift.model.Table;
import io.schemadrift.tool.text.Json;
import io.schemadrift.tool.text.Words;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a change is about, before and after, as rows that have each part beside its counterpart. */
final class SideBySide {
  private SideBySide() {}

  static ArrayNode of(Change change, @Nullable Table before, @Nullable Table after) {
    List<Line> old = new Outline(change, true).of(before);
    List<Line> now = new Outline(change, false).of(after);
    ArrayNode rows = Json.object().arrayNode();
    for (Line.Section section : Line.Section.values()) {
      align(in(section, old), in(section, now), section, rows);
    }
    return rows;
  }

  private static List<Line> in(Line.Section section, List<Line> lines) {
    return lines.stream().filter(line -> line.section() == section).toList();
  }

  /** Keeps the new order, and puts what is gone after the line that it used to follow. */
  private static void align(List<Line> old, List<Line> now, Line.Section section, ArrayNode rows) {
    Map<Integer, Integer> oldOfNew = pair(old, now);
    Set<Integer> kept = new HashSet<>(oldOfNew.values());
    List<ObjectNode> aligned = new ArrayList<>();
    for (int i = -1; i < now.size(); i++) {
      Integer was = i < 0 ? Integer.valueOf(-1) : oldOfNew.get(i);
      if (i >= 0) {
        aligned.add(row(section, was == null ? null : old.get(was), now.get(i)));
      }
      for (int gone = was == null ? old.size() : was + 1;
          gone < old.size() && !kept.contains(gone);
          gone++) {
        aligned.add(row(section, old.get(gone), null));
      }
    }
    rows.addAll(aligned);
  }

  /** For each new line's place, the place of the old line that first shares a key with it. */
  private static Map<Integer, Integer> pair(List<Line> old, List<Line> now) {
    Map<Integer, Integer> oldOfNew = new HashMap<>();
    int keys = now.stream().mapToInt(line -> line.keys().size()).max().orElse(0);
    for (int key = 0; key < keys; key++) {
      Set<Integer> taken = new HashSet<>(oldOfNew.values());
      Map<Optional<?>, Deque<Integer>> free = new HashMap<>();
      for (int i = 0; i < old.size(); i++) {
        if (!taken.contains(i) && old.get(i).keys().get(key).isPresent()) {
          free.computeIfAbsent(old.get(i).keys().get(key), any -> new ArrayDeque<>()).add(i);
        }
      }
      for (int i = 0; i < now.size(); i++) {
        Deque<Integer> alike = free.get(now.get(i).keys().get(key));
        if (alike != null && !alike.isEmpty() && !oldOfNew.containsKey(i)) {
          oldOfNew.put(i, alike.remove());
        }
      }
    }
    return oldOfNew;
  }

  private static ObjectNode row(Line.Section section, @Nullable Line before, @Nullable Line after) {
    ObjectNode row = Json.object().put("section", Words.of(section));
    row.set("before", before == null ? null : side(before));
    row.set("after", after == null ? null : side(after));
    boolean own =
        Stream.concat(Stream.ofNullable(before), Stream.ofNullable(after)).anyMatch(Line::own);
    return row.put("marked", own && !row.path("before").equals(row.path("after")));
  }

  private static ObjectNode side(Line line) {
    return Json.object().put("name", line.name()).put("text", line.text());
  }
}
