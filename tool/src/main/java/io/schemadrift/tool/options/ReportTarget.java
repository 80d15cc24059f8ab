package io.schemadrift.tool.options;

import io.schemadrift.tool.text.Words;
import java.nio.file.Path;

/** One value of {@code --report}. */
public record ReportTarget(Kind kind, Path file) {
  /** What a report file can hold. */
  public enum Kind {
    JUNIT,
    MARKDOWN
  }

  /** Reads {@code junit=FILE} or {@code markdown=FILE}. */
  public static ReportTarget parse(String text) {
    String[] parts = text.split("=", 2);
    if (parts.length < 2 || parts[1].isBlank() || parts[1].equals("-")) {
      throw new IllegalArgumentException(
          "Write junit=FILE or markdown=FILE, not '" + text + "'. For stdout, use --format");
    }
    return new ReportTarget(Words.parse(Kind.class, parts[0]), Path.of(parts[1]));
  }
}
