package io.schemadrift.sql.text;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Traces the lines of compiled SQL back to its template, which is the file that people edit. */
final class TemplateLines {
  private TemplateLines() {}

  /** For each line of the SQL, its line in the template, or 0 if that cannot be told. */
  static int[] of(String sql, String template) {
    List<String> compiled = sql.lines().map(String::strip).toList();
    List<String> written = template.lines().map(String::strip).toList();
    Map<String, Integer> unique = new HashMap<>();
    for (int i = 0; i < written.size(); i++) {
      unique.merge(written.get(i), i + 1, (first, second) -> 0);
    }
    int[] lines = new int[compiled.size()];
    // The line after a known one follows it if it is the same there, or was Jinja.
    int previous = 0;
    for (int i = 0; i < lines.length; i++) {
      String next = previous >= 0 && previous < written.size() ? written.get(previous) : null;
      String line = compiled.get(i);
      int only = line.isEmpty() ? 0 : unique.getOrDefault(line, 0);
      boolean follows = next != null && (next.equals(line) || (only == 0 && next.contains("{")));
      lines[i] = follows ? previous + 1 : only;
      previous = lines[i] == 0 ? -1 : lines[i];
    }
    return lines;
  }
}
