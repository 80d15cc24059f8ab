package io.schemadrift.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.schemadrift.text.Printable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * The files in which one run leaves its verdict for a CI server. From {@link #start} until the
 * verdict is written, each says that the run did not finish, so no crash leaves an earlier run's
 * pass behind. Every method throws {@link UncheckedIOException} for a file that it cannot write,
 * after it has written the others.
 */
public final class ReportFiles {
  private final String suite;
  private final List<Path> junitFiles;
  private final List<Path> markdownFiles;

  private ReportFiles(String suite, List<Path> junitFiles, List<Path> markdownFiles) {
    this.suite = suite;
    this.junitFiles = List.copyOf(junitFiles);
    this.markdownFiles = List.copyOf(markdownFiles);
  }

  /** Claims these files for a run of this name, and makes their folders. */
  public static ReportFiles start(String suite, List<Path> junit, List<Path> markdown) {
    ReportFiles files = new ReportFiles(suite, junit, markdown);
    // A pipe or a device keeps nothing stale, and would get two reports.
    files.writeError(
        "It did not finish",
        file -> !Files.exists(file) || Files.isRegularFile(file) || Files.isDirectory(file));
    return files;
  }

  /** Writes the verdict. A form that no file takes is not asked for. */
  public void write(Supplier<JUnitReport> junit, Supplier<String> markdown) {
    write(junit, markdown, file -> true);
  }

  private void write(Supplier<JUnitReport> junit, Supplier<String> markdown, Predicate<Path> due) {
    List<UncheckedIOException> failures = new ArrayList<>();
    writeEach(junitFiles.stream().filter(due).toList(), () -> junit.get().xml(), failures);
    writeEach(markdownFiles.stream().filter(due).toList(), markdown, failures);
    if (!failures.isEmpty()) {
      throw failures.get(0);
    }
  }

  /** Writes why the run came to no verdict. */
  public void writeError(String message) {
    writeError(message, file -> true);
  }

  private void writeError(String message, Predicate<Path> due) {
    write(
        () -> JUnitReport.named(suite).error(suite, message),
        () -> markdown(suite + " came to no verdict", message),
        due);
  }

  /** A bold heading, and the text in a block where nothing is markup. */
  private static String markdown(String heading, String text) {
    return "**" + MarkdownReport.escape(heading) + "**\n\n" + Printable.text(text).indent(4);
  }

  private static void writeEach(
      List<Path> files, Supplier<String> content, List<UncheckedIOException> failures) {
    byte[] bytes = files.isEmpty() ? new byte[0] : content.get().getBytes(UTF_8);
    for (Path file : files) {
      try {
        Path folder = file.toAbsolutePath().getParent();
        if (folder != null && !Files.isDirectory(folder)) {
          Files.createDirectories(folder);
        }
        Files.write(file, bytes);
      } catch (IOException e) {
        failures.add(
            new UncheckedIOException("Cannot write the report " + file + ": " + cause(e), e));
      }
    }
  }

  private static String cause(IOException e) {
    if (e instanceof FileAlreadyExistsException inTheWay) {
      return inTheWay.getFile() + " is no folder";
    }
    if (e instanceof AccessDeniedException) {
      return "permission denied";
    }
    return e instanceof FileSystemException known && known.getReason() != null
        ? known.getReason()
        : e.toString();
  }
}
