package io.schemadrift.diff.options;

import io.schemadrift.diff.Audience;
import io.schemadrift.diff.ChangeSelector;
import io.schemadrift.diff.Impact;
import io.schemadrift.model.TableName;
import io.schemadrift.model.TablePattern;
import io.schemadrift.model.names.Glob;
import java.util.function.Predicate;

/** Something that the user told the differ about particular tables or changes. */
public sealed interface Declaration {
  /** A noun phrase for messages. */
  String description();

  default boolean contradicts(Declaration other) {
    return false;
  }

  record TableRename(TablePattern from, TablePattern to, boolean happened) implements Declaration {
    @Override
    public String description() {
      return (happened ? "rename" : "non-rename") + " of table " + from + " to " + to;
    }

    @Override
    public boolean contradicts(Declaration other) {
      return other instanceof TableRename that
          && conflict(from.equals(that.from), to.equals(that.to), happened, that.happened);
    }
  }

  record ColumnRename(TablePattern tables, Glob from, Glob to, boolean happened)
      implements Declaration {
    @Override
    public String description() {
      return (happened ? "rename" : "non-rename")
          + " of column "
          + from.text()
          + " to "
          + to.text()
          + " in "
          + tables;
    }

    @Override
    public boolean contradicts(Declaration other) {
      return other instanceof ColumnRename that
          && tables.equals(that.tables)
          && conflict(from.equals(that.from), to.equals(that.to), happened, that.happened);
    }
  }

  record RebuiltTables(TablePattern tables) implements Declaration {
    @Override
    public String description() {
      return "pattern " + tables + " for rebuilt tables";
    }
  }

  record ImpactOverride(
      ChangeSelector changes,
      Predicate<TableName> tables,
      Audience audience,
      Impact impact,
      String reason)
      implements Declaration {
    @Override
    public String description() {
      return "impact override for " + changes;
    }
  }

  record Waiver(ChangeSelector changes, String reason) implements Declaration {
    @Override
    public String description() {
      return "waiver for " + changes;
    }
  }

  /** One name cannot become two, nor can a rename both have happened and not. */
  private static boolean conflict(boolean sameFrom, boolean sameTo, boolean first, boolean second) {
    return sameFrom && (sameTo ? first != second : first && second);
  }
}
