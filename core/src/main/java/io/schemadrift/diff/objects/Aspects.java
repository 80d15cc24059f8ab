package io.schemadrift.diff.objects;

import io.schemadrift.diff.impact.ObjectEdit;
import io.schemadrift.diff.match.Lists;
import io.schemadrift.diff.match.TablePair;
import io.schemadrift.diff.sql.SqlEquivalence;
import io.schemadrift.model.ObjectAttribute;
import io.schemadrift.model.ObjectKind;
import io.schemadrift.model.Observed;
import io.schemadrift.model.SchemaObject;
import io.schemadrift.model.Table;
import io.schemadrift.model.sql.SqlToken;
import io.schemadrift.model.sql.SqlTokenizer;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds what differs between two matched objects.
 *
 * @param owner the table that owns them, if one does
 * @param sql compares expressions, within that table
 */
record Aspects(Texts texts, Owners owners, @Nullable TablePair owner, SqlEquivalence sql) {
  ObjectEdit between(SchemaObject was, SchemaObject is) {
    Map<ObjectAttribute, ObjectEdit.Values> changed = new EnumMap<>(ObjectAttribute.class);
    for (ObjectAttribute attribute : is.attributes().keySet()) {
      if (was.attributes().containsKey(attribute)) {
        List<String> lost = compared(was, attribute, true);
        List<String> gained = compared(is, attribute, false);
        BiPredicate<String, String> same = (first, second) -> same(attribute, first, second);
        boolean inOrder =
            attribute.shape() == ObjectAttribute.Shape.SET || Lists.pairwise(lost, gained, same);
        Lists.cancel(lost, gained, same);
        if (!inOrder || !lost.isEmpty() || !gained.isEmpty()) {
          changed.put(attribute, new ObjectEdit.Values(lost, gained));
        }
      }
    }
    String language = is.value(ObjectAttribute.LANGUAGE).orElse("sql");
    return new ObjectEdit(
        was,
        is,
        is.kind() != ObjectKind.GRANT
            && !texts.same(was.signature().orElse(""), is.signature().orElse(""), null),
        differ(
            was.definition(),
            is.definition(),
            (first, second) -> texts.sameBody(first, second, language, owner)),
        changed,
        differ(was.comment(), is.comment(), String::equals));
  }

  private static boolean differ(
      Observed<String> was, Observed<String> is, BiPredicate<String, String> same) {
    return was.isKnown()
        && is.isKnown()
        && !same.test(was.value().orElse(""), is.value().orElse(""));
  }

  private boolean same(ObjectAttribute attribute, String was, String is) {
    return switch (attribute) {
      case LABELS, PARAMETER_NAMES, ROLES, OWNER, VERSION -> was.equals(is);
      case CONDITION, WRITE_CONDITION -> texts.same(was, is, owner) || sql.sameExpression(was, is);
      case CHECKS, DEFAULTS -> texts.same(was, is, owner) || sql.sameCondition(was, is);
      default -> texts.same(was, is, owner);
    };
  }

  /** The values, but for those about a table or a column that is not on both sides. */
  private List<String> compared(SchemaObject object, ObjectAttribute attribute, boolean earlier) {
    List<String> values = new ArrayList<>(object.values(attribute));
    if (attribute == ObjectAttribute.TABLES) {
      values.removeIf(
          entry ->
              ToldByColumns.nameIn(entry).filter(table -> !owners.has(table, earlier)).isPresent());
    } else if (attribute == ObjectAttribute.PRIVILEGES && owner != null) {
      TablePair table = owner;
      values.removeIf(
          privilege -> isOfAnotherColumn(SqlTokenizer.tokenize(privilege), table, earlier));
    }
    return values;
  }

  /** A privilege on a column ends in its name, in brackets. */
  private static boolean isOfAnotherColumn(
      List<SqlToken> privilege, TablePair table, boolean earlier) {
    if (privilege.size() < 3 || !privilege.get(privilege.size() - 1).is(")")) {
      return false;
    }
    String name = privilege.get(privilege.size() - 2).text();
    Table other = earlier ? table.after() : table.before();
    return other.columns().stream()
        .noneMatch(
            column ->
                earlier
                    ? table.sameColumn(name, column.name())
                    : table.sameColumn(column.name(), name));
  }
}
