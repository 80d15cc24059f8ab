package io.schemadrift.diff.sql;

import io.schemadrift.diff.match.ColumnTree;
import io.schemadrift.diff.match.Match;
import io.schemadrift.diff.match.TablePair;
import io.schemadrift.diff.sql.Term.Kind;
import io.schemadrift.model.Column;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import io.schemadrift.model.names.Names;
import io.schemadrift.model.sql.Ascii;
import io.schemadrift.model.sql.Quotes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** One of the two snapshots, as the SQL text of one of its tables sees it. */
final class Side {
  private final Table owner;
  private final @Nullable TablePair ownerPair;
  private final Renames renames;
  private final boolean earlier;
  private final Dialect dialect;
  private final @Nullable Lineage lineage;

  /** Many subqueries of one query may read the same wide table. */
  private final Map<Reading, Columns> read = new HashMap<>();

  private record Reading(TablePair table, String prefix) {}

  private Side(
      Table owner,
      @Nullable TablePair ownerPair,
      Renames renames,
      boolean earlier,
      @Nullable Lineage lineage) {
    this.lineage = lineage;
    this.owner = owner;
    this.ownerPair = ownerPair;
    this.renames = renames;
    this.earlier = earlier;
    dialect = Dialect.of(owner);
  }

  static Side before(TablePair pair, Renames renames) {
    return new Side(pair.before(), pair, renames, true, null);
  }

  static Side after(TablePair pair, Renames renames) {
    return new Side(pair.after(), pair, renames, false, null);
  }

  /** A table that is compared with none. */
  static Side alone(Table table) {
    return new Side(table, null, Renames.none(), false, null);
  }

  /** The same side, with keys that say what a column is computed from. It follows no guess. */
  Side tracing(Lineage traced) {
    return new Side(owner, ownerPair, renames, earlier, traced);
  }

  Optional<Lineage> lineage() {
    return Optional.ofNullable(lineage);
  }

  /** What sets the two sides' keys apart, if only a guess joins them and guesses don't count. */
  private String doubt(Match.Grounds grounds) {
    return lineage != null && earlier && grounds.confidence() < 1 ? "guessed " : "";
  }

  Dialect dialect() {
    return dialect;
  }

  /** One text for the ways to write a name, in quotes, that the engine takes for the same. */
  String spell(String name) {
    if (ownerPair != null && ownerPair.strictness().anyCase()) {
      return Names.fold(name);
    }
    return dialect.ignoresCase() ? Ascii.fold(name) : name;
  }

  List<Term> parse(String sql) {
    return TermParser.parse(sql, this::spell);
  }

  String ownSchema() {
    return spell(owner.name().schema());
  }

  /** A scope in which the table's own columns can be named, as in a check. */
  NameScope ownScope() {
    NameScope scope = NameScope.outermost(this);
    Columns columns = columns(owner, ownerPair, "");
    scope.add(spell(owner.name().table()), new NameScope.Source("#", ownSchema(), false, columns));
    return scope;
  }

  /** The schema that a table's name is looked up in. */
  String schemaOf(Term table) {
    if (!table.qualifiers().isEmpty()) {
      return schemaNamed(table.qualifiers());
    }
    return dialect
        .fallbackSchema()
        .filter(other -> find(ownSchema(), table).isEmpty() && find(other, table).isPresent())
        .orElseGet(this::ownSchema);
  }

  /** The schema that these qualifiers name. */
  String schemaNamed(List<String> qualifiers) {
    boolean inOwnCatalog =
        dialect.keepsOwnCatalog()
            && qualifiers.size() == 2
            && qualifiers.get(0).equals(spell(renames.database(earlier)));
    return inOwnCatalog ? qualifiers.get(1) : String.join(".", qualifiers);
  }

  /** A table by its later name. One that is not on both sides has only the name in the text. */
  Referent table(Term name) {
    String schema = schemaOf(name);
    String key =
        find(schema, name)
            .map(
                pair ->
                    doubt(pair.grounds())
                        + key(pair.after().name().schema(), pair.after().name().table()))
            .orElseGet(() -> key(renames.commonSchema(schema, earlier), name.text()));
    return Referent.of(name.text(), key);
  }

