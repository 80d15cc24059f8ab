package io.schemadrift.contracts.dbt;

import io.schemadrift.contracts.tree.TextFile;
import io.schemadrift.contracts.tree.Value;
import io.schemadrift.expect.Contracts;
import io.schemadrift.expect.spi.ContractFormat;
import io.schemadrift.source.SnapshotException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Tells dbt's property files, such as schema.yml, from the other YAML that a project holds. */
public final class PropertiesFormat implements ContractFormat {
  private static final String SECTION = "(sources|models|seeds|snapshots)";
  private static final Pattern ANY_SECTION = Pattern.compile("(?i)" + SECTION + "['\"]?\\h*+:");
  private static final Pattern TOP_SECTION = Pattern.compile("(?im)^" + SECTION + "\\h*+:");
  private static final Pattern OTHER_SIGN =
      Pattern.compile("(?im)^version\\h*+:\\h*+['\"]?2\\b|^\\h*+(columns|tables)\\h*+:");

  private final Map<String, String> environment;

  /** For the service loader. */
  public PropertiesFormat() {
    this(System.getenv());
  }

  public PropertiesFormat(Map<String, String> environment) {
    this.environment = environment;
  }

  @Override
  public Optional<Contracts> read(Path file) {
    if (!TextFile.endsIn(file, ".yml", ".yaml") || file.endsWith("dbt_project.yml")) {
      return Optional.empty();
    }
    List<Value> documents =
        parse(TextFile.read(file)).stream().filter(PropertiesFormat::isDbt).toList();
    return documents.isEmpty()
        ? Optional.empty()
        : Optional.of(new PropertyFile(new Project(file, environment)).read(documents));
  }

  private static List<Value> parse(TextFile text) {
    try {
      return text.shows(ANY_SECTION) ? text.documents() : List.of();
    } catch (SnapshotException malformed) {
      if (text.shows(TOP_SECTION) && text.shows(OTHER_SIGN)) {
        throw malformed;
      }
      return List.of();
    }
  }

  /** Helm's charts have sources too, and many programs have models. The version may be left out. */
  private static boolean isDbt(Value document) {
    if (!document.isMapping()) {
      return false;
    }
    List<Value> sections =
        PropertyFile.SECTIONS.stream()
            .map(document::get)
            .filter(section -> !section.isAbsent())
            .toList();
    Value version = document.get("version");
    if (version.isText() && version.word().equals("2")) {
      return !sections.isEmpty() && document.get("name").isAbsent();
    }
    boolean nothingElse = document.keys().size() == sections.size();
    return sections.stream()
        .filter(Value::isList)
        .flatMap(section -> section.items().stream())
        .filter(Value::isMapping)
        .anyMatch(
            item ->
                item.get("columns").or(item.get("tables")).isList()
                    || (nothingElse && item.get("name").isText()));
  }

  @Override
  public String description() {
    return "dbt's schema.yml";
  }
}
