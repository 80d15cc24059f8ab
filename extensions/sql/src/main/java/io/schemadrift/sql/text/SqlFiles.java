package io.schemadrift.sql.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.schemadrift.model.names.Names;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

/** Finds and reads {@code .sql} files. */
public final class SqlFiles {
  /** A larger file is a dump, and would only fill the heap. */
  static final int MAX_BYTES = 16 << 20;

  private static final int MAX_DUMP_BYTES = 64 << 20;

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
    return read(file, MAX_BYTES, "");
  }

  /** Reads a script that is to be run, and so may be a dump with its rows. */
  public static String readToRun(Path file) {
    return read(file, MAX_DUMP_BYTES, ". Dump only the schema, with --schema-only or --no-data");
  }

  /** The first lines of a file, whatever it holds. */
  public static String head(Path file) throws IOException {
    try (InputStream in = open(file)) {
      return new String(in.readNBytes(Dump.HEAD_LENGTH), UTF_8);
    }
  }

  private static InputStream open(Path file) throws IOException {
    InputStream in = Files.newInputStream(file);
    try {
      return Names.fold(file.toString()).endsWith(".gz") ? new GZIPInputStream(in) : in;
    } catch (IOException e) {
      in.close();
      throw e;
    }
  }

  private static String read(Path file, int limit, String advice) {
    try (InputStream in = open(file)) {
      byte[] bytes = Files.size(file) > limit ? null : in.readNBytes(limit + 1);
      if (bytes == null || bytes.length > limit) {
        throw new IllegalArgumentException(
            file + " is larger than " + (limit >> 20) + " MB" + advice);
      }
      String head = new String(bytes, 0, Math.min(bytes.length, Dump.HEAD_LENGTH), UTF_8);
      if (head.startsWith("PGDMP")) {
        throw new IllegalArgumentException(
            file + " is an archive of pg_dump. Turn it into SQL with pg_restore --schema-only -f");
      }
      // mysqldump writes a blob's bytes as they are.
      return Dump.of(head).equals(Optional.of(Dump.MYSQL))
          ? new String(bytes, UTF_8)
          : UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException e) {
      throw new IllegalArgumentException(file + " is not UTF-8 text. Save it as UTF-8.", e);
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot read " + file + ": " + e, e);
    }
  }
}
