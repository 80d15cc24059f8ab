package io.schemadrift.diff.objects;

import io.schemadrift.diff.match.TablePair;
import io.schemadrift.model.SchemaObject;
import io.schemadrift.model.TableName;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The tables that are on both sides, as the same kind of table, by either name. */
final class Owners {
  private final Map<TableName, TablePair> byEarlierName = new HashMap<>();
  private final Map<TableName, TablePair> byLaterName = new HashMap<>();

  Owners(List<TablePair> tables) {
    for (TablePair pair : tables) {
      if (pair.before().kind() == pair.after().kind()) {
        byEarlierName.put(pair.before().name(), pair);
        byLaterName.put(pair.after().name(), pair);
      }
    }
  }

  /** The table that owns an object of one side. */
  Optional<TablePair> of(SchemaObject object, boolean earlier) {
    return object.table().map((earlier ? byEarlierName : byLaterName)::get);
  }

  boolean has(TableName table, boolean earlier) {
    return (earlier ? byEarlierName : byLaterName).containsKey(table);
  }
}
