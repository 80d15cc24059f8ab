package io.schemadrift.diff.rules;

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
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What the checks and the required columns of one side of a table pair demand of a row. */
public final class Checks {
  private final Table table;
  private final ConditionParser parser;
  private final Map<String, Condition> parsed = new HashMap<>();
  private final Condition all;

  /** The places of the columns, by what conditions call them. */
  private final Map<String, List<Integer>> places = new HashMap<>();

  private @Nullable Map<String, List<Default>> defaults;

  /** That the column at a place equals its default. */
  private record Default(int place, Comparison value) {}

  Checks(Table table, UnaryOperator<String> laterName) {
    this.table = table;
    parser = new ConditionParser(table, laterName);
    List<Condition> demands = new ArrayList<>();
    table.constraints().stream()
        .filter(Checks::isInForce)
        .forEach(check -> demands.add(condition(check)));
    for (int i = 0; i < table.columns().size(); i++) {
      Column column = table.columns().get(i);
      places.computeIfAbsent(parser.operand(column), operand -> new ArrayList<>(1)).add(i);
      if (Inserts.refusesNull(column)) {
        demands.add(notNull(column));
      }
    }
    all = new All(demands);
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

  static boolean isInForce(Constraint constraint) {
    return constraint.kind() == Constraint.Kind.CHECK && Keys.isEnforced(constraint);
  }

  Condition condition(Constraint check) {
    return parsed.computeIfAbsent(check.expression().orElseThrow(), parser::parse);
  }

  private Condition notNull(Column column) {
    return new NullTest(parser.operand(column), false);
  }

  private boolean has(String operand) {
    return places.containsKey(operand);
  }

  boolean refuse(Comparison value) {
    return all.refuses(value);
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
    Condition condition = condition(check);
    return condition.limitedOperands().stream()
        .flatMap(operand -> defaults().getOrDefault(operand, List.of()).stream())
        .filter(given -> condition.refuses(given.value()) && !earlier.refuse(given.value()))
        .map(Default::place)
        .min(Integer::compare)
        .map(table.columns()::get);
  }

  private Map<String, List<Default>> defaults() {
    if (defaults == null) {
      defaults =
          IntStream.range(0, table.columns().size())
              .boxed()
              .flatMap(
                  i ->
                      parser
                          .defaultOf(table.columns().get(i))
                          .map(value -> new Default(i, value))
                          .stream())
              .collect(Collectors.groupingBy(given -> given.value().operand()));
    }
    return defaults;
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
    return condition.limitedOperands().stream()
        .flatMap(operand -> places.getOrDefault(operand, List.of()).stream())
        .sorted()
        .map(table.columns()::get)
        .filter(
            column -> condition.implies(notNull(column)) && !earlier.all.implies(notNull(column)))
        .filter(column -> !Inserts.fillsItself(column) || earlier.has(parser.operand(column)))
        .findFirst();
  }
}
