package io.schemadrift.diff.compare;

import io.schemadrift.diff.Change;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.Diff;
import io.schemadrift.diff.impact.TableImpacts;
import io.schemadrift.diff.match.Declarations;
import io.schemadrift.diff.match.DiffRun;
import io.schemadrift.diff.match.GoldenSides;
import io.schemadrift.diff.match.Guesser;
import io.schemadrift.diff.match.Match;
import io.schemadrift.diff.match.Match.Grounds;
import io.schemadrift.diff.match.Pairing;
import io.schemadrift.diff.match.SchemaMapping;
import io.schemadrift.diff.match.SharedScope;
import io.schemadrift.diff.match.TableMatcher;
import io.schemadrift.diff.match.TablePair;
import io.schemadrift.diff.match.TablePair.Link;
import io.schemadrift.diff.objects.ObjectComparison;
import io.schemadrift.diff.options.DiffOptions;
import io.schemadrift.diff.options.Strictness;
import io.schemadrift.diff.sql.Renames;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import io.schemadrift.model.Warning;
import io.schemadrift.model.rewrite.GoldenForm;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/** One run of the differ: matches schemas and tables, then has each pair compared. */
public final class SnapshotComparison {
  private static final Comparator<Change> SCHEMAS_THEN_TABLES =
      Comparator.comparing((Change change) -> change.table().isPresent())
          .thenComparing(Change::schema)
          .thenComparing(change -> change.table().map(TableName::table).orElse(""));

  private final DiffOptions options;
  private final Guesser guesser;
  private final Declarations declarations;
  private final List<Change> changes = new ArrayList<>();
  private final SortedSet<Warning> warnings = new TreeSet<>();

  public SnapshotComparison(DiffOptions options, Guesser guesser) {
    this.guesser = guesser;
    this.options = options;
    this.declarations = new Declarations(options.declarations());
  }

  public Diff compare(Table before, Table after) {
    return GoldenSides.include(before, after)
        ? compareTables(GoldenForm.comparable(before), GoldenForm.comparable(after))
        : compareTables(before, after);
  }

  public Diff compare(Snapshot before, Snapshot after) {
    return GoldenSides.include(before, after)
        ? compareSnapshots(
            GoldenForm.comparable(before, after), GoldenForm.comparable(after, before))
        : compareSnapshots(before, after);
  }

  private Diff compareTables(Table before, Table after) {
    Strictness strictness = Strictness.between(before.engine(), after.engine(), options);
    boolean sameName =
        strictness.sameName(before.name().schema(), after.name().schema())
            && strictness.sameName(before.name().table(), after.name().table());
    SchemaMapping schemas = SchemaMapping.between(before, after, options);
    Link link = sameName ? Link.SAME_NAME : Link.CALLERS_CHOICE;
    DiffRun run = new DiffRun(options, declarations, guesser, true);
    declarations.noteTables(List.of(before, after));
    List<TablePair> paired = List.of(new TablePair(before, after, link, Grounds.NAME, options));
    List<TablePair> pairs = TablePairs.withColumns(paired, () -> new Renames(paired, schemas), run);
    comparePairs(pairs, new Renames(pairs, schemas));
    warnings.addAll(after.warnings());
    if (!before.knowsColumns() || !after.knowsColumns()) {
      warnings.add(
          Warning.of(
              Warning.NOTHING_COMPARED, after.name(), "the columns of one side are unknown"));
    }
    return finish(pairs, schemas);
  }

