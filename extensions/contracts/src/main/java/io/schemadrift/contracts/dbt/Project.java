package io.schemadrift.contracts.dbt;

import io.schemadrift.contracts.tree.Place;
import io.schemadrift.contracts.tree.TextFile;
import io.schemadrift.contracts.tree.Value;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the project around a property file adds to it. Whether a model is built at all, and under
 * which name, often stands in dbt_project.yml or in the model's own SQL.
 */
final class Project {
  private static final String FILE = "dbt_project.yml";
  private static final Pattern CALL = Pattern.compile("\\{\\{-?\\s*+config\\s*+\\(");

  /** In a call of config: a setting that counts here, a string to pass over, or the call's end. */
  private static final Pattern ARGUMENT =
      Pattern.compile(
          "['\"]?\\b(alias|enabled|enforced|materialized)['\"]?\\s*+[=:]\\s*+"
              + "(\\w++\\([^()]*+\\)[^,)}]*+|[^,)}]++)|'[^']*+'|\"[^\"]*+\"|(\\)\\s*+-?}})");

  private final Path file;
  private final Path folder;
  private final @Nullable Path root;
  private final Value settings;
  private final Jinja jinja;
  private @Nullable Map<String, Path> scripts;

  Project(Path file, Map<String, String> environment) {
    this.file = file;
    folder = file.toAbsolutePath().resolveSibling("").normalize();
    Path above = folder;
    while (above != null && !Files.isRegularFile(above.resolve(FILE))) {
      above = above.getParent();
    }
    root = above;
    List<Value> documents =
        above == null ? List.of() : TextFile.read(above.resolve(FILE)).documents();
    settings = documents.isEmpty() ? Value.scalar(Place.of(file), null) : documents.get(0);
    jinja = new Jinja(this::variable, environment);
  }

  Jinja jinja() {
    return jinja;
  }

  private String name() {
    return settings.get("name").text().orElse("");
  }

  private Optional<String> variable(String name) {
    Value all = settings.get("vars");
    Value own = all.get(name());
    Value found = own.isMapping() ? own.get(name).or(all.get(name)) : all.get(name);
    return found.isText() ? found.text() : Optional.empty();
  }

  /** The configuration of a model, seed or snapshot, whose own stands in {@code declared}. */
  Config ofNode(String section, String scriptName, List<String> names, List<Value> declared) {
    List<Value> layers = new ArrayList<>(declared);
    if (root != null) {
      Optional<Path> script = script(scriptName);
      script.ifPresent(sql -> layers.add(0, inScript(sql)));
      layers.addAll(inProject(section, script.orElse(folder.resolve(FILE)), names));
    }
    return new Config(jinja, layers);
  }

  Config ofSource(String source, String table, List<Value> declared) {
    List<Value> layers = new ArrayList<>(declared);
    layers.addAll(inProject("sources", folder.resolve(FILE), List.of(source, table)));
    return new Config(jinja, layers);
  }

  /** The mappings on the way from the project's name over the folders to the names, last first. */
  private List<Value> inProject(String section, Path inFolder, List<String> names) {
    if (root == null) {
      return List.of();
    }
    List<String> steps = new ArrayList<>(List.of(name()));
    Path path = root.relativize(inFolder);
    for (int i = depthOfTop(section, path); i < path.getNameCount() - 1; i++) {
      steps.add(path.getName(i).toString());
    }
    steps.addAll(names);
    List<Value> layers = new ArrayList<>();
    Value layer = settings.get(section);
    for (int i = 0; layer.isMapping(); i++) {
      layers.add(0, layer);
      layer = i < steps.size() ? layer.get(steps.get(i)) : layer.holding(null);
    }
    return layers;
  }

  /** How many names of a path belong to the folder that holds all models, seeds or snapshots. */
  private int depthOfTop(String section, Path path) {
    String kind = section.equals("sources") ? "model" : section.substring(0, section.length() - 1);
    return settings.get(kind + "-paths").items().stream()
        .map(top -> top.requiredText().replaceAll("^\\./|/$", ""))
        .filter(top -> path.toString().replace('\\', '/').startsWith(top + "/"))
        .map(top -> top.split("/", -1).length)
        .findFirst()
        .orElse(1);
  }

  /** A model's SQL, if it lies beside or below the property file. */
  private Optional<Path> script(String name) {
    if (scripts == null) {
      Map<String, Path> found = new HashMap<>();
      try (Stream<Path> files =
          Files.find(
              folder,
              Integer.MAX_VALUE,
              (path, is) -> is.isRegularFile() && TextFile.endsIn(path, ".sql"))) {
        files.sorted().forEach(sql -> found.putIfAbsent(String.valueOf(sql.getFileName()), sql));
      } catch (IOException e) {
        throw Place.of(file).unreadable(e);
      } catch (UncheckedIOException e) {
        throw Place.of(file).error("a folder below it cannot be listed: " + e.getMessage());
      }
      scripts = found;
    }
    return Optional.ofNullable(scripts.get(name + ".sql"));
  }

  private static Value inScript(Path sql) {
    Place place = Place.of(sql);
    String text = TextFile.read(sql).text();
    Map<String, Value> found = new HashMap<>();
    Matcher argument = ARGUMENT.matcher(text);
    for (Matcher call = CALL.matcher(text); call.find(); ) {
      if (text.lastIndexOf("{#", call.start()) > text.lastIndexOf("#}", call.start())) {
        continue;
      }
      argument.region(call.end(), text.length());
      while (argument.find() && argument.group(3) == null) {
        if (argument.group(1) != null) {
          found.put(argument.group(1), Value.scalar(place, "{{ " + argument.group(2) + " }}"));
        }
      }
      break;
    }
    if (found.containsKey("enforced")) {
      found.put("contract", Value.mapping(place, Map.copyOf(found)));
    }
    return Value.mapping(place, found);
  }
}
