package io.schemadrift.files.lake;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import io.schemadrift.formats.gzip.Gzip;
import io.schemadrift.formats.mapping.Limits;
import io.schemadrift.source.SnapshotException;
import io.schemadrift.text.Printable;
import java.io.CharConversionException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipException;

/** Lists and streams the files in which Delta and Iceberg keep a table's history. */
final class LogFiles {
  private static final int MOST_DEPTH = 500;

  static final JsonFactory JSON =
      JsonFactory.builder()
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(MOST_DEPTH)
                  .maxStringLength(Limits.STRING_LENGTH)
                  .build())
          .build();

  interface Parsing<T> {
    T from(JsonParser json) throws IOException;
  }

  private LogFiles() {}

  /** The names in a folder, in order, and none if there is no such folder. */
  static List<String> names(Path folder) throws IOException {
    List<String> names = new ArrayList<>();
    if (Files.isDirectory(folder)) {
      try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
        // Providers for object stores may end a folder's name with a slash.
        entries.forEach(entry -> names.add(String.valueOf(entry.getFileName()).replace("/", "")));
      } catch (DirectoryIteratorException e) {
        throw new IOException(e.getCause());
      }
    }
    names.sort(null);
    return names;
  }

  /** What {@code parsing} makes of a file of JSON, plain or gzip. */
  static <T> T parse(Path file, Parsing<T> parsing) throws IOException {
    try (InputStream bytes = Files.newInputStream(file);
        JsonParser json = JSON.createParser(Gzip.unpacked(bytes))) {
      return parsing.from(json);
    } catch (StreamConstraintsException e) {
      // Jackson goes on to name its own setting.
      throw refusal(
          file, "it is past a limit: " + e.getOriginalMessage().replaceFirst(", from `.*`", ""));
    } catch (JsonProcessingException e) {
      // Jackson's message may quote a file's statistics, which hold values.
      throw corrupt(
          file,
          "its JSON breaks off"
              + (e.getLocation() == null ? "" : " in line " + e.getLocation().getLineNr()));
    } catch (CharConversionException | ZipException | EOFException e) {
      throw corrupt(file, "its bytes cannot be decoded");
    }
  }

  static SnapshotException corrupt(Path file, String detail) {
    return refusal(
        file, "it is truncated or corrupt: " + detail + ". Wait for its writer, or restore it");
  }

  static SnapshotException refusal(Path place, String reason) {
    return new SnapshotException(Printable.line("Cannot read " + place + ": " + reason + "."));
  }
}
