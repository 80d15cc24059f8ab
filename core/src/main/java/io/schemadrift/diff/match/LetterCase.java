package io.schemadrift.diff.match;

import io.schemadrift.model.Fact;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import io.schemadrift.model.names.Names;
import io.schemadrift.model.sql.Ascii;
import org.jspecify.annotations.Nullable;

/** Gives one text for the spellings that a table's engine takes for one name. */
public final class LetterCase {
  private LetterCase() {}

  /** For the table's own name. */
  public static TableName ofTable(Table table, TableName name) {
    return TableName.of(
        name.schema(), fold(name.table(), table.facts().get(Fact.NAME_IGNORES_CASE)));
  }

  /** For the name of one of its columns or fields. */
  public static String ofColumn(Table table, String name) {
    return fold(name, table.facts().get(Fact.COLUMNS_IGNORE_CASE));
  }

  private static String fold(String name, @Nullable String ignored) {
    if (ignored == null) {
      return name;
    }
    return ignored.equals(Fact.ASCII) ? Ascii.fold(name) : Names.fold(name);
  }
}