  private String key(String schema, String table) {
    return Quotes.name(spell(schema)) + "." + Quotes.name(spell(table));
  }

  /** The columns of a table that a query names. Each key starts with {@code prefix}. */
  Columns columnsOf(Term table, String prefix) {
    Optional<TablePair> found = find(schemaOf(table), table);
    lineage().ifPresent(traced -> found.ifPresent(traced::reads));
    return found
        .map(
            pair ->
                read.computeIfAbsent(
                    new Reading(pair, prefix), key -> columns(mine(pair), pair, prefix)))
        .orElseGet(Columns::unknown);
  }

  /** The name of a function, a type or a sequence, without a schema that goes without saying. */
  Term global(Term name) {
    if (name.qualifiers().size() != 1) {
      return name;
    }
    String schema = name.qualifiers().get(0);
    boolean implied =
        schema.equals("pg_catalog") || (!dialect.printsEverySchema() && schema.equals(ownSchema()));
    return name.withQualifiers(
        implied ? List.of() : List.of(spell(renames.commonSchema(schema, earlier))));
  }

  private Optional<TablePair> find(String schema, Term table) {
    List<TablePair> alike = renames.tablesLike(schema, table.text(), earlier);
    for (TablePair pair : alike) {
      TableName name = mine(pair).name();
      if (spell(name.schema()).equals(schema) && spell(name.table()).equals(table.text())) {
        return Optional.of(pair);
      }
    }
    boolean anyCase = table.kind() == Kind.WORD && !dialect.printsExactNames();
    return anyCase && alike.size() == 1 ? Optional.of(alike.get(0)) : Optional.empty();
  }

  private Table mine(TablePair pair) {
    return earlier ? pair.before() : pair.after();
  }

  private Columns columns(Table table, @Nullable TablePair pair, String prefix) {
    if (!table.knowsColumns()
        || (pair != null && !(pair.before().knowsColumns() && pair.after().knowsColumns()))) {
      return Columns.unknown();
    }
    Map<String, Referent> matched = new HashMap<>();
    Set<String> laterNames = new HashSet<>();
    ColumnTree tree = pair == null ? null : pair.columns().orElse(null);
    if (tree != null) {
      for (Match<Column> match : tree.pairing().matches()) {
        ColumnTree nested = earlier ? tree.nested().get(match.afterIndex()) : null;
        Map<String, String> fields = nested == null ? Map.of() : Renames.laterNames(nested);
        Set<String> doubts = new TreeSet<>(Set.of(doubt(match.grounds())));
        if (nested != null) {
          nested.forEachMatchAtAnyDepth(field -> doubts.add(doubt(field.grounds())));
        }
        laterNames.add(match.after().name());
        matched.put(
            (earlier ? match.before() : match.after()).name(),
            column(match.before(), match.after(), String.join("", doubts) + prefix, fields));
      }
    }
    List<Referent> columns = new ArrayList<>();
    for (Column column : table.columns()) {
      Referent match = matched.get(column.name());
      // A dropped column is not the one that has taken its name.
      String mark = laterNames.contains(column.name()) ? "dropped " : "";
      columns.add(match != null ? match : column(column, column, mark + prefix, Map.of()));
    }
    return Columns.of(columns);
  }

  private Referent column(Column before, Column after, String prefix, Map<String, String> fields) {
    boolean retyped = !before.type().spelling().equals(after.type().spelling());
    Map<String, String> laterFields = new HashMap<>();
    fields.forEach((was, is) -> laterFields.put(spell(was), spell(is)));
    return new Referent(
        spell((earlier ? before : after).name()),
        prefix + "." + Quotes.name(spell(after.name())),
        retyped ? List.of(before.type(), after.type()) : List.of(after.type()),
        Set.copyOf(List.of(spell(before.name()), spell(after.name()))),
        laterFields);
  }
}
