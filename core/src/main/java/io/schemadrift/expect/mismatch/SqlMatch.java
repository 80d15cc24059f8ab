package io.schemadrift.expect.mismatch;

import io.schemadrift.diff.Differ;
import io.schemadrift.diff.rules.Checks;
import io.schemadrift.model.Column;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.Table;
import io.schemadrift.model.sql.Quotes;
import java.util.List;
import java.util.regex.Pattern;

/** Holds SQL as a test writes it to SQL as an engine stores it. The differ is the judge. */
public final class SqlMatch {
  private static final Pattern KEYWORD = Pattern.compile("(?i)^\\s*check\\s*(?=\\()");
  private static final Pattern QUOTED_OR_LIKE =
      Pattern.compile("'[^']*+'|\"[^\"]*+\"|(!?)~~(\\*?)");

  private SqlMatch() {}

  public static boolean sameCondition(Table table, String written, String stored) {
    String one = withLike(KEYWORD.matcher(written).replaceFirst(""));
    String other = withLike(stored);
    return Checks.areEquivalent(table, one, other)
        || same(checkedBy(table, one), checkedBy(table, other));
  }

  /** PostgreSQL stores LIKE and ILIKE as operators. */
  private static String withLike(String sql) {
    return QUOTED_OR_LIKE
        .matcher(sql)
        .replaceAll(
            found ->
                found.group(1) == null
                    ? "$0"
                    : (found.group(1).isEmpty() ? "" : " NOT")
                        + (found.group(2).isEmpty() ? " LIKE " : " ILIKE "));
  }

  public static boolean isDefault(Table table, Column column, String written) {
    Column expected = column.toBuilder().defaultValue(written).build();
    return same(alone(table, expected), alone(table, column));
  }

  static boolean saysNotNull(Table table, String condition, Column column) {
    return sameCondition(table, Quotes.name(column.name()) + " IS NOT NULL", condition);
  }

  private static Table checkedBy(Table table, String condition) {
    return table.toBuilder().constraints(List.of(Constraint.check(condition))).build();
  }

  private static Table alone(Table table, Column column) {
    return table.toBuilder().columns(List.of(column)).build();
  }

  private static boolean same(Table written, Table stored) {
    return Differ.standard().diff(written, stored).changes().isEmpty();
  }
}
