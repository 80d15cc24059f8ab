package io.schemadrift.jdbc.ddl;

import io.schemadrift.follow.spi.Dependent;
import io.schemadrift.follow.spi.RefusedException;
import io.schemadrift.follow.spi.TargetDialect;
import io.schemadrift.follow.spi.TargetTable;
import io.schemadrift.model.Column;
import io.schemadrift.model.Fact;
import io.schemadrift.model.Index;
import io.schemadrift.model.Nullability;
import io.schemadrift.model.Observed;
import io.schemadrift.model.Scope;
import io.schemadrift.model.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Changes a table that its engine cannot alter, by creating it again within the plan's transaction.
 * It refuses a table with any part that it could not write again.
 */
public final class Rebuild {
  private static final String COPY = "schemadrift_rebuild";

  private Rebuild() {}

  /** The rows go to a copy and back, since a rename of the table would take its views along. */
  public static List<String> of(
      TargetDialect dialect, TargetTable table, Column before, Column after) {
    requireWhole(table);
    TargetTable rebuilt = table.with(before, after);
    String name = dialect.nameOf(table);
    List<String> statements = new ArrayList<>();
    statements.add("CREATE TEMPORARY TABLE " + COPY + " AS SELECT * FROM " + name);
    statements.add("DROP TABLE " + name);
    statements.addAll(dialect.createTable(rebuilt));
    statements.add("INSERT INTO " + name + " SELECT * FROM " + COPY);
    statements.add("DROP TABLE " + COPY);
    rebuilt.table().indexes().forEach(index -> statements.add(create(dialect, name, index)));
    comment(dialect, "TABLE " + name, rebuilt.table().comment()).ifPresent(statements::add);
    for (Column column : rebuilt.table().columns()) {
      comment(dialect, "COLUMN " + name + "." + dialect.quote(column.name()), column.comment())
          .ifPresent(statements::add);
    }
    return statements;
  }

  private static void requireWhole(TargetTable target) {
    if (!target.snapshot().scope().equals(Scope.all())) {
      throw new RefusedException(
          "the table must be rebuilt, and what refers to it may lie outside the snapshot",
          "Plan against a snapshot of the whole target.");
    }
    target.requireNo(
        null,
        Dependent.FOREIGN_KEY,
        Dependent.REFERENCE,
        Dependent.CHECK,
        Dependent.COMPUTED_COLUMN,
        Dependent.TRIGGER);
    Table table = target.table();
    boolean plain =
        table.facts().keySet().stream().allMatch(fact -> fact.role() == Fact.Role.CONTEXT)
            && table.constraints().stream()
                .allMatch(k -> k.options().isEmpty() && k.facts().isEmpty())
            && table.indexes().stream().allMatch(Rebuild::isPlain)
            && table.columns().stream().allMatch(Rebuild::isPlain);
    if (!plain) {
      throw new RefusedException(
          "the table must be rebuilt, and that would lose an option of it, its keys or its indexes",
          "Rebuild it by hand.");
    }
  }

  private static boolean isPlain(Index index) {
    return index.name().isPresent()
        && index.predicate().isEmpty()
        && index.options().isEmpty()
        && index.facts().isEmpty()
        && index.keys().stream().allMatch(key -> !key.isExpression() && key.options().isEmpty());
  }

  /** SQLite's rowid comes back with the key, but the counter of AUTOINCREMENT would not. */
  private static boolean isPlain(Column column) {
    return column.facts().isEmpty()
        && column.generation().value().stream()
            .allMatch(generation -> generation.expression().equals(Optional.of("rowid")));
  }

  private static String create(TargetDialect dialect, String table, Index index) {
    return "CREATE %sINDEX %s ON %s %s"
        .formatted(
            index.isUnique() ? "UNIQUE " : "",
            dialect.quote(index.name().orElseThrow()),
            table,
            Spellings.list(
                index.keys(),
                key -> dialect.quote(key.text()) + (key.isDescending() ? " DESC" : "")));
  }

  private static Optional<String> comment(TargetDialect dialect, String on, Observed<String> text) {
    return text.value().map(comment -> "COMMENT ON " + on + " IS " + dialect.literal(comment));
  }

  /** A column's definition with all that a rebuild must keep. */
  public static String definitionOf(TargetDialect dialect, Column column) {
    return (dialect.quote(column.name()) + " " + column.type().spelling()).strip()
        + column
            .type()
            .collation()
            .value()
            .map(name -> " COLLATE " + dialect.quote(name))
            .orElse("")
        + column.defaultValue().value().map(value -> " DEFAULT (" + value + ")").orElse("")
        + (column.nullability() == Nullability.REQUIRED ? " NOT NULL" : "");
  }
}
