package io.schemadrift.diff.objects;

import io.schemadrift.diff.Change;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.impact.Judgement;
import io.schemadrift.diff.impact.ObjectEdit;
import io.schemadrift.diff.impact.ObjectImpacts;
import io.schemadrift.diff.match.ColumnMatcher;
import io.schemadrift.diff.match.DiffRun;
import io.schemadrift.diff.match.Match;
import io.schemadrift.diff.match.Pairing;
import io.schemadrift.diff.match.SharedScope;
import io.schemadrift.diff.match.TablePair;
import io.schemadrift.diff.sql.Renames;
import io.schemadrift.diff.sql.SqlEquivalence;
import io.schemadrift.model.ObjectKind;
import io.schemadrift.model.SchemaObject;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import io.schemadrift.model.Warning;
import io.schemadrift.model.uses.ObjectUses;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * Lists the changes of objects. They are matched before the tables are compared, whose types and
 * defaults follow their renames, and compared afterwards, since columns tell some of their changes.
 */
public final class ObjectComparison {
  private final SharedScope scope;
  private final List<TablePair> tables;
  private final DiffRun run;
  private final Renames renames;
  private final Texts texts;
  private final Owners owners;
  private final ObjectMatcher matcher;
  private final List<Pairing<SchemaObject>> kinds;
  private final ObjectImpacts impacts;
  private final List<Change> changes = new ArrayList<>();

  /** Matches the objects, and tells {@code renames} of those that have another name. */
  public ObjectComparison(SharedScope scope, List<TablePair> tables, DiffRun run, Renames renames) {
    this.scope = scope;
    this.run = run;
    this.renames = renames;
    boolean comparable =
        scope.before().engine().equals(scope.after().engine())
            && !(scope.before().objects().isEmpty() && scope.after().objects().isEmpty());
    this.tables = comparable ? tables : List.of();
    texts = new Texts(scope.after().engine().orElse(""), this.tables, scope.schemas());
    owners = new Owners(this.tables);
    matcher = new ObjectMatcher(scope, owners, run, texts, renames.ofObjects());
    kinds = comparable ? matcher.match() : List.of();
    impacts =
        new ObjectImpacts(
            this.tables,
            scope.after().objects(),
            kinds.stream()
                .flatMap(objects -> objects.matches().stream())
                .map(Match::after)
                .toList());
  }

  /** Whether a schema has objects that were compared. Then an empty diff proves something. */
  public boolean comparesAny() {
    return kinds.stream()
        .anyMatch(
            objects ->
                anyOfASchema(objects.before(), true) || anyOfASchema(objects.after(), false));
  }

  private boolean anyOfASchema(List<SchemaObject> objects, boolean earlier) {
    return objects.stream()
        .anyMatch(
            one -> one.kind() != ObjectKind.GRANT && scope.hasWholeSchema(one.schema(), earlier));
  }

  /** A warning if the later side did not read objects that the earlier one has. */
  public Optional<Warning> lostKinds() {
    Set<ObjectKind> read = scope.after().objectKinds();
    String lost =
        scope.before().objects().stream()
            .map(SchemaObject::kind)
            .filter(kind -> !read.contains(kind))
            .distinct()
            .sorted()
            .map(ObjectKind::id)
            .collect(Collectors.joining(", "));
    // A file of an earlier release may be the later side, and it knows no kind at all.
    return lost.isEmpty()
            || read.isEmpty()
            || !scope.before().engine().equals(scope.after().engine())
        ? Optional.empty()
        : Optional.of(
            Warning.of(
                Warning.BECAME_UNKNOWN,
                "These kinds of object were not read again, and are not compared: " + lost));
  }

  /** The changes, given those of the tables. */
  public List<Change> changes(List<Change> ofTables) {
    ToldByColumns columns = new ToldByColumns(tables, kinds.isEmpty() ? List.of() : ofTables);
    for (Pairing<SchemaObject> objects : kinds) {
      for (SchemaObject gone : unmatched(objects.before(), objects.removed(), true)) {
        add(
            change(ChangeType.OBJECT_DROPPED, gone, true).objects(gone, null),
            impacts.dropped(gone, owners.of(gone, true)));
      }
      for (SchemaObject fresh : unmatched(objects.after(), objects.added(), false)) {
        add(
            change(ChangeType.OBJECT_CREATED, fresh, false).objects(null, fresh),
            impacts.created(fresh));
      }
      objects.matches().stream()
          .filter(match -> matters(match.before(), true) || matters(match.after(), false))
          .forEach(match -> compare(match, columns));
    }
    return changes;
  }

