package io.schemadrift.diff.match;

import io.schemadrift.diff.Change;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.Differ;
import io.schemadrift.diff.match.Match.Grounds;
import io.schemadrift.diff.options.DiffOptions;
import io.schemadrift.diff.options.IdentityTrust.Proof;
import io.schemadrift.diff.options.Strictness;
import io.schemadrift.model.Column;
import io.schemadrift.model.Fact;
import io.schemadrift.model.Table;
import io.schemadrift.model.names.Glob;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** A table before and after, with its columns matched. */
public final class TablePair {
  /** Why the two are compared. */
  public enum Link {
    SAME_NAME,
    RENAMED,
    /** Two tables of different names, given to {@link Differ#diff(Table, Table)}. */
    CALLERS_CHOICE
  }

  private final Table before;
  private final Table after;
  private final Link link;
  private final Grounds grounds;
  private final Strictness strictness;
  private final Proof proof;
  private final List<Glob> ignoredColumns;
  private final Optional<ColumnTree> columns;
  private final Recreation recreation;
  private final Map<String, String> newColumnNames = new HashMap<>();
  private final Set<String> takenNames = new HashSet<>();

  /** A pair whose columns are not matched yet. */
  public TablePair(Table before, Table after, Link link, Grounds grounds, DiffOptions options) {
    this.before = DriverReading.corrected(before, after);
    this.after = DriverReading.corrected(after, before);
    this.link = link;
    this.grounds = grounds;
    strictness = Strictness.between(before.engine(), after.engine(), options);
    proof = options.identityTrust().proofFor(before, after);
    ignoredColumns = options.ignoredColumnsOf(before, after);
    columns = Optional.empty();
    recreation = Recreation.NONE;
  }

  /** The same pair, with its columns matched. */
  TablePair(TablePair pair, Optional<ColumnTree> columns, Recreation recreation) {
    before = pair.before;
    after = pair.after;
    link = pair.link;
    grounds = pair.grounds;
    strictness = pair.strictness;
    proof = pair.proof;
    ignoredColumns = pair.ignoredColumns;
    this.columns = columns;
    this.recreation = recreation;
    for (Match<Column> match : columns.map(tree -> tree.pairing().matches()).orElse(List.of())) {
      if (!match.before().name().equals(match.after().name())) {
        newColumnNames.put(match.before().name(), match.after().name());
        takenNames.add(match.after().name());
      }
    }
  }

  public Recreation recreation() {
    return recreation;
  }

  public Table before() {
    return before;
  }

  public Table after() {
    return after;
  }

  /** Starts a change of one of its columns, keys or objects. */
  public Change.Builder changeOfPart(ChangeType type) {
    return Change.builder(type, after.name()).enclosingTables(before, after);
  }

  public Link link() {
    return link;
  }

  public Grounds grounds() {
    return grounds;
  }

  public Strictness strictness() {
    return strictness;
  }

  /** Whether a side is made of files that are {@linkplain Fact#SELF_DESCRIBING each read alone}. */
  public boolean hasSelfDescribingFiles() {
    return areSelfDescribing(before, after);
  }

  /** The same for two tables that are no pair yet. */
  public static boolean areSelfDescribing(Table before, Table after) {
    return Fact.SELF_DESCRIBING.equals(before.facts().get(Fact.NEVER_CONVERTS_DATA))
        || Fact.SELF_DESCRIBING.equals(after.facts().get(Fact.NEVER_CONVERTS_DATA));
  }

  Proof proof() {
    return proof;
  }

  /** The matched columns. Empty if they are equal on both sides, or unknown on one. */
  public Optional<ColumnTree> columns() {
    return columns;
  }

  public boolean ignores(String dottedPath) {
    return ignoredColumns.stream().anyMatch(glob -> glob.matches(dottedPath));
  }

  /** Whether both sides looked for the fact, and speak of it in the same words. */
  public boolean compares(Fact fact) {
    return strictness.sameDialect() && before.knows(fact) && after.knows(fact);
  }

  /** Whether a fact of the table as a whole is compared, and has another value. */
  public boolean differsIn(Fact fact) {
    return differsIn(fact, before.facts(), after.facts());
  }

  /** The same for one of its parts. */
  public boolean differsIn(Fact fact, Map<Fact, String> was, Map<Fact, String> is) {
    return !Objects.equals(was.get(fact), is.get(fact)) && compares(fact);
  }

  public boolean ignoresAnyColumn() {
    return !ignoredColumns.isEmpty();
  }

  /** Whether a column that a key or an expression named before is the one that it names now. */
  public boolean sameColumn(String nameBefore, String nameAfter) {
    if (newColumnNames.isEmpty() && nameBefore.equals(nameAfter)) {
      return true;
    }
    String was = before.findColumn(nameBefore).map(Column::name).orElse(nameBefore);
    String is = after.findColumn(nameAfter).map(Column::name).orElse(nameAfter);
    String expected = newColumnNames.get(was);
    if (expected != null) {
      return expected.equals(is);
    }
    return strictness.sameName(was, is) && !takenNames.contains(is);
  }

  public String newNameOf(String column) {
    return newColumnNames.getOrDefault(column, column);
  }

  public boolean sameColumns(List<String> namesBefore, List<String> namesAfter) {
    return Lists.pairwise(namesBefore, namesAfter, this::sameColumn);
  }
}
