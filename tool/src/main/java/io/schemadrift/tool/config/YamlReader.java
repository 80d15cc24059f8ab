package io.schemadrift.tool.config;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import com.fasterxml.jackson.dataformat.yaml.YAMLParser;
import io.schemadrift.tool.text.ToolException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.yaml.snakeyaml.error.MarkedYAMLException;

/** Parses a YAML file into {@link Setting}s, with anchors and merge keys resolved. */
final class YamlReader {
  private static final int DEEPEST = 32;
  private static final int MOST_MERGED_KEYS = 100_000;
  private static final String QUOTE_GLOBS = "Put a pattern that starts with * in quotes";

  private final Path file;
  private final YAMLParser parser;
  private final Map<String, Setting> anchors = new HashMap<>();
  private int mergedKeys;

  private YamlReader(Path file, YAMLParser parser) {
    this.file = file;
    this.parser = parser;
  }

  static Setting read(Path file) {
    try (YAMLParser parser = new YAMLFactory().createParser(YamlText.read(file))) {
      return new YamlReader(file, parser).document();
    } catch (IOException e) {
      // The parser's own message, and so its stack trace, quotes lines that may hold a password.
      if (e.getCause() instanceof MarkedYAMLException syntax && syntax.getProblemMark() != null) {
        throw explain(file, syntax);
      }
      String why = e instanceof JsonProcessingException json ? json.getOriginalMessage() : "";
      throw new ToolException(file + " is not a YAML file: " + why.lines().findFirst().orElse(""));
    }
  }

  private static ToolException explain(Path file, MarkedYAMLException syntax) {
    String context = Objects.requireNonNullElse(syntax.getContext(), "");
    boolean unfinished = context.contains("scanning") && syntax.getContextMark() != null;
    int line = (unfinished ? syntax.getContextMark() : syntax.getProblemMark()).getLine() + 1;
    String problem =
        context.contains("alias") ? QUOTE_GLOBS : (syntax.getProblem() + " " + context).strip();
    return new Place(file, line).error("this is not valid YAML. " + problem);
  }

  private Setting document() throws IOException {
    if (parser.nextToken() == null) {
      throw new ToolException(file + " is empty");
    }
    Setting root = value("the file", here(), 0);
    while (parser.nextToken() != null) {
      if (parser.currentToken().isStructStart() || !Setting.isNull(parser.getText())) {
        throw here()
            .error("a second document starts here. Give each monitor a file, and repeat --config");
      }
    }
    return root;
  }

  private Place here() {
    return new Place(file, parser.currentTokenLocation().getLineNr());
  }

  private Setting value(String key, Place place, int depth) throws IOException {
    if (depth > DEEPEST) {
      throw place.error("it is nested more than " + DEEPEST + " levels deep");
    }
    if (parser.isCurrentAlias()) {
      Setting anchored = anchors.get(parser.getText());
      if (anchored == null) {
        throw here()
            .error("*" + parser.getText() + " names no earlier mapping or list. " + QUOTE_GLOBS);
      }
      return anchored.as(key, place);
    }
    if (parser.getTypeId() != null) {
      throw here().error("a value that starts with ! is a YAML tag, and none is known here");
    }
    String anchor = parser.getObjectId();
    Setting setting =
        switch (parser.currentToken()) {
          case START_OBJECT -> Setting.mapping(key, place, members(depth));
          case START_ARRAY -> Setting.list(key, place, items(key, depth));
          default -> Setting.scalar(key, place, parser.getText());
        };
    if (anchor != null) {
      anchors.put(anchor, setting);
    }
    return setting;
  }

  private List<Setting> items(String key, int depth) throws IOException {
    List<Setting> items = new ArrayList<>();
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      items.add(value(key, here(), depth + 1));
    }
    return items;
  }

  private List<Setting> members(int depth) throws IOException {
    Map<String, Setting> members = new LinkedHashMap<>();
    while (parser.nextToken() == JsonToken.FIELD_NAME) {
      String key = parser.currentName();
      Place place = here();
      parser.nextToken();
      if (members.putIfAbsent(key, value(key, place, depth + 1)) != null) {
        throw place.error("\"" + key + "\" is given twice");
      }
    }
    Setting merge = members.remove("<<");
    for (Setting other : merge == null ? List.<Setting>of() : merge.items()) {
      mergedKeys += other.members().size();
      if (mergedKeys > MOST_MERGED_KEYS) {
        throw other.error("more than " + MOST_MERGED_KEYS + " keys are merged");
      }
      other.members().forEach(member -> members.putIfAbsent(member.key(), member));
    }
    return List.copyOf(members.values());
  }
}
