package io.schemadrift.diff.match;

import io.schemadrift.model.Column;
import io.schemadrift.model.ColumnOrder;
import io.schemadrift.model.Fact;
import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import java.util.Arrays;
import java.util.List;

/** Tells whether a side of a comparison is a golden file, so that both must be read as one. */
public final class GoldenSides {
  private GoldenSides() {}

  public static boolean include(Snapshot one, Snapshot other) {
    return isGolden(one, other) || isGolden(other, one);
  }

  public static boolean include(Table one, Table other) {
    return isGolden(one, other) || isGolden(other, one);
  }

  /**
   * The first release did not mark its golden files. They are the only ones of that release that
   * were read from a catalog and have no database's name, no id and no name of a key.
   */
  private static boolean isGolden(Snapshot side, Snapshot other) {
    List<Table> tables = side.tables();
    return tables.stream().anyMatch(table -> table.has(Table.Trait.GOLDEN))
        || (side.database().isEmpty()
            && side.scope().equals(Scope.all())
            && side.objectKinds().isEmpty()
            && side.engine().equals(other.engine())
            && !tables.isEmpty()
            && tables.stream().allMatch(GoldenSides::isStripped)
            && (other.database().isPresent()
                || other.tables().stream().anyMatch(GoldenSides::knowsFacts)));
  }

  private static boolean isGolden(Table side, Table other) {
    return side.has(Table.Trait.GOLDEN)
        || (side.engine().equals(other.engine()) && knowsFacts(other) && isStripped(side));
  }

  private static boolean isStripped(Table table) {
    // A schema file is as bare, but its fields have no fixed order.
    return table.engine().isPresent()
        && (table.kind().isView() || table.columnOrder() != ColumnOrder.FREE)
        && table.origin().isEmpty()
        && table.identity().isEmpty()
        && !knowsFacts(table)
        && Arrays.stream(Table.Trait.values()).noneMatch(table::has)
        && table.constraints().stream().allMatch(key -> key.name().isEmpty())
        && table.indexes().stream().allMatch(index -> index.name().isEmpty())
        && (!table.knowsColumns() || table.columns().stream().allMatch(GoldenSides::isStripped));
  }

  /** A column that was declared in code rarely says that it has no default. */
  private static boolean isStripped(Column column) {
    return column.identity().isEmpty() && column.defaultValue().isKnown();
  }

  private static boolean knowsFacts(Table table) {
    return Arrays.stream(Fact.values()).anyMatch(table::knows);
  }
}