  private Diff compareSnapshots(Snapshot before, Snapshot after) {
    Strictness strictness = Strictness.between(before.engine(), after.engine(), options);
    SchemaMapping schemas = SchemaMapping.between(before, after, options, strictness);
    SharedScope scope = new SharedScope(before, after, schemas);
    DiffRun run =
        new DiffRun(options, declarations, guesser, before.database().equals(after.database()));
    declarations.noteTables(before.tables());
    declarations.noteTables(after.tables());
    TableMatcher.Result tables = TableMatcher.match(scope, strictness, run);

    List<TablePair> paired = new ArrayList<>();
    for (Match<Table> match : tables.sameName()) {
      paired.add(
          new TablePair(match.before(), match.after(), Link.SAME_NAME, match.grounds(), options));
    }
    for (Match<Table> match : tables.rest().matches()) {
      paired.add(
          new TablePair(match.before(), match.after(), Link.RENAMED, match.grounds(), options));
    }
    List<TablePair> pairs =
        TablePairs.withColumns(
            paired, () -> new Renames(paired, schemas).between(before, after), run);
    compareSchemas(scope);
    reportUnmatched(tables.rest(), schemas);
    Renames renames = new Renames(pairs, schemas).between(before, after);
    ObjectComparison objects = new ObjectComparison(scope, pairs, run, renames);
    comparePairs(pairs, renames);
    changes.addAll(objects.changes(changes));
    warnings.addAll(objects.lostKinds().stream().toList());
    warnings.addAll(Coverage.warnings(scope, tables, objects.comparesAny()));
    warnings.addAll(after.warnings());
    return finish(pairs, schemas);
  }

  private void compareSchemas(SharedScope scope) {
    Set<String> later = new HashSet<>(scope.after().schemas());
    Set<String> earlier = new HashSet<>(scope.before().schemas());
    for (String schema : scope.before().schemas()) {
      String name = scope.schemas().toAfter(schema);
      if (!later.contains(name) && scope.hasSchemaOfBefore(schema)) {
        List<Table> lost =
            scope.before().tables().stream().filter(t -> t.name().schema().equals(schema)).toList();
        changes.add(
            TableImpacts.schemaDropped(!lost.isEmpty())
                .of(
                    Change.builder(ChangeType.SCHEMA_DROPPED, name)
                        .mayBeLostAccess(
                            lost.stream().anyMatch(SnapshotComparison::hidesWithoutAccess))));
      }
    }
    for (String schema : scope.after().schemas()) {
      if (!earlier.contains(scope.schemas().toBefore(schema)) && scope.hasSchemaOfAfter(schema)) {
        changes.add(TableImpacts.NEW.of(Change.builder(ChangeType.SCHEMA_ADDED, schema)));
      }
    }
  }

  private void reportUnmatched(Pairing<Table> tables, SchemaMapping schemas) {
    for (int index : tables.removed()) {
      Table table = tables.before().get(index);
      Change.Builder dropped =
          Change.builder(ChangeType.TABLE_DROPPED, schemas.toAfter(table.name()))
              .tables(table, null)
              .renameCandidates(tables.candidatesOfBefore(index, t -> t.name().toString()))
              .mayBeLostAccess(hidesWithoutAccess(table));
      changes.add(TableImpacts.GONE.in(table).of(dropped));
    }
    for (int index : tables.added()) {
      Table table = tables.after().get(index);
      Change.Builder created =
          Change.builder(ChangeType.TABLE_CREATED, table.name())
              .tables(null, table)
              .renameCandidates(tables.candidatesOfAfter(index, t -> t.name().toString()));
      changes.add(TableImpacts.NEW.of(created));
    }
  }

  private static boolean hidesWithoutAccess(Table table) {
    return table.has(Table.Trait.HIDDEN_WITHOUT_ACCESS);
  }

  private void comparePairs(List<TablePair> pairs, Renames renames) {
    for (TablePair pair : pairs) {
      changes.addAll(new TableComparison(pair, renames, options.compareNames()).changes());
      warnings.addAll(LostKnowledge.warningsFor(pair));
    }
  }

  private Diff finish(List<TablePair> pairs, SchemaMapping schemas) {
    changes.replaceAll(new OldNames(changes)::addTo);
    changes.removeIf(change -> options.ignoredTypes().contains(change.type()));
    changes.sort(SCHEMAS_THEN_TABLES);
    changes.replaceAll(declarations::judge);
    WaiverReach.extend(changes, pairs, schemas);
    warnings.addAll(declarations.unused());
    warnings.addAll(schemas.unused());
    return Diff.of(changes, List.copyOf(warnings));
  }
}
