package io.schemadrift.formats.mapping;

import io.schemadrift.json.tree.Node;
import io.schemadrift.model.ColumnOrder;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What the tables of the formats have in common. */
public final class FormatTables {
  private FormatTables() {}

  public static Table.Builder builder(TableName name, String engine) {
    return Table.builder(name).mayHideColumns().engine(engine).columnOrder(ColumnOrder.FREE);
  }

  /** The table's UUID under {@code key}, in one letter case since it is compared as text. */
  public static @Nullable String uuid(Node metadata, String key) {
    return metadata
        .findString(key)
        .filter(id -> !id.isBlank())
        .map(id -> id.toLowerCase(Locale.ROOT))
        .orElse(null);
  }

  /** Sets the constraints of the one kind that a format holds, and leaves the others unknown. */
  public static void onlyConstraints(
      Table.Builder table, Constraint.Kind known, List<Constraint> constraints) {
    table.constraints(constraints);
    for (Constraint.Kind kind : Constraint.Kind.values()) {
      if (kind != known) {
        table.unknownConstraints(kind);
      }
    }
  }
}
