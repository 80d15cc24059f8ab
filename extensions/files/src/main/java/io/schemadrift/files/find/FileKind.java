package io.schemadrift.files.find;

import io.schemadrift.files.parquet.ParquetFile;
import io.schemadrift.files.text.ByteOrderMark;
import io.schemadrift.formats.gzip.Gzip;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.zip.ZipException;

/** What a file holds, by its first bytes where they tell and else by its name. */
public enum FileKind {
  PARQUET,
  /** CSV or JSON lines. */
  TEXT,
  /** What another source opens: a database, a snapshot or a schema file, sound or broken. */
  FOREIGN,
  OTHER;

  /** What we read, for a message about something else. */
  public static final String READABLE =
      "SchemaDrift reads Parquet files, CSV and JSON-lines files (plain or gzip), folders and globs of these, and Delta and Iceberg folders";

  private static final int HEAD = 4096;
  private static final int LONGEST_HEAD = 4 << 20;
  private static final Pattern OWN_FILE = Pattern.compile("\\{\\s*+\"format_version\"");
  private static final Pattern DELTA_ACTION =
      Pattern.compile(
          "\\{\\s*+\"(commitInfo|metaData|protocol|add|remove|txn|cdc|domainMetadata)\"\\s*+:\\s*+\\{");
  private static final Pattern SCHEMA_KEY =
      Pattern.compile(
          "\"(format[_-]version|tables|fields|schemaString)\"\\s*+:|\"type\"\\s*+:\\s*+\"(struct|record|enum|fixed)\"");
  private static final Pattern RECORDS = Pattern.compile("(\\[\\s*+)?\\{\\s*+\"");
  private static final Pattern SECOND_RECORD = Pattern.compile("[^\\n]*+(?<=[}\\r \\t])\\s++\\{");

  /** How much speaks for a doubtful file being data. */
  public enum Setting {
    /** Nothing, so it may as well be another source's. */
    ALONE,
    /** It lies in a table's folder, or the user gave it to this source. */
    AMONG_DATA,
    /** The user gave options for text. */
    SAID_TO_BE_TEXT
  }

  /** Tells the kind. A file that is named as Parquet is not opened for that, unless it is alone. */
  public static FileKind of(Path file, Setting setting) throws IOException {
    String name = FileNames.of(file);
    if (FileNames.isParquet(name) && setting != Setting.ALONE) {
      return PARQUET;
    }
    try (InputStream bytes = Files.newInputStream(file)) {
      byte[] head = bytes.readNBytes(HEAD);
      String raw = new String(head, StandardCharsets.ISO_8859_1);
      // A CSV file's first column may be named PAR1.
      if (ParquetFile.startsWithMagic(head) && (isBinary(raw) || !FileNames.isDelimited(name))) {
        return PARQUET;
      }
      if (raw.startsWith("SQLite format 3\0") || raw.matches("(?s).{8}DUCK.{3}\0.*")) {
        return FOREIGN;
      }
      InputStream whole = new SequenceInputStream(new ByteArrayInputStream(head), bytes);
      return byText(name, start(whole, name), setting);
    }
  }

  /** The first characters after any white space, as many as {@link #byText} needs. */
  private static String start(InputStream whole, String name) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    String text = "";
    try (InputStream in = Gzip.unpacked(whole)) {
      byte[] more;
      do {
        more = in.readNBytes(Math.max(HEAD, bytes.size()));
        bytes.write(more);
        text = decoded(bytes.toByteArray());
      } while (more.length > 0
          && bytes.size() < LONGEST_HEAD
          && !FileNames.isData(name)
          && lacksSecondLineOfJson(text));
    } catch (ZipException | EOFException brokenGzip) {
      // The name decides, and the reader says what is wrong.
    }
    return text;
  }

  /**
   * Only ASCII tells a file's kind, so Latin-1 stands in for any encoding that has no mark. Without
   * its zeros, that holds for UTF-16 too.
   */
  private static String decoded(byte[] bytes) {
    Charset charset = ByteOrderMark.charsetOf(bytes, StandardCharsets.ISO_8859_1);
    return ByteOrderMark.strip(new String(bytes, charset)).replace("\0", "").stripLeading();
  }

  private static boolean lacksSecondLineOfJson(String text) {
    int lineEnd = text.indexOf('\n');
    return text.startsWith("{") && (lineEnd < 0 || lineEnd == text.length() - 1);
  }

  private static FileKind byText(String name, String text, Setting setting) {
    if (FileNames.isJsonLines(name)) {
      return TEXT;
    }
    if (OWN_FILE.matcher(text).lookingAt()) {
      return FOREIGN;
    }
    if (FileNames.isData(name)) {
      return FileNames.isParquet(name) ? PARQUET : TEXT;
    }
    String firstLine = text.lines().findFirst().orElse("").strip();
    // One record, or one array of them, is data unless it could be a snapshot or a schema.
    if (FileNames.extension(name).equals("json")
        && RECORDS.matcher(text).lookingAt()
        && (text.startsWith("[") || firstLine.endsWith("}"))
        && !SCHEMA_KEY.matcher(text).find()
        && !DELTA_ACTION.matcher(text).lookingAt()) {
      return TEXT;
    }
    if (text.startsWith("{")) {
      boolean expected =
          (setting != Setting.ALONE && FileNames.mayBeData(name)) || name.startsWith("part-");
      boolean records =
          (firstLine.endsWith("}") && SECOND_RECORD.matcher(text).lookingAt())
              || (expected && firstLine.length() > 1);
      return records && !DELTA_ACTION.matcher(text).lookingAt() ? TEXT : FOREIGN;
    }
    if (FileNames.extension(name).matches("json|avsc")
        || text.matches("(?s)(\\[\\s*+[{\"].*)?")
        || OWN_FILE.matcher(text).find()) {
      return FOREIGN;
    }
    boolean delimited =
        setting == Setting.SAID_TO_BE_TEXT
            || (FileNames.isPlain(name)
                && text.lines().limit(20).filter(line -> line.matches("(?s).*[,;|\t].*")).count()
                    > 1);
    return delimited && (setting == Setting.SAID_TO_BE_TEXT || !isBinary(text)) ? TEXT : OTHER;
  }

  /** Text in UTF-16 has a few bytes that look like control characters. */
  private static boolean isBinary(String text) {
    return 20 * text.chars().filter(c -> c < ' ' && !Character.isWhitespace(c)).count()
        > text.length();
  }
}