  /** Those that the other side would have listed, had they been there. */
  private List<SchemaObject> unmatched(List<SchemaObject> objects, int[] places, boolean earlier) {
    Snapshot other = earlier ? scope.after() : scope.before();
    Map<Boolean, List<SchemaObject>> listed =
        Arrays.stream(places)
            .mapToObj(objects::get)
            .collect(Collectors.partitioningBy(one -> isAlwaysListed(one, earlier)));
    List<SchemaObject> unmatched = new ArrayList<>(listed.getOrDefault(true, List.of()));
    unmatched.addAll(usedOn(other, listed.getOrDefault(false, List.of()), earlier));
    if (unmatched.isEmpty() || unmatched.get(0).kind() != ObjectKind.SEQUENCE) {
      return unmatched;
    }
    Set<TableName> serial = ToldByColumns.serialSequences(other);
    return unmatched.stream()
        .filter(one -> !serial.contains(TableName.of(one.schema(), one.name())))
        .toList();
  }

  /**
   * One that only a table brings into the scope may merely have come into use, or gone out of it.
   * It is known to be absent only from a side that names it.
   */
  private List<SchemaObject> usedOn(Snapshot other, List<SchemaObject> objects, boolean earlier) {
    if (objects.isEmpty()) {
      return objects;
    }
    UnaryOperator<String> schema = earlier ? scope.schemas()::toAfter : scope.schemas()::toBefore;
    UnaryOperator<SchemaObject> there =
        one -> one.toBuilder().schema(schema.apply(one.schema())).build();
    Predicate<SchemaObject> used = ObjectUses.wouldUse(other, objects.stream().map(there).toList());
    return objects.stream().filter(one -> used.test(there.apply(one))).toList();
  }

  private boolean isAlwaysListed(SchemaObject object, boolean earlier) {
    if (object.schema().isEmpty()) {
      return matters(object, earlier);
    }
    return object.table().isPresent()
        || (object.kind() == ObjectKind.GRANT && object.signature().isPresent())
        || scope.hasWholeSchema(object.schema(), earlier);
  }

  /** Every snapshot has the objects of the whole database, but they matter through its tables. */
  private boolean matters(SchemaObject object, boolean earlier) {
    return !object.schema().isEmpty()
        || scope.hasWholeSchema("", earlier)
        || object.usedBy().stream().anyMatch(table -> owners.has(table, earlier));
  }

  private void compare(Match<SchemaObject> match, ToldByColumns columns) {
    SchemaObject was = match.before();
    SchemaObject is = match.after();
    boolean renamed =
        !matcher.comparedName(was).equals(matcher.comparedName(is))
            || (is.table().isEmpty()
                && is.kind() != ObjectKind.GRANT
                && !scope.schemas().toAfter(was.schema()).equals(is.schema()));
    if (renamed) {
      add(
          match.grounds().addTo(change(ChangeType.OBJECT_RENAMED, is, false).objects(was, is)),
          ObjectImpacts.renamed(is));
    }
    if (was.equals(is)) {
      return;
    }
    TablePair owner = owners.of(is, false).orElse(null);
    SqlEquivalence sql = new SqlEquivalence(owner != null ? owner : standIn(was, is), renames);
    ObjectEdit edit =
        new Aspects(texts, owners, owner, sql)
            .between(was, is)
            .without(
                attribute -> columns.tell(is, attribute),
                run.options().ignoredTypes().contains(ChangeType.COMMENT_CHANGED));
    if (!edit.aspects().isEmpty()) {
      add(
          change(ChangeType.OBJECT_CHANGED, is, false).objects(was, is).aspects(edit.aspects()),
          impacts.changed(edit));
    }
  }

  /** A table without columns, in which the expressions of an object of a schema are read. */
  private TablePair standIn(SchemaObject was, SchemaObject is) {
    Table.Builder table =
        Table.builder(TableName.of(was.schema(), "")).engine(scope.after().engine().orElse(null));
    return ColumnMatcher.pair(
        table.build(),
        table.name(TableName.of(is.schema(), "")).build(),
        TablePair.Link.CALLERS_CHOICE,
        Match.Grounds.NAME,
        run);
  }

  private Change.Builder change(ChangeType type, SchemaObject object, boolean earlier) {
    return owners
        .of(object, earlier)
        .map(owner -> owner.changeOfPart(type))
        .orElseGet(
            () ->
                Change.builder(
                    type, earlier ? scope.schemas().toAfter(object.schema()) : object.schema()));
  }

  private void add(Change.Builder change, Judgement judgement) {
    changes.add(judgement.of(change));
  }
}
