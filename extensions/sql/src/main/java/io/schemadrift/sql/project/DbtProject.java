package io.schemadrift.sql.project;

import io.schemadrift.consumers.spi.Consumer;
import io.schemadrift.model.TableName;
import io.schemadrift.model.names.Names;
import io.schemadrift.sql.dbt.DbtManifest;
import io.schemadrift.sql.dbt.DbtNode;
import io.schemadrift.sql.syntax.Expr;
import io.schemadrift.sql.syntax.From;
import io.schemadrift.sql.syntax.Item;
import io.schemadrift.sql.syntax.Query;
import io.schemadrift.sql.text.Dialect;
import io.schemadrift.sql.text.Script;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes consumers of the models, snapshots and exposures of one manifest. */
final class DbtProject {
  /** How dbt names the CTE that it makes of an ephemeral model. */
  private static final String PASTED = "__dbt__cte__";

  private final Catalog catalog;
  private final Dialect dialect;
  private final List<String> path;
  private final Set<TableName> produced;
  private final Map<String, List<TableName>> tablesById = new HashMap<>();
  private final Map<String, Integer> pastedCtes = new HashMap<>();
  private final Set<String> names = new HashSet<>();

  DbtProject(Catalog catalog, Dialect dialect, List<String> path, Set<TableName> produced) {
    this.catalog = catalog;
    this.dialect = dialect;
    this.path = path;
    this.produced = produced;
  }

  List<Supplier<Consumer>> add(DbtManifest manifest) {
    List<Supplier<Consumer>> pending = new ArrayList<>();
    for (DbtNode node : manifest.nodes()) {
      TableName relation = node.relation();
      if (node.kind() == DbtNode.Kind.SOURCE && relation != null) {
        // With a schema that was not mapped, it may be any table of that name.
        tablesById.put(
            node.id(),
            catalog
                .find(relation)
                .map(Stream::of)
                .orElseGet(() -> catalog.allNamed(relation.table()))
                .toList());
        continue;
      }
      TableName result = declare(node);
      tablesById.put(node.id(), Stream.ofNullable(result).toList());
      String name = relation == null ? node.name() : relation.toString();
      Identity identity =
          new Identity(names.add(name) ? name : node.id(), node.file(), result, false);
      pending.add(() -> consumer(node, identity));
    }
    return pending;
  }

  private @Nullable TableName declare(DbtNode node) {
    TableName relation = node.relation();
    if (node.kind() == DbtNode.Kind.EPHEMERAL) {
      if (node.compiledSql() != null) {
        pastedCtes.merge(Names.fold(PASTED + node.name()), 1, Integer::sum);
      }
      return catalog.declare(TableName.of("", PASTED + node.name()), TableName.of("", node.name()));
    } else if (relation == null) {
      return null;
    }
    TableName table = catalog.find(relation).orElseGet(() -> catalog.declare(relation, relation));
    return produced.add(table) ? table : null;
  }

  private Consumer consumer(DbtNode node, Identity identity) {
    Set<TableName> inputs = new LinkedHashSet<>();
    node.dependsOn().forEach(id -> inputs.addAll(tablesById.getOrDefault(id, List.of())));
    String raw = node.rawSql();
    String compiled = node.compiledSql();
    if (raw == null && compiled == null) {
      boolean python = node.kind() != DbtNode.Kind.SEED && node.kind() != DbtNode.Kind.EXPOSURE;
      return new FoundConsumer(
          identity, inputs, new FoundConsumer.ReadsAll(python ? "it is not SQL" : null));
    }
    Script script = new Script(compiled != null ? compiled : Objects.requireNonNull(raw), dialect);
    if (compiled != null && raw != null) {
      script = script.compiledFrom(raw);
    }
    Consumer consumer =
        Draft.ofQuery(script, this::isPasted)
            .finish(identity, catalog, SearchPath.of(path), inputs);
    if (!node.addedColumns().isEmpty()
        && consumer instanceof FoundConsumer found
        && found.logic() instanceof FoundConsumer.Statement sql) {
      Query query = withColumns(sql.query(), node.addedColumns());
      return new FoundConsumer(
          identity,
          found.inputs(),
          new FoundConsumer.Statement(query, dialect, sql.names(), sql.hidden()));
    }
    return consumer;
  }

  /** Where two packages have an ephemeral model of one name, the CTE's own text must tell which. */
  private boolean isPasted(String cte) {
    return pastedCtes.getOrDefault(Names.fold(cte), 0) == 1;
  }

  /** {@code SELECT *, columns FROM (query)}, as dbt builds a snapshot. */
  private Query withColumns(Query query, List<String> columns) {

    List<Item> items = new ArrayList<>(List.of(Item.star(0)));
    columns.forEach(name -> items.add(new Item(Expr.NOTHING, dialect.key(name, false), 0)));
    return Query.Select.of(
        items, List.of(new From.Derived(query, false, new From.As(null, List.of(), 0))));
  }
}
