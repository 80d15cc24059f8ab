package io.schemadrift.contracts.dbt;

import io.schemadrift.contracts.draft.Draft;
import io.schemadrift.contracts.tree.Value;
import io.schemadrift.expect.Contracts;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the tables in a property file, under the names that dbt would give them. */
final class PropertyFile {
  static final List<String> SECTIONS = List.of("sources", "models", "seeds", "snapshots");

  private static final Set<String> FILE_KEYS =
      keys("anchors models seeds snapshots sources version");
  private static final Set<String> SOURCE_KEYS = keys("database loader quoting schema tables");
  private static final Set<String> TABLE_KEYS =
      keys(
          "access columns constraints data_tests identifier latest_version quoting tests versions");
  private static final Set<String> COLUMN_KEYS =
      keys("constraints data_tests data_type quote tests");

  private final Draft draft = new Draft();
  private final Project project;
  private final Jinja jinja;

  PropertyFile(Project project) {
    this.project = project;
    jinja = project.jinja();
  }

  private static Set<String> keys(String own) {
    return Set.of((own + " config description docs meta name tags").split(" ", -1));
  }

  Contracts read(List<Value> documents) {
    for (Value document : documents) {
      draft.skipOtherKeys(document, FILE_KEYS);
      for (String section : SECTIONS) {
        for (Value resource : document.get(section).items()) {
          if (section.equals("sources")) {
            source(resource);
          } else {
            node(section, resource);
          }
        }
      }
    }
    return draft.build();
  }

  private void source(Value source) {
    draft.skipOtherKeys(source, SOURCE_KEYS);
    String name = source.get("name").requiredText();
    String schema = jinja.render(source.get("schema").or(source.get("name"))).text().orElse("");
    for (Value table : source.get("tables").items()) {
      draft.skipOtherKeys(table, TABLE_KEYS);
      List<Value> own = List.of(table.get("config"), table, source.get("config"), source);
      Config config = project.ofSource(name, table.get("name").requiredText(), own);
      Value identifier = table.get("identifier").or(table.get("name"));
      relation(schema, identifier, config, true, table, table.holding(null));
    }
  }

  private void node(String section, Value node) {
    draft.skipOtherKeys(node, TABLE_KEYS);
    String name = node.get("name").requiredText();
    List<Value> versions = node.get("versions").items();
    if (versions.isEmpty()) {
      Config config =
          project.ofNode(section, name, List.of(name), List.of(node.get("config"), node));
      // Any other schema's name starts with the target's, which only a profile has.
      String schema = config.rendered("target_schema").text().orElse("");
      relation(
          schema,
          config.get("alias").or(node.get("name")),
          config,
          false,
          node,
          node.holding(null));
    }
    for (Value version : versions) {
      String suffix = "_v" + version.get("v").requiredText();
      String script = version.get("defined_in").text().orElse(name + suffix);
      Config config =
          project.ofNode(
              section,
              script,
              List.of(name, suffix.substring(1)),
              List.of(version.get("config"), node.get("config"), node));
      Value alias = config.get("alias").or(version.holding(name + suffix.replace('.', '_')));
      relation("", alias, config, false, node, version);
    }
  }

  /** A version's constraints and tests replace the model's, if it has any. */
  private void relation(
      String schema, Value name, Config config, boolean isSource, Value table, Value version) {
    Value rendered = jinja.render(name);
    if (rendered.isAbsent()) {
      draft.skip("the table " + name.requiredText());
      return;
    }
    Relation.start(draft, schema, rendered.requiredText(), config, isSource, "")
        .ifPresent(
            relation -> {
              List<Value> columns = columns(table, version);
              columns.forEach(column -> draft.skipOtherKeys(column, COLUMN_KEYS));
              relation.columns(columns);
              relation.constraints(
                  (version.get("constraints").isEmpty() ? table : version).get("constraints"));
              boolean inherits = version.get("data_tests").or(version.get("tests")).isAbsent();
              relation.tests(inherits ? table : version).forEach(relation::test);
            });
  }

  /** Those of the table's columns that a version includes, and then its own, which replace them. */
  private static List<Value> columns(Value table, Value version) {
    Predicate<String> included = name -> true;
    Map<String, Value> own = new LinkedHashMap<>();
    for (Value column : version.get("columns").items()) {
      if (column.get("include").or(column.get("exclude")).isAbsent()) {
        own.put(column.get("name").requiredText(), column);
      } else {
        Predicate<String> among =
            column.get("include").isList() ? names(column.get("include"))::contains : name -> true;
        included = among.and(Predicate.not(names(column.get("exclude"))::contains));
      }
    }
    List<Value> inherited = new ArrayList<>();
    for (Value column : table.get("columns").items()) {
      String name = column.get("name").requiredText();
      if (included.test(name) && !own.containsKey(name)) {
        inherited.add(column);
      }
    }
    return Stream.concat(inherited.stream(), own.values().stream()).toList();
  }

  private static Set<String> names(Value list) {
    return list.items().stream().map(Value::requiredText).collect(Collectors.toSet());
  }
}
