package io.schemadrift.files.text;

import io.schemadrift.formats.gzip.Gzip;
import io.schemadrift.source.SnapshotException;
import io.schemadrift.text.Printable;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.zip.ZipException;

/**
 * The start of a text file, unpacked and decoded.
 *
 * @param text its lines, with a line feed for every kind of line end
 */
record Sample(Path file, String text, End end) {
  /** Why the text ends. For any reason but the first, it may end in the middle of a line. */
  enum End {
    OF_FILE,
    OF_SAMPLE,
    LONG_LINE
  }

  private static final int MIB = 1 << 20;
  private static final int LONGEST_LINE = 4 * MIB;
  private static final int LEAST_BYTES = 2 * MIB;
  private static final int MOST_BYTES = 32 * MIB;
  private static final int BYTES_PER_ROW = 200;

  /** Room for a title and a header, which are no rows. */
  private static final int SPARE_LINES = 100;

  private static final int CHUNK = 1 << 16;

  /** What is copied from a chat or a README along with the data. */
  private static final Pattern FENCE = Pattern.compile("(?m)^```\\w*+$");

  static Sample of(Path file, TextOptions options) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    End end;
    try (InputStream raw = Files.newInputStream(file);
        InputStream in = Gzip.unpacked(raw)) {
      end = copy(in, bytes, options);
    } catch (EOFException e) {
      throw refusal(file, "its gzip data ends early, so the file is truncated. Copy it again.");
    } catch (ZipException e) {
      throw refusal(file, "its gzip data is damaged (" + e.getMessage() + "). Copy it again.");
    }
    return new Sample(file, decoded(file, bytes.toByteArray(), options), end);
  }

  /** Copies until there are enough lines or bytes, so no gzip file expands any further. */
  private static End copy(InputStream in, ByteArrayOutputStream out, TextOptions options)
      throws IOException {
    int budget = Math.min(MOST_BYTES, Math.max(LEAST_BYTES, BYTES_PER_ROW * options.sampleRows()));
    byte[] chunk = new byte[CHUNK];
    int lines = 0;
    int lineStart = 0;
    while (lines < options.sampleRows() + SPARE_LINES && lineStart < budget) {
      int count = in.readNBytes(chunk, 0, CHUNK);
      for (int i = 0; i < count; i++) {
        int length = out.size() + i - lineStart;
        if (length > LONGEST_LINE) {
          out.write(chunk, 0, i);
          return End.LONG_LINE;
        } else if (chunk[i] == '\n' || chunk[i] == '\r') {
          lines += length > 0 ? 1 : 0;
          lineStart += length + 1;
        }
      }
      out.write(chunk, 0, count);
      if (count < CHUNK) {
        return End.OF_FILE;
      }
    }
    return End.OF_SAMPLE;
  }

  private static String decoded(Path file, byte[] bytes, TextOptions options) {
    Charset charset = ByteOrderMark.charsetOf(bytes, Charset.forName(options.encoding()));
    CharsetDecoder decoder = charset.newDecoder();
    CharBuffer chars = CharBuffer.allocate((int) (bytes.length * decoder.maxCharsPerByte()) + 1);
    // Half a character at the very end is left over, as part of a line that was cut.
    boolean valid = !decoder.decode(ByteBuffer.wrap(bytes), chars, false).isError();
    String text = chars.flip().toString().replace("\r\n", "\n").replace('\r', '\n');
    if (OtherKinds.isBinary(valid ? text : new String(bytes, charset), valid, options)) {
      throw refusal(file, OtherKinds.BINARY);
    } else if (!valid) {
      throw refusal(
          file,
          "line %d is not valid %s. Set the option encoding to the file's, such as windows-1252."
              .formatted(lineAt(text, text.length()), charset.name()));
    }
    String content = ByteOrderMark.strip(text);
    return content.startsWith("```") ? FENCE.matcher(content).replaceAll("") : content;
  }

  static long lineAt(String text, int index) {
    return 1 + text.chars().limit(index).filter(c -> c == '\n').count();
  }

  /**
   * Whether the last line may lack its end, since the sample or the file's writer stopped there.
   */
  boolean mayBeCut() {
    return end != End.OF_FILE || !text.endsWith("\n");
  }

  SnapshotException lineTooLong() {
    return refusal(
        "line %d is longer than the limit of %d MiB."
            .formatted(lineAt(text, text.length()), LONGEST_LINE / MIB));
  }

  SnapshotException refusal(String cause) {
    return refusal(file, cause);
  }

  private static SnapshotException refusal(Path file, String cause) {
    return new SnapshotException(Printable.line("Cannot read " + file + ": " + cause));
  }
}
