package io.schemadrift.diff.rules;

import io.schemadrift.diff.match.TablePair;
import io.schemadrift.diff.rules.Condition.All;
import io.schemadrift.diff.rules.Condition.NullTest;
import io.schemadrift.model.Column;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** What the checks and the required columns of one side of a table pair demand of a row. */
public final class Checks {
  private final Table table;
  private final ConditionParser parser;
  private final Map<String, Condition> parsed = new HashMap<>();
  private final Condition all;

  private Checks(Table table, UnaryOperator<String> laterName) {
    this.table = table;
    parser = new ConditionParser(table, laterName);
    List<Condition> demands = new ArrayList<>();
    table.constraints().stream()
        .filter(Checks::isInForce)
        .forEach(check -> demands.add(condition(check)));
    for (Column column : table.columns()) {
      if (Inserts.refusesNull(column)) {
        demands.add(notNull(column));
      }
    }
    all = new All(demands);
  }

  /** The earlier side. */
  public static Checks before(TablePair pair) {
    return new Checks(pair.before(), pair::newNameOf);
  }

  /** The later side. */
  public static Checks after(TablePair pair) {
    return new Checks(pair.after(), name -> name);
  }

  /** Whether the type is a domain with a check that null fails. */
  public static boolean refusesNull(DataType type) {
    if (type.base().isEmpty()) {
      return false;
    }
    Column value = Column.of("value", type.base().get());
    return type.checks().stream().anyMatch(check -> refusesNull(check, value))
        || refusesNull(value.type());
  }

  private static boolean refusesNull(String check, Column column) {
    ConditionParser parser = parserFor(column);
    return parser.parse(check).implies(new NullTest(parser.operand(column), false));
  }

  /** Whether a condition fails for an insert that leaves the column out, whatever else it gives. */
  public static boolean refusesLeavingOut(String check, Column column) {
    ConditionParser parser = parserFor(column);
    return Inserts.fillsItself(column)
        ? parser.defaultOf(column).filter(parser.parse(check)::refuses).isPresent()
        : refusesNull(check, column);
  }

  /** Whether a domain's checks refuse every value that a check of another domain refuses. */
  public static boolean cover(DataType domain, String check, DataType itsDomain) {
    return new All(domain.checks().stream().map(parserFor(domain)::parse).toList())
        .implies(parserFor(itsDomain).parse(check));
  }

  private static ConditionParser parserFor(DataType domain) {
    return parserFor(Column.of("value", domain.base().orElse(domain)));
  }

  private static ConditionParser parserFor(Column column) {
    return new ConditionParser(
        Table.builder(TableName.of("", "")).column(column).build(), name -> name);
  }

  /** Whether two conditions over a table's columns can be shown to accept the same rows. */
  public static boolean areEquivalent(Table table, String one, String other) {
    ConditionParser parser = new ConditionParser(table, name -> name);
    Condition first = parser.parse(one);
    Condition second = parser.parse(other);
    return first.implies(second) && second.implies(first);
  }

  /** Whether the table has a check that the engine enforces. */
  public static boolean anyIn(Table table) {
    return table.constraints().stream().anyMatch(Checks::isInForce);
  }

  private static boolean isInForce(Constraint constraint) {
    return constraint.kind() == Constraint.Kind.CHECK && Keys.isEnforced(constraint);
  }

  private Condition condition(Constraint check) {
    return parsed.computeIfAbsent(check.expression().orElseThrow(), parser::parse);
  }

  private Condition notNull(Column column) {
    return new NullTest(parser.operand(column), false);
  }

  private boolean has(String operand) {
    return table.columns().stream().anyMatch(column -> parser.operand(column).equals(operand));
  }

  /** Whether this side refuses null in one of its own columns. */
  public boolean refusesNull(Column column) {
    return all.implies(notNull(column));
  }

  /** Whether this side refuses the default of one of its own columns. */
  public boolean refusesDefault(Column column) {
    return parser.defaultOf(column).filter(all::refuses).isPresent();
  }

  /** A column of this side whose default its new check refuses, and the earlier side did not. */
  public Optional<Column> newlyRefusedDefault(Constraint check, Checks earlier) {
    return table.columns().stream()
        .filter(
            column ->
                parser
                    .defaultOf(column)
                    .filter(value -> condition(check).refuses(value) && !earlier.all.refuses(value))
                    .isPresent())
        .findFirst();
  }

  /** Whether this side refuses every row that a check of the other side refuses. */
  public boolean cover(Constraint check, Checks itsSide) {
    return all.implies(itsSide.condition(check));
  }

  /**
   * A column of this side in which its new check refuses null, and the earlier side did not. A new
   * column that fills itself never held one.
   */
  public Optional<Column> newlyRequired(Constraint check, Checks earlier) {
    Condition condition = condition(check);
    return table.columns().stream()
        .filter(
            column -> condition.implies(notNull(column)) && !earlier.all.implies(notNull(column)))
        .filter(column -> !Inserts.fillsItself(column) || earlier.has(parser.operand(column)))
        .findFirst();
  }

  /**
   * A value, such as {@code "s" = 'NEW'}, that a new check of this side refuses, and that a check
   * which it replaces plainly allowed.
   */
  public Optional<String> newlyRefused(
      Constraint check, Checks earlier, List<Constraint> replaced) {
    Condition added = condition(check);
    for (Constraint old : replaced.stream().filter(Checks::isInForce).toList()) {
      Condition lost = earlier.condition(old);
      Optional<Comparison> value =
          Stream.concat(lost.comparisons(), added.comparisons())
              .flatMap(Comparison::edges)
              .filter(
                  edge -> added.refuses(edge) && !earlier.all.refuses(edge) && allows(lost, edge))
              .findFirst();
      if (value.isPresent()) {
        return value.map(edge -> edge.operand() + " = " + edge.text());
      }
    }
    return Optional.empty();
  }

  /** Whether the part of the condition that is about the value's operand accepts it. */
  private static boolean allows(Condition condition, Comparison value) {
    return condition instanceof All parts
        ? parts.parts().stream().anyMatch(part -> allows(part, value))
        : value.implies(condition);
  }
}
