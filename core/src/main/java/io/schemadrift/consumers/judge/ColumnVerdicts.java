package io.schemadrift.consumers.judge;

import static io.schemadrift.diff.Impact.BREAKING;
import static io.schemadrift.diff.Impact.RISKY;
import static io.schemadrift.diff.Impact.SAFE;

import io.schemadrift.consumers.spi.Binding;
import io.schemadrift.consumers.spi.ColumnRef;
import io.schemadrift.diff.Audience;
import io.schemadrift.diff.Change;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.Impact;
import io.schemadrift.diff.rules.Inserts;
import io.schemadrift.model.Column;
import io.schemadrift.model.Generation;
import io.schemadrift.model.TypeFact;
import io.schemadrift.model.sql.Quotes;
import java.util.Optional;
import java.util.stream.Stream;

/** What a mark on a column does to a consumer whose names all still resolve. */
final class ColumnVerdicts {
  private final Mark mark;
  private final Change change;
  private final ColumnRef column;
  private final TableUsage before;
  private final TableUsage after;
  private final boolean declared;

  private ColumnVerdicts(
      Mark mark, ColumnRef column, TableUsage before, TableUsage after, boolean declared) {
    this.mark = mark;
    this.change = mark.change();
    this.column = column;
    this.before = before;
    this.after = after;
    this.declared = declared;
  }

  static Optional<Hit> of(Mark mark, ColumnRef column, Node node, Usage bound) {
    TableUsage before = node.usage().of(mark.table());
    TableUsage after = bound.of(mark.table());
    ColumnVerdicts verdicts =
        new ColumnVerdicts(mark, column, before, after, node.consumer() instanceof Declared);
    if (before.labels.isEmpty() && after.inserts.isEmpty()) {
      return verdicts.ofUse();
    }
    return Stream.of(verdicts.ofInsert(), verdicts.ofLabels(), verdicts.ofUse())
        .flatMap(Optional::stream)
        .reduce(Hit::or);
  }

  private Optional<Hit> hit(Impact impact, int line, String reason) {
    return Optional.of(new Hit(mark.cause(), impact, line, reason));
  }

  /** The verdict on an insert that leaves the column out. */
  private Optional<Hit> ofInsert() {
    if (mark.cause().steps() > 0 || column.path().size() > 1 || mark.kind() == Mark.Kind.GONE) {
      return Optional.empty();
    }
    TableUsage.Insert insert = after.insertWithout(change.columnPath().get(0)).orElse(null);
    Impact impact = change.impactOn(Audience.WRITERS);
    if (insert == null || impact == SAFE) {
      return Optional.empty();
    } else if (Inserts.nowDemandsAValue(change)) {
      return hit(impact, insert.line(), "its insert lacks " + column + ", which needs a value now");
    }
    return change.type() == ChangeType.COLUMN_DEFAULT_CHANGED
        ? hit(RISKY, insert.line(), "its insert leaves " + column + " to another default")
        : Optional.empty();
  }

  private Optional<Hit> ofLabels() {
    return before.labels.stream()
        .filter(
            label ->
                change.type() == ChangeType.COLUMN_TYPE_CHANGED
                    && (column.holds(label.column()) || label.column().holds(column)))
        .filter(label -> hasLabel(change.columnBefore(), label.text()).orElse(false))
        .filter(label -> !hasLabel(change.columnAfter(), label.text()).orElse(true))
        .findFirst()
        .flatMap(
            label ->
                hit(
                    BREAKING,
                    label.line(),
                    "it uses the label " + Quotes.string(label.text()) + ", which is gone"));
  }

  /** Empty for a column without labels. */
  private static Optional<Boolean> hasLabel(Optional<Column> column, String text) {
    return column
        .map(Column::type)
        .map(type -> type.element().orElse(type))
        .filter(type -> !type.labels().isEmpty())
        .map(
            type ->
                type.facts().containsKey(TypeFact.LABELS_IGNORE_CASE)
                    ? type.labels().stream().anyMatch(text::equalsIgnoreCase)
                    : type.labels().contains(text));
  }

  private Optional<Hit> ofUse() {
    TableUsage.Uses uses =
        (mark.kind() == Mark.Kind.CAME ? after : before).touching(column).orElse(null);
    if (uses == null) {
      return Optional.empty();
    }
    boolean renamed = change.type() == ChangeType.COLUMN_RENAMED;
    if (renamed && uses.onlyInsertsByPlace()) {
      return Optional.empty();
    }
    return switch (mark.kind()) {
      case GONE -> ofGone(uses);
      case CAME ->
          hit(
              RISKY,
              uses.line(),
              after.names(column) ? "a name in it now means " + column : "it gains " + column);
      case OTHER -> byAudience(uses);
      default -> ofAltered(uses);
    };
  }

  /** A list of columns has no SQL that might cope, so what breaks its audience breaks it. */
  private Optional<Hit> ofAltered(TableUsage.Uses uses) {
    if (declared && mark.cause().steps() == 0) {
      for (Audience audience : Audience.values()) {
        Binding.Use use = audience == Audience.READERS ? Binding.Use.READ : Binding.Use.WRITTEN;
        if (uses.has(use) && change.impactOn(audience) == BREAKING) {
          return hit(BREAKING, uses.line(), change.reasonFor(audience));
        }
      }
    }
    return hit(RISKY, uses.line(), "it uses " + column);
  }

  private Optional<Hit> ofGone(TableUsage.Uses uses) {
    if (!before.names(column)) {
      return hit(RISKY, uses.line(), "it loses " + column);
    } else if (!after.names(column)) {
      return hit(RISKY, uses.line(), "a name in it no longer means " + column);
    }
    // Another column has taken the name, and the change knows what that one gives.
    return byAudience(uses);
  }

  private Optional<Hit> byAudience(TableUsage.Uses uses) {
    if (change.type() == ChangeType.COLUMN_MOVED) {
      return uses.has(Binding.Use.BY_PLACE)
          ? hit(RISKY, uses.line(), "it relies on the place of " + column)
          : Optional.empty();
    }

    boolean refused =
        change
            .columnAfter()
            .flatMap(is -> is.generation().value())
            .filter(
                uses.has(Binding.Use.OVERRIDDEN)
                    ? Generation::isComputed
                    : Generation::refusesValues)
            .isPresent();
    boolean written = uses.has(Binding.Use.WRITTEN);
    if (written && refused && change.type() == ChangeType.COLUMN_GENERATION_CHANGED) {
      return hit(BREAKING, uses.line(), "it writes to " + column + ", which is generated now");
    }
    // Defaults and counters concern only the inserts that leave the column out.
    Audience audience =
        written && mark.kind() == Mark.Kind.GONE ? Audience.WRITERS : Audience.READERS;
    Impact impact = change.impactOn(audience);
    return impact == SAFE ? Optional.empty() : hit(impact, uses.line(), change.reasonFor(audience));
  }
}
