package io.schemadrift.tool.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.schemadrift.tool.text.ToolException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns a file as people save it into the text that a YAML parser takes, line for line. */
final class YamlText {
  private static final int LARGEST_FILE = 1 << 20;
  private static final Pattern ODD_INDENT = Pattern.compile("^ *([\\t\\h&&[^ ]])");
  private static final Pattern NO_CONTENT = Pattern.compile("\\h*(#.*)?", Pattern.DOTALL);

  private YamlText() {}

  static String read(Path file) {
    List<String> lines = new ArrayList<>();
    for (String line : decode(bytesOf(file)).lines().toList()) {
      lines.add(clean(line, new Place(file, lines.size() + 1)));
    }
    return String.join("\n", lines) + "\n";
  }

  private static byte[] bytesOf(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(LARGEST_FILE + 1);
      if (bytes.length > LARGEST_FILE) {
        throw new ToolException(file + " is larger than 1 MiB, the limit for a monitor file");
      }
      return bytes;
    } catch (NoSuchFileException e) {
      throw new ToolException("There is no monitor file " + file, e);
    } catch (IOException e) {
      String why = e instanceof AccessDeniedException ? "permission denied" : e.getMessage();
      throw new ToolException("Cannot read the monitor file " + file + ": " + why, e);
    }
  }

  private static String decode(byte[] bytes) {
    Charset charset = UTF_8;
    if (bytes.length > 1 && (bytes[0] == 0 || (bytes[0] == -2 && bytes[1] == -1))) {
      charset = StandardCharsets.UTF_16BE;
    } else if (bytes.length > 1 && (bytes[1] == 0 || (bytes[0] == -1 && bytes[1] == -2))) {
      charset = StandardCharsets.UTF_16LE;
    }
    return new String(bytes, charset).replaceFirst("^\\x{FEFF}+", "");
  }

  private static String clean(String line, Place place) {
    if (NO_CONTENT.matcher(line).matches()) {
      return "";
    }
    Matcher indent = ODD_INDENT.matcher(line);
    if (indent.find()) {
      String with = indent.group(1).equals("\t") ? "a tab" : "a non-breaking space";
      throw place.error("it is indented with " + with + ". YAML takes only plain spaces");
    }
    // Inside quotes too: a name with a tab in it is written with \t.
    return line.replaceAll("\\h", " ").stripTrailing();
  }
}
