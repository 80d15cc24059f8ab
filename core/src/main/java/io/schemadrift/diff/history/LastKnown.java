package io.schemadrift.diff.history;

import io.schemadrift.diff.Change;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.match.TypeParts;
import io.schemadrift.diff.types.TypeComparison;
import io.schemadrift.model.Column;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Fact;
import io.schemadrift.model.Nullability;
import io.schemadrift.model.Observed;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import io.schemadrift.model.TypeFact;
import io.schemadrift.model.inferred.Evidence;
import io.schemadrift.model.inferred.Samples;
import io.schemadrift.model.sql.Mentions;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Fills what a snapshot could not read with what was known before, so that a change made meanwhile
 * is found once it can be read again.
 *
 * <p>Keys and SQL text that name something that has just been renamed are let go instead. They have
 * followed the rename unseen, and would later read as changed.
 */
public final class LastKnown {
  public static final LastKnown NO_RENAMES = new LastKnown(List.of());

  private final List<Change> renames;

  public LastKnown(List<Change> changes) {
    renames =
        changes.stream()
            .filter(
                c -> c.type() == ChangeType.TABLE_RENAMED || c.type() == ChangeType.COLUMN_RENAMED)
            .toList();
  }

  public Table fill(Table now, Table known) {
    if (isBlank(now) && known.knowsColumns() && known.engine().isPresent()) {
      return known.toBuilder().name(now.name()).build();
    }
    if (now.kind() != known.kind() || !now.engine().equals(known.engine()) || now.equals(known)) {
      return now;
    }
    TableName name = now.name();
    Table.Builder filled =
        now.toBuilder()
            .mayHideColumns()
            .comment(now.comment().isKnown() ? now.comment() : known.comment())
            .viewDefinition(sql(now.viewDefinition(), known.viewDefinition(), name))
            .partitioning(sql(now.partitioning(), known.partitioning(), name));
    if (now.knowsColumns()) {
      List<Column> columns = fill(now.columns(), known.columns(), name, List.of());
      filled.columns(
          now.knows(Fact.KEY_COUNT) ? Samples.withRareKeys(columns, known.columns()) : columns);
    } else if (known.knowsColumns()) {
      filled.columns(sameIdentity(now, known) ? known.columns() : withoutIdentities(known));
    }
    if (!now.knowsIndexes() && known.knowsIndexes() && holds(known.indexes(), name)) {
      filled.indexes(known.indexes());
    }
    fillConstraints(filled, now, known);
    return filled.build();
  }

  /** A folder whose files cannot be read says neither what format it has nor which table it is. */
  private static boolean isBlank(Table table) {
    return !table.knowsColumns()
        && (table.engine().isEmpty() || table.facts().containsKey(Fact.UNREADABLE_FILES));
  }

  private static boolean sameIdentity(Table now, Table known) {
    return now.identity().equals(known.identity())
        && now.origin().equals(known.origin())
        && now.uuid().equals(known.uuid());
  }

  private static List<Column> withoutIdentities(Table table) {
    return table.columns().stream().map(c -> c.toBuilder().identity(null).build()).toList();
  }

  private void fillConstraints(Table.Builder filled, Table now, Table known) {
    List<Constraint> constraints = new ArrayList<>(now.constraints());
    List<Constraint.Kind> unknown = new ArrayList<>();
    for (Constraint.Kind kind : Constraint.Kind.values()) {
      if (!now.knowsConstraints(kind)) {
        List<Constraint> old = known.constraints().stream().filter(c -> c.kind() == kind).toList();
        if (known.knowsConstraints(kind) && holds(old, now.name())) {
          constraints.addAll(old);
        } else {
          unknown.add(kind);
        }
      }
    }
    filled.constraints(constraints);
    unknown.forEach(filled::unknownConstraints);
  }

  private List<Column> fill(
      List<Column> now, List<Column> known, TableName table, List<String> parent) {
    Map<String, Column> byName = new HashMap<>();
    known.forEach(column -> byName.put(column.name(), column));
    for (Change rename : renames) {
      List<String> path = rename.columnPath();
      if (!path.isEmpty()
          && rename.table().orElseThrow().equals(table)
          && path.subList(0, path.size() - 1).equals(parent)) {
        byName.put(path.get(path.size() - 1), rename.columnBefore().orElseThrow());
      }
    }
    List<Column> filled = new ArrayList<>(now.size());
    for (Column column : now) {
      Column old = byName.get(column.name());
      filled.add(old == null || old.equals(column) ? column : fill(column, old, table, parent));
    }
    return filled;
  }

  private Column fill(Column now, Column known, TableName table, List<String> parent) {
    if (Evidence.isInferred(now.type())) {
      return Samples.remembering(now, known);
    }
    boolean partsUnread =
        !TypeParts.areKnown(now.type()) && now.type().spelling().equals(known.type().spelling());
    DataType.Builder type = (partsUnread ? known : now).type().toBuilder();
    boolean sameKind = now.type().base().isEmpty() && now.type().kind() == known.type().kind();
    if (sameKind && !now.type().collation().isKnown()) {
      type.collation(known.type().collation());
    }
    if (sameKind && !now.type().members().isEmpty()) {
      List<String> path = Stream.concat(parent.stream(), Stream.of(now.name())).toList();
      Iterator<Column> filled =
          fill(now.type().members(), known.type().members(), table, path).iterator();
      type.replaceMembers(member -> filled.next());
    }
    boolean parametersUnread =
        now.type().facts().containsKey(TypeFact.PARAMETERS_UNKNOWN)
            && TypeComparison.mayBeOneType(known.type(), now.type());
    return now.toBuilder()
        .type(parametersUnread ? known.type() : sameKind ? type.build() : now.type())
        .nullability(
            now.nullability() == Nullability.UNKNOWN ? known.nullability() : now.nullability())
        .defaultValue(sql(now.defaultValue(), known.defaultValue(), table))
        .generation(sql(now.generation(), known.generation(), table))
        .comment(now.comment().isKnown() ? now.comment() : known.comment())
        .build();
  }

  private <T extends Serializable> Observed<T> sql(
      Observed<T> now, Observed<T> known, TableName owner) {
    return !now.isKnown() && holds(known.value().stream().toList(), owner) ? known : now;
  }

  /** Whether these parts of a table name nothing that was renamed. */
  private boolean holds(List<?> parts, TableName owner) {
    if (renames.isEmpty() || parts.isEmpty()) {
      return true;
    }
    Mentions text = new Mentions(parts.toString());
    for (Change rename : renames) {
      TableName table = rename.table().orElseThrow();
      boolean stale =
          rename.type() == ChangeType.TABLE_RENAMED
              ? text.names(rename.tableBefore().orElseThrow().name().table())
              : (table.equals(owner) || text.names(table.table()))
                  && text.names(rename.columnBefore().orElseThrow().name());
      if (stale) {
        return false;
      }
    }
    return true;
  }
}
