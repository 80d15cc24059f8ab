package io.schemadrift.json.internal;

import io.schemadrift.model.internal.Names;
import io.schemadrift.source.SnapshotException;
import io.schemadrift.text.Printable;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Collection;

/** The wording of errors. They quote files, so they are kept short and safe for a terminal. */
final class Messages {
  private static final int LONGEST_WORD = 80;
  private static final int LONGEST_PROBLEM = 600;

  private Messages() {}

  /** An error such as "Cannot read x: line 1, column 2: problem". */
  static SnapshotException failure(String attempt, String problem) {
    return new SnapshotException(wording(attempt, problem));
  }

  static SnapshotException failure(String attempt, IOException cause) {
    return new SnapshotException(wording(attempt, reason(cause)), cause);
  }

  private static String wording(String attempt, String problem) {
    return Printable.line("Cannot " + attempt + ": " + shortened(problem, LONGEST_PROBLEM));
  }

  static String unknown(String what, String word, Collection<String> valid) {
    String nearest = Names.nearest(word, valid).get(0);
    return "unknown %s \"%s\". Did you mean \"%s\"?"
        .formatted(what, shortened(word, LONGEST_WORD), nearest);
  }

  static String reason(IOException e) {
    if (e instanceof NoSuchFileException) {
      return "there is no such file";
    }
    if (e instanceof AccessDeniedException) {
      return "permission denied";
    }
    String reason = e instanceof FileSystemException system ? system.getReason() : e.getMessage();
    return reason == null ? e.getClass().getSimpleName() : reason;
  }

  static String shortened(String text, int longest) {
    return text.length() <= longest ? text : text.substring(0, longest) + "...";
  }
}
