package io.schemadrift.fleet.member;

import static java.util.stream.Collectors.groupingBy;

import io.schemadrift.diff.Differ;
import io.schemadrift.model.SchemaObject;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import io.schemadrift.model.Warning;
import io.schemadrift.model.names.Glob;
import io.schemadrift.model.names.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Cuts a snapshot into one member for each schema, in one pass over it. */
public final class Schemas {
  private final Snapshot source;
  private final Map<String, List<Table>> tables;
  private final Map<String, List<TableName>> unlisted;
  private final Map<String, List<SchemaObject>> objects;
  private final Map<Optional<String>, List<Warning>> warnings;

  private Schemas(Snapshot source) {
    this.source = source;
    tables = source.tables().stream().collect(groupingBy(table -> table.name().schema()));
    unlisted = source.unlistedTables().stream().collect(groupingBy(TableName::schema));
    objects = source.objects().stream().collect(groupingBy(SchemaObject::schema));
    warnings =
        Differ.warnings(source).stream()
            .collect(groupingBy(warning -> warning.table().map(TableName::schema)));
  }

  /** The schemas that match a glob, each named with {@code prefix} before it. */
  public static List<Member> of(String prefix, Snapshot source, List<String> globs) {
    List<Glob> patterns = globs.stream().map(Glob::of).toList();
    for (Glob glob : patterns) {
      if (source.schemas().stream().noneMatch(glob::matches)) {
        throw new IllegalArgumentException(noMatch(glob, source));
      }
    }
    Schemas schemas = new Schemas(source);
    return source.schemas().stream()
        .filter(schema -> patterns.stream().anyMatch(glob -> glob.matches(schema)))
        .map(schema -> schemas.member(prefix + schema, schema))
        .toList();
  }

  private static String noMatch(Glob glob, Snapshot source) {
    String problem = "No schema matches " + glob.text();
    if (source.isSchemaless() || source.schemas().equals(List.of(""))) {
      return problem + ", since the source has no schemas. Give each member as a source of its own";
    }
    return source.schemas().isEmpty()
        ? problem + ", since there is none in the scope " + source.scope()
        : problem + ". Nearest: " + String.join(", ", Names.nearest(glob.text(), source.schemas()));
  }

  private Member member(String name, String schema) {
    Snapshot.Builder content =
        Snapshot.builder()
            .engine(source.engine().orElse(null))
            .scope(source.scope())
            .schema(schema)
            .tables(tables.getOrDefault(schema, List.of()))
            .objects(source.objectKinds(), objects.getOrDefault(schema, List.of()));
    unlisted.getOrDefault(schema, List.of()).forEach(content::unlistedTable);
    List<Warning> own = new ArrayList<>(warnings.getOrDefault(Optional.<String>empty(), List.of()));
    own.addAll(warnings.getOrDefault(Optional.of(schema), List.of()));
    return new Member(name, Member.Extent.SCHEMA, content.build(), own);
  }
}
