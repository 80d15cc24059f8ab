package io.schemadrift.expect.mismatch;

import io.schemadrift.diff.Change;
import io.schemadrift.diff.load.ColumnFit;
import io.schemadrift.diff.load.LoadRules;
import io.schemadrift.diff.options.Strictness;
import io.schemadrift.diff.rules.Checks;
import io.schemadrift.diff.types.TypeComparison;
import io.schemadrift.diff.types.TypeShift;
import io.schemadrift.diff.types.TypeShift.Effect;
import io.schemadrift.diff.types.UserTypes;
import io.schemadrift.diff.wording.Guesses;
import io.schemadrift.model.Column;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Fact;
import io.schemadrift.model.Generation;
import io.schemadrift.model.Table;
import java.util.Optional;

/** Tells whether a change may lose what a table stored. */
public final class DataLoss {
  private static final Strictness ONE_ENGINE = new Strictness(true, true, false, true);

  private DataLoss() {}

  /** What the change may lose, in a phrase. Empty if it loses nothing. */
  public static Optional<String> of(Change change) {
    // A diff from a file does not say what a column is in, and then it counts as a table's.
    if (change.enclosingTableBefore().filter(table -> table.kind() != Table.Kind.TABLE).isPresent()
        || isComputed(change.columnBefore())) {
      return Optional.empty();
    }
    return switch (change.type()) {
      case TABLE_DROPPED -> Optional.of("its rows are gone");
      case TABLE_RECREATED, TABLE_KIND_CHANGED -> Optional.of("its rows may not have been kept");
      case COLUMN_REMOVED -> Optional.of("its values are gone");
      case COLUMN_RECREATED -> Optional.of("its values may not have been kept");
      case TABLE_RENAMED -> ifGuessed(change, "renameTable");
      case COLUMN_RENAMED -> ifGuessed(change, "renameColumn");
      case COLUMN_TYPE_CHANGED -> retyped(change);
      case COLUMN_GENERATION_CHANGED ->
          when(isComputed(change.columnAfter()), "computed values replace the stored ones");
      case TABLE_OPTION_CHANGED ->
          when(
              keepsHistory(change.tableBefore()) && !keepsHistory(change.tableAfter()),
              "its past rows are gone");
      default -> Optional.empty();
    };
  }

  private static Optional<String> ifGuessed(Change change, String declaration) {
    return when(
        Guesses.caveat(change).isPresent(),
        "a drop and an addition look the same. If it is a rename, declare it with the differ's "
            + declaration);
  }

  private static Optional<String> retyped(Change change) {
    if (change.columnBefore().isEmpty() || change.columnAfter().isEmpty()) {
      return Optional.of("the change does not say what the types are");
    }
    DataType before = change.columnBefore().get().type();
    DataType after = change.columnAfter().get().type();
    Table table = Table.builder(change.table().orElseThrow()).build();
    Strictness strictness =
        change
            .enclosingTableBefore()
            .flatMap(
                was -> change.enclosingTableAfter().map(is -> LoadRules.between(was, is, true)))
            .map(LoadRules::strictness)
            .orElse(ONE_ENGINE);
    // It leaves out a struct's fields, which have changes of their own.
    TypeShift shift =
        new TypeComparison(
                strictness, new UserTypes(String::equals, Checks::cover, (was, is) -> false))
            .compare(before, after);
    if (shift.has(Effect.OTHER_FAMILY)) {
      return when(
          !ColumnFit.takes(after, before, new LoadRules(strictness, true, table)),
          "not every value can be converted");
    } else if (shift.has(Effect.ROUNDED)) {
      return Optional.of("values may be rounded");
    } else if (shift.has(Effect.NARROWED)) {
      return Optional.of("not every value fits");
    }
    return when(
        shift.has(Effect.REINTERPRETED) && hasZone(before) && !hasZone(after),
        "values lose their time zone");
  }

  private static boolean hasZone(DataType type) {
    return type.hasTimeZone()
        || (type.fields().isEmpty()
            && type.members().stream().map(Column::type).anyMatch(DataLoss::hasZone));
  }

  private static boolean isComputed(Optional<Column> column) {
    return column
        .flatMap(one -> one.generation().value())
        .filter(Generation::isComputed)
        .isPresent();
  }

  private static boolean keepsHistory(Optional<Table> table) {
    return table.filter(one -> one.facts().containsKey(Fact.SYSTEM_VERSIONING)).isPresent();
  }

  private static Optional<String> when(boolean condition, String loss) {
    return condition ? Optional.of(loss) : Optional.empty();
  }
}
