package io.schemadrift.contracts.tree;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A file's text, in which a format looks for its marks before it has the text parsed. */
public final class TextFile {
  private static final int LARGEST = 16 << 20;

  /** SnakeYAML's time grows with the square of a token's length. */
  private static final int LONGEST_YAML_LINE = 1 << 20;

  /** Without its table of names, Jackson decodes through a reader, which takes any UTF. */
  private static final JsonFactory DECODER =
      JsonFactory.builder().disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES).build();

  private static final Pattern JSON = Pattern.compile("\\s*+\\{\\s*+\"");

  /** What pasting leaves behind, and SnakeYAML refuses or takes for a part of a word. */
  private static final Pattern STRAY =
      Pattern.compile(
          "[\\p{Cc}&&[^\\t]]|[\\x{2028}\\x{2029}\\x{FFFE}\\x{FFFF}]|(?:\\G|(?<=[-:,\\[]))[\\h&&[^\\t]]|(?<=[^\\t ])\\t++");

  private final Path file;
  private final String text;
  private final boolean whole;

  private TextFile(Path file, String text, boolean whole) {
    this.file = file;
    this.text = text;
    this.whole = whole;
  }

  /** Whether the file's name has one of these endings, in any letter case. */
  public static boolean endsIn(Path file, String... endings) {
    return Stream.of(endings).anyMatch(file.toString().toLowerCase(Locale.ROOT)::endsWith);
  }

  /** Reads no more than the limit, since the file may be another program's. */
  public static TextFile read(Path file) {
    try (InputStream in = Files.newInputStream(file);
        JsonParser decoded = DECODER.createParser(in.readNBytes(LARGEST))) {
      StringWriter text = new StringWriter();
      ((Reader) decoded.getInputSource()).transferTo(text);
      return new TextFile(file, text.toString().replace("\uFEFF", ""), in.read() < 0);
    } catch (CharConversionException notText) {
      return new TextFile(file, "", true);
    } catch (IOException e) {
      throw Place.of(file).unreadable(e);
    }
  }

  public String text() {
    return text;
  }

  public boolean shows(Pattern mark) {
    return mark.matcher(text).find();
  }

  /** The one document of JSON, or those of YAML. */
  public List<Value> documents() {
    if (!whole) {
      throw Place.of(file).error("it is larger than the limit of 16 MiB");
    }
    if (JSON.matcher(text).lookingAt()) {
      return List.of(JsonTree.parse(file, text));
    }
    StringBuilder yaml = new StringBuilder();
    int number = 0;
    for (String line : (Iterable<String>) text.lines()::iterator) {
      number++;
      if (line.length() > LONGEST_YAML_LINE) {
        throw new Place(file, number).error("the line is longer than the limit of 1 MiB");
      }
      yaml.append(tidy(line)).append('\n');
    }
    return YamlTree.parse(file, yaml.toString());
  }

  private static String tidy(String line) {
    String plain = STRAY.matcher(line).replaceAll(" ");
    int end = plain.length();
    while (end > 0
        && (plain.charAt(end - 1) == '\t' || Character.isSpaceChar(plain.charAt(end - 1)))) {
      end--;
    }
    return plain.substring(0, end);
  }
}
