package io.schemadrift.tool.config;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import io.schemadrift.tool.text.ToolException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.composer.Composer;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.resolver.Resolver;

/** Reads a YAML file into {@link Setting}s, with anchors and merge keys resolved. */
final class YamlReader {
  private static final int LARGEST_FILE = 1 << 20;
  private static final int MOST_MERGED_KEYS = 100_000;
  private static final Pattern ODD_INDENT = Pattern.compile("^ *([\\h&&[^ ]])\\h*+[^#]");

  /** SnakeYAML's own decoder refuses a comment in Latin-1, and UTF-16 without a byte order mark. */
  private static final JsonFactory DECODER =
      JsonFactory.builder().disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES).build();

  private final Path file;
  private final IdentityHashMap<Node, Setting> converted = new IdentityHashMap<>();
  private int mergedKeys;

  private YamlReader(Path file) {
    this.file = file;
  }

  static Setting read(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(LARGEST_FILE + 1);
      if (bytes.length > LARGEST_FILE) {
        throw new ToolException(file + " is larger than 1 MiB, the limit for a monitor file");
      }
      try (JsonParser decoded = DECODER.createParser(bytes)) {
        return new YamlReader(file)
            .parse(new BufferedReader((Reader) decoded.getInputSource()).lines().toList());
      }
    } catch (NoSuchFileException e) {
      throw new ToolException("There is no monitor file " + file, e);
    } catch (IOException | UncheckedIOException e) {
      String why = e instanceof AccessDeniedException ? "permission denied" : e.getMessage();
      throw new ToolException("Cannot read the monitor file " + file + ": " + why, e);
    }
  }

  private Setting parse(List<String> lines) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < lines.size(); i++) {
      text.append(withPlainSpaces(lines.get(i), new Place(file, i + 1))).append('\n');
    }
    StreamReader reader = new StreamReader(text.toString());
    LoaderOptions options = new LoaderOptions();
    // An anchor is converted once, however many aliases it has.
    options.setMaxAliasesForCollections(Integer.MAX_VALUE);
    try {
      return document(new Composer(new ParserImpl(reader, options), new Resolver(), options));
    } catch (MarkedYAMLException e) {
      throw explain(e);
    } catch (YAMLException e) {
      throw new Place(file, reader.getLine() + 1).error(String.valueOf(e.getMessage()));
    }
  }

  /** SnakeYAML refuses a tab after a key, and takes a non-breaking space for a letter. */
  private static String withPlainSpaces(String line, Place place) {
    Matcher indent = ODD_INDENT.matcher(line);
    if (indent.find()) {
      String with = indent.group(1).equals("\t") ? "a tab" : "a non-breaking space";
      throw place.error("it is indented with " + with + ". YAML takes only plain spaces");
    }
    // Inside quotes too: a name with a tab in it is written with \t.
    String plain = line.replaceFirst("^\\x{FEFF}+", "").replaceAll("\\h", " ").stripTrailing();
    if (plain.stripLeading().startsWith("#")) {
      return plain.replaceAll("[\\p{Cc}\\v\\x{FFFE}\\x{FFFF}]", " ");
    }
    if (!StreamReader.isPrintable(plain)) {
      throw place.error("it holds a control character, which YAML does not allow");
    }
    return plain;
  }

  /** The parser's own message, and so its stack trace, quotes lines that may hold a password. */
  private ToolException explain(MarkedYAMLException syntax) {
    String context = Objects.requireNonNullElse(syntax.getContext(), "");
    boolean unfinished = context.contains("scanning") && syntax.getContextMark() != null;
    String problem = (syntax.getProblem() + " " + context).strip();
    String advice = problem.contains("alias") ? ". Put a pattern that starts with * in quotes" : "";
    return at(unfinished ? syntax.getContextMark() : syntax.getProblemMark())
        .error("this is not valid YAML. " + problem + advice);
  }

  private Setting document(Composer documents) {
    if (!documents.checkNode()) {
      throw new ToolException(file + " is empty");
    }
    Setting root = setting("the file", documents.getNode());
    while (documents.checkNode()) {
      Setting next = setting("the file", documents.getNode());
      if (!next.isEmpty()) {
        throw next.error(
            "a second document starts here. Give each monitor a file, and repeat --config");
      }
    }
    return root;
  }

  private Place at(Mark mark) {
    return new Place(file, mark.getLine() + 1);
  }

  private Setting setting(String key, Node node) {
    Place place = at(node.getStartMark());
    Setting setting = converted.get(node);
    if (setting != null) {
      return setting.as(key, place);
    }
    if (node.isTwoStepsConstruction()) {
      throw place.error("&" + node.getAnchor() + " holds an alias of itself");
    }
    if (isTagged(node)) {
      throw place.error("a value that starts with ! is a YAML tag, and none is known here");
    }
    if (node instanceof MappingNode mapping) {
      setting = Setting.mapping(key, place, members(mapping));
    } else if (node instanceof SequenceNode list) {
      setting =
          Setting.list(
              key, place, list.getValue().stream().map(item -> setting(key, item)).toList());
    } else {
      setting = Setting.scalar(key, place, ((ScalarNode) node).getValue());
    }
    converted.put(node, setting);
    return setting;
  }

  /** A lone !, as in a pattern that was meant to be negated, leaves no trace in the node's tag. */
  private static boolean isTagged(Node node) {
    Mark start = node.getStartMark();
    return !node.getTag().startsWith(Tag.PREFIX)
        || (start.getPointer() < start.getBuffer().length
            && start.getBuffer()[start.getPointer()] == '!');
  }

  /** SnakeYAML can merge too, but sets no limit to the keys that a small file multiplies into. */
  private List<Setting> members(MappingNode mapping) {
    Map<String, Setting> members = new LinkedHashMap<>();
    for (NodeTuple member : mapping.getValue()) {
      Place place = at(member.getKeyNode().getStartMark());
      if (!(member.getKeyNode() instanceof ScalarNode name)) {
        throw place.error("a key must be a single value");
      }
      String key = name.getValue();
      if (members.putIfAbsent(key, setting(key, member.getValueNode()).as(key, place)) != null) {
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
