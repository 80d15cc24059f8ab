package io.schemadrift.sql.project;

import io.schemadrift.consumers.spi.Consumer;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import io.schemadrift.model.names.Names;
import io.schemadrift.model.sql.SqlToken;
import io.schemadrift.sql.dbt.DbtManifest;
import io.schemadrift.sql.syntax.Parsed;
import io.schemadrift.sql.text.Dialect;
import io.schemadrift.sql.text.MySqlText;
import io.schemadrift.sql.text.Script;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gathers SQL from all its sources. Names are looked up last, since one may make what another
 * reads.
 */
public final class Project {
  private final Snapshot snapshot;
  private final Dialect dialect;
  private final Map<String, String> schemasInSql;
  private final List<String> defaultPath;
  private final Catalog catalog;
  private final Set<TableName> produced = new HashSet<>();
  private final List<Supplier<Consumer>> pending = new ArrayList<>();

  /**
   * Starts a project.
   *
   * @param schemasInSql for a folded schema name of the snapshot, what SQL calls it
   */
  public Project(
      Snapshot snapshot,
      Dialect dialect,
      Map<String, String> schemasInSql,
      @Nullable String defaultSchema) {
    this.snapshot = snapshot;
    this.dialect = dialect;
    this.schemasInSql = schemasInSql;
    defaultPath = Stream.ofNullable(defaultSchema).toList();
    catalog = new Catalog(snapshot, schemasInSql);
  }

  /** Adds a manifest's nodes, in the dialect of its adapter unless one is given. */
  public void addDbt(DbtManifest manifest, boolean dialectIsGiven) {
    Dialect own =
        dialectIsGiven || manifest.adapter().isEmpty()
            ? dialect
            : Dialect.of(
                Dialect.Engine.named(manifest.adapter()).orElse(Dialect.Engine.GENERIC), snapshot);
    pending.addAll(new DbtProject(catalog, own, defaultPath, produced).add(manifest));
  }

  /** Adds the snapshot's views, but for those that a dbt model makes. */
  public void addViews() {
    Dialect own = Dialect.of(snapshot);
    Catalog unmapped = schemasInSql.isEmpty() ? catalog : new Catalog(snapshot, Map.of());
    for (Table view : snapshot.tables()) {
      if (view.kind().isView() && produced.add(view.name())) {
        Draft draft =
            view.viewDefinition()
                .value()
                .map(sql -> Draft.ofQuery(new Script(sql, own), cte -> false))
                .orElseGet(
                    () -> new Draft.NotUnderstood("", "its definition could not be read", 0));
        Identity identity = new Identity(view.name().toString(), null, view.name(), true);
        pending.add(
            () ->
                draft.finish(
                    identity, unmapped, SearchPath.of(List.of(view.name().schema())), Set.of()));
      }
    }
  }

  /** Adds each statement of a text. If it has several, their names end in {@code #1} and so on. */
  public void addScript(String name, @Nullable String file, String text) {
    record Entry(Draft draft, SearchPath path, @Nullable TableName result) {}
    boolean respell = dialect.engine() == Dialect.Engine.MYSQL && text.length() <= Draft.MAX_TEXT;
    Script script = new Script(respell ? MySqlText.plain(text, dialect) : text, dialect);
    SearchPath path = SearchPath.of(defaultPath);
    List<Entry> entries = new ArrayList<>();
    Optional<Draft> unsplit = Draft.ofUnsplit(script);
    if (unsplit.isPresent()) {
      entries.add(new Entry(unsplit.get(), path, null));
    }
    for (List<SqlToken> statement :
        unsplit.isPresent() ? List.<List<SqlToken>>of() : script.statements()) {
      int control = ControlStatements.length(script, statement);
      path =
          ControlStatements.schemas(statement.subList(0, control), defaultPath)
              .map(path::withSchemas)
              .orElse(path);
      if (control < statement.size()) {
        Draft draft = Draft.of(script, statement.subList(control, statement.size()), cte -> false);
        Parsed.Created created = draft.creates().orElse(null);
        TableName result = created == null ? null : declare(created, name, path.schemas());
        entries.add(new Entry(draft, path, result));
        if (created != null && result != null && created.temporary()) {
          path = path.with(created.name(), result);
        }
      }
    }
    for (int i = 0; i < entries.size(); i++) {
      Entry entry = entries.get(i);
      Identity identity =
          new Identity(
              entries.size() == 1 ? name : name + "#" + (i + 1), file, entry.result(), false);
      pending.add(() -> entry.draft().finish(identity, catalog, entry.path(), Set.of()));
    }
  }

  /** The table that others read in place of the statement, or null if something else makes it. */
  private @Nullable TableName declare(Parsed.Created created, String script, List<String> path) {
    List<String> steps = created.name();
    String table = steps.get(steps.size() - 1);
    if (created.temporary()) {
      return catalog.reserve(TableName.of(script, table));
    }
    TableName name =
        TableName.of(
            steps.size() > 1 ? steps.get(steps.size() - 2) : path.isEmpty() ? "" : path.get(0),
            table);
    TableName existing = catalog.find(steps, path, dialect).orElse(null);
    if (existing != null && !created.fromQuery()) {
      return null;
    }
    TableName result = existing == null ? catalog.declare(name, name) : existing;
    return produced.add(result) ? result : null;
  }

  /** The snapshot's or the model's name for a table that a person wrote as the SQL would. */
  public String nameOf(String table) {
    return catalog
        .find(
            Stream.of(table.split("\\.", -1)).map(Names::fold).toList(),
            defaultPath,
            new Dialect(dialect.engine(), Dialect.LetterCase.IGNORED))
        .map(TableName::toString)
        .orElse(table);
  }

  public List<Consumer> consumers() {
    return pending.stream().map(Supplier::get).toList();
  }
}
