package io.schemadrift.contracts.tree;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.parser.Parser;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;

/**
 * Makes values of YAML's events, with aliases and merge keys resolved. Tags are passed over, so no
 * object is ever constructed, and a scalar stays the text that was typed: a column may be named
 * {@code no} or {@code 010}.
 */
final class YamlTree {
  private static final Set<String> NULLS = Set.of("~", "null", "Null", "NULL");
  private static final int CHARACTERS_IN_A_VALUE = 100;

  /** An anchor's value, with what each alias of it adds to the size and to the depth. */
  private record Anchored(Value value, long size, int height) {}

  private final Path file;
  private final Parser events;
  private final Budget budget = new Budget();
  private final Map<String, Anchored> anchors = new HashMap<>();
  private int deepest;

  private YamlTree(Path file, Parser events) {
    this.file = file;
    this.events = events;
  }

  /** The documents that are not empty. */
  static List<Value> parse(Path file, String text) {
    LoaderOptions options = new LoaderOptions();
    options.setCodePointLimit(Integer.MAX_VALUE);
    StreamReader reader = new StreamReader(text);
    YamlTree tree = new YamlTree(file, new ParserImpl(reader, options));
    try {
      return tree.documents();
    } catch (MarkedYAMLException e) {
      // Its whole message quotes the lines around the fault, which may hold a password.
      boolean unclosed = String.valueOf(e.getContext()).contains("quoted scalar");
      throw tree.at(unclosed ? e.getContextMark() : e.getProblemMark())
          .error(
              "invalid YAML: "
                  + e.getProblem()
                  + (e.getContext() == null ? "" : ", " + e.getContext()));
    } catch (YAMLException | NumberFormatException e) {
      throw new Place(file, reader.getLine() + 1).error("invalid YAML: " + e.getMessage());
    }
  }

  private List<Value> documents() {
    List<Value> documents = new ArrayList<>();
    while (!events.checkEvent(Event.ID.StreamEnd)) {
      if (events.getEvent().is(Event.ID.DocumentStart)) {
        documents.add(value(1));
      }
    }
    documents.removeIf(Value::isAbsent);
    return documents;
  }

  private Value value(int depth) {
    NodeEvent event = (NodeEvent) events.getEvent();
    Place place = at(event.getStartMark());
    if (event instanceof AliasEvent) {
      Anchored target = anchors.get(event.getAnchor());
      if (target == null) {
        throw place.error(
            "an alias has no anchor that ends before it. Put a text that starts with * in quotes");
      }
      reach(target.size(), depth + target.height(), place);
      return target.value();
    }
    long before = budget.spent();
    int deepestOutside = deepest;
    deepest = 0;
    reach(1, depth, place);
    Value value = content(event, depth, place);
    if (event.getAnchor() != null) {
      anchors.put(event.getAnchor(), new Anchored(value, budget.spent() - before, deepest - depth));
    }
    deepest = Math.max(deepest, deepestOutside);
    return value;
  }

  private Value content(NodeEvent start, int depth, Place place) {
    if (start instanceof ScalarEvent scalar) {
      String text = scalar.getValue();
      reach(text.length() / CHARACTERS_IN_A_VALUE, depth, place);
      return Value.scalar(place, scalar.isPlain() && NULLS.contains(text) ? null : text);
    }
    if (start.is(Event.ID.MappingStart)) {
      return Value.mapping(place, members(depth + 1));
    }
    List<Value> items = new ArrayList<>();
    while (!endsWith(Event.ID.SequenceEnd)) {
      items.add(value(depth + 1));
    }
    return Value.list(place, items);
  }

  /** Of two equal keys the later one counts, as in dbt. A merged key yields to every other. */
  private Map<String, Value> members(int depth) {
    Map<String, Value> members = new LinkedHashMap<>();
    while (!endsWith(Event.ID.MappingEnd)) {
      Value key = value(depth);
      if (key.isMapping() || key.isList()) {
        throw key.error("a key must be a single value. Put a value that starts with {{ in quotes");
      }
      String name = key.text().orElse("null");
      Value member = value(depth);
      if (!name.equals("<<")) {
        members.put(name, member);
        continue;
      }
      for (Value merged : member.isList() ? member.items() : List.of(member)) {
        if (!merged.isMapping()) {
          throw key.error("<< can merge only mappings");
        }
        merged.members().forEach(members::putIfAbsent);
      }
    }
    return members;
  }

  private boolean endsWith(Event.ID end) {
    return events.checkEvent(end) && events.getEvent().is(end);
  }

  private void reach(long values, int depth, Place place) {
    budget.spend(values, depth, place);
    deepest = Math.max(deepest, depth);
  }

  private Place at(Mark mark) {
    return new Place(file, mark.getLine() + 1);
  }
}
