package io.schemadrift.diff.rules;

import io.schemadrift.diff.rules.Condition.All;
import io.schemadrift.diff.rules.Condition.Any;
import io.schemadrift.diff.types.Relatives;
import io.schemadrift.model.Column;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** What the checks of a table and of a domain say about the values of one column. */
public final class AllowedValues {
  private static final String OPERAND = "\"value\"";
  private static final List<String> LENGTHS =
      Stream.of("length", "char_length", "character_length")
          .map(name -> name + " (" + OPERAND + ")")
          .toList();

  private final DataType type;
  private final Condition checks;

  public AllowedValues(Table table, Column column) {
    type = column.type();
    // The column gets the name that it has in a domain's check, and no other column can have that.
    ConditionParser parser =
        new ConditionParser(table, name -> name.equals(column.name()) ? "value" : "." + name);
    List<Condition> all = new ArrayList<>();
    for (Constraint check : table.constraints()) {
      if (check.kind() == Constraint.Kind.CHECK && Keys.isEnforced(check)) {
        all.add(parser.parse(check.expression().orElseThrow()));
      }
    }
    for (DataType domain = type; domain.base().isPresent(); domain = domain.base().get()) {
      Table ofValue =
          Table.builder(TableName.of("", "")).column(Column.of("value", domain)).build();
      domain.checks().stream()
          .map(new ConditionParser(ofValue, name -> name)::parse)
          .forEach(all::add);
    }
    checks = new All(all);
  }

  /** The only texts that the column takes: an enum's labels, or a check's list. Else none. */
  public List<String> labels() {
    if (type.kind() == DataType.Kind.ENUM) {
      return type.labels();
    }
    List<Comparison> listed = edges().filter(value -> value.number() == null).toList();
    if (listed.isEmpty() || !checks.implies(new Any(List.copyOf(listed)))) {
      return List.of();
    }
    return listed.stream()
        .filter(value -> !checks.refuses(value))
        .map(value -> value.text().substring(1, value.text().length() - 1).replace("''", "'"))
        .toList();
  }

  /** The values, as SQL, that this column plainly allows, and that the other's checks refuse. */
  public List<String> refusedBy(AllowedValues other) {
    return Stream.concat(
            labels().stream()
                .map(label -> Comparison.of(OPERAND, "=", label))
                .filter(other.checks::refuses),
            Stream.concat(edges(), other.edges())
                .filter(other.checks::refuses)
                .filter(this::allowsNumber))
        .map(Comparison::text)
        .distinct()
        .toList();
  }

  /** Whether the other's checks refuse the longest text that this column takes. */
  public boolean isTooLongFor(AllowedValues other) {
    BigDecimal declared =
        BigDecimal.valueOf(Relatives.resolved(type).length().orElse(Long.MAX_VALUE));
    Stream<BigDecimal> checked =
        checks
            .comparisons()
            .filter(one -> LENGTHS.contains(one.operand()))
            .flatMap(Comparison::edges)
            .map(Comparison::number)
            .filter(Objects::nonNull);
    return Stream.concat(Stream.of(declared), checked)
        .filter(length -> length.compareTo(declared) <= 0 && !refusesLength(length))
        .max(Comparator.naturalOrder())
        .filter(other::refusesLength)
        .isPresent();
  }

  private boolean refusesLength(BigDecimal length) {
    return LENGTHS.stream()
        .map(operand -> Comparison.of(operand, "=", length))
        .anyMatch(checks::refuses);
  }

  /** Only a number in a range that is closed at both ends is sure to be meant. */
  private boolean allowsNumber(Comparison value) {
    List<Comparison> outside = edges().filter(checks::refuses).toList();
    return value.number() != null
        && !checks.refuses(value)
        && Stream.of("<", ">")
            .map(side -> new Comparison(OPERAND, side, value.number(), value.text()))
            .allMatch(beyond -> outside.stream().anyMatch(edge -> edge.liesWithin(beyond)));
  }

  private Stream<Comparison> edges() {
    return checks
        .comparisons()
        .filter(comparison -> comparison.operand().equals(OPERAND))
        .flatMap(Comparison::edges)
        .distinct();
  }
}
