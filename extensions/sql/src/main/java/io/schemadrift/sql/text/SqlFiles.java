package io.schemadrift.sql.text;

import io.schemadrift.model.names.Names;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Finds and reads {@code .sql} files. */
public final class SqlFiles {
  /** A larger file is a dump, and would only fill the heap. */
  static final long MAX_BYTES = 16 << 20;

  private SqlFiles() {}

  /** The file itself, or the {@code .sql} files in and below a folder, sorted. */
  public static List<Path> in(Path path) {
    try (Stream<Path> all = Files.walk(path, FileVisitOption.FOLLOW_LINKS)) {
      return all.filter(Files::isRegularFile)
          .filter(file -> file.equals(path) || Names.fold(file.toString()).endsWith(".sql"))
          .sorted()
          .toList();
    } catch (NoSuchFileException e) {
      throw new UncheckedIOException(
          "Cannot read " + path + ": there is no such file or folder", e);
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot read " + path + ": " + e, e);
    }
  }

  public static String read(Path file) {
    try {
      if (Files.size(file) > MAX_BYTES) {
        throw new IllegalArgumentException(file + " is larger than " + (MAX_BYTES >> 20) + " MB");
      }
      return Files.readString(file);
    } catch (CharacterCodingException e) {
      throw new IllegalArgumentException(file + " is not UTF-8 text. Save it as UTF-8.", e);
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot read " + file + ": " + e, e);
    }
  }
}
