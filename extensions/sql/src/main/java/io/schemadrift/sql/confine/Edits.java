package io.schemadrift.sql.confine;

import java.util.SortedMap;
import java.util.TreeMap;

/** A stretch of a script, with some parts of it replaced. */
final class Edits {
  private record Edit(int end, String replacement) {}

  private final String text;
  private final int start;
  private final int end;
  private final SortedMap<Integer, Edit> edits = new TreeMap<>();

  Edits(String text, int start, int end) {
    this.text = text;
    this.start = start;
    this.end = end;
  }

  /** Of two parts that overlap, the one that starts first is replaced. */
  void replace(int from, int to, String replacement) {
    edits.put(from, new Edit(to, replacement));
  }

  String original(int from, int to) {
    return text.substring(from, to);
  }

  boolean isEmpty() {
    return edits.isEmpty();
  }

  String result() {
    StringBuilder result = new StringBuilder();
    int copied = start;
    for (var edit : edits.entrySet()) {
      if (edit.getKey() >= copied) {
        result.append(text, copied, edit.getKey()).append(edit.getValue().replacement());
        copied = edit.getValue().end();
      }
    }
    return result.append(text, copied, end).toString();
  }
}
