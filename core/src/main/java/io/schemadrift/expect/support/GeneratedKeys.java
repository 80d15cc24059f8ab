package io.schemadrift.expect.support;

import io.schemadrift.diff.TableLoad;
import io.schemadrift.model.Column;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import io.schemadrift.model.uses.Counters;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Knows the foreign keys of entities that hold nothing but what an identity column gave out. */
final class GeneratedKeys {
  private final Map<TableName, TableLoad> byEntity = new HashMap<>();

  GeneratedKeys(List<TableLoad> loads) {
    loads.forEach(load -> byEntity.put(load.source().name(), load));
  }

  /** Whether the attribute refers to an identity, whose real column is no wider than this one. */
  boolean holdsGeneratedKey(Table entity, Column attribute, Column column) {
    for (Constraint key : entity.constraints()) {
      TableLoad parent = key.referencedTable().map(byEntity::get).orElse(null);
      if (parent != null
          && key.columns().equals(List.of(attribute.name()))
          && key.referencedColumns().size() == 1) {
        String id = key.referencedColumns().get(0);
        return parent.source().findColumn(id).filter(Counters::isCounter).isPresent()
            && parent
                .target()
                .flatMap(table -> table.findColumn(id))
                .filter(real -> real.type().kind() == column.type().kind())
                .filter(
                    real ->
                        real.type().precision().orElse(0) <= column.type().precision().orElse(0))
                .isPresent();
      }
    }
    return false;
  }
}
