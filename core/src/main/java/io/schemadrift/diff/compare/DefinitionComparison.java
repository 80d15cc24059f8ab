package io.schemadrift.diff.compare;

import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.impact.CounterImpacts;
import io.schemadrift.diff.impact.Judgement;
import io.schemadrift.diff.impact.TableImpacts;
import io.schemadrift.diff.impact.TypeImpacts;
import io.schemadrift.diff.impact.UnconvertedData;
import io.schemadrift.diff.impact.ValueImpacts;
import io.schemadrift.diff.match.TablePair;
import io.schemadrift.diff.rules.Checks;
import io.schemadrift.diff.rules.Inserts;
import io.schemadrift.diff.rules.PairChecks;
import io.schemadrift.diff.sql.SqlEquivalence;
import io.schemadrift.diff.sql.ValueSources;
import io.schemadrift.diff.types.TypeComparison;
import io.schemadrift.diff.types.TypeShift;
import io.schemadrift.diff.types.UserTypes;
import io.schemadrift.model.Column;
import io.schemadrift.model.Fact;
import io.schemadrift.model.Generation;
import io.schemadrift.model.Nullability;
import io.schemadrift.model.Observed;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;

/** Finds what differs between the definitions of two matched columns or fields. */
record DefinitionComparison(TablePair tables, SqlEquivalence sql, PairChecks checks) {
  /** Where a column stands. */
  enum Place {
    TABLE,
    STRUCT,
    /** An array's element, or a map's key or value, whose type is reported on its holder. */
    COLLECTION
  }

  Map<ChangeType, Judgement> changes(Column before, Column after, Place place) {
    Map<ChangeType, Judgement> changes = new LinkedHashMap<>();
    Optional<UnconvertedData> unconverted = UnconvertedData.of(tables);
    if (place != Place.COLLECTION && !before.type().equals(after.type())) {
      TypeShift shift =
          new TypeComparison(
                  tables.strictness(),
                  new UserTypes(sql::sameCondition, Checks::cover, sql::isRenamedType))
              .compare(before.type(), after.type());
      if (!shift.isNone()) {
        changes.put(
            ChangeType.COLUMN_TYPE_CHANGED,
            tables.strictness().sameDialect() && tables.hasSelfDescribingFiles()
                ? TypeImpacts.retypedInFiles(shift)
                : ValueImpacts.withImplicitDefault(TypeImpacts.retyped(shift), before, after));
        unconverted
            .flatMap(data -> data.retyped(before.type(), after.type()))
            .ifPresent(judgement -> changes.put(ChangeType.COLUMN_TYPE_CHANGED, judgement));
      }
    }
    ValueImpacts values = new ValueImpacts(tables, checks, place != Place.TABLE);
    if (nullabilityChanged(before, after)) {
      changes.put(ChangeType.COLUMN_NULLABILITY_CHANGED, values.nullabilityChanged(before, after));
    }
    compareSources(before, after, values, changes);
    unconverted
        .flatMap(data -> data.defaultChanged(before, after))
        .ifPresent(judgement -> changes.put(ChangeType.COLUMN_DEFAULT_CHANGED, judgement));
    if (commentsDiffer(before.comment(), after.comment())) {
      changes.put(ChangeType.COMMENT_CHANGED, TableImpacts.COMMENT);
    }
    return changes;
  }

  /** Compares where the values come from that a writer does not give. */
  private void compareSources(
      Column before, Column after, ValueImpacts values, Map<ChangeType, Judgement> changes) {
    BiConsumer<ChangeType, Judgement> add =
        (type, judgement) -> changes.merge(type, judgement, Judgement::orWorse);
    ValueSources sources = new ValueSources(before, after, tables.strictness(), sql);
    boolean regenerated = sources.generationChanged();
    if (regenerated) {
      add.accept(ChangeType.COLUMN_GENERATION_CHANGED, values.regenerated(before, after));
    }
    new CounterImpacts(tables, before, after)
        .changed()
        .ifPresent(judgement -> add.accept(ChangeType.COLUMN_GENERATION_CHANGED, judgement));
    boolean generated = isGenerated(before) || isGenerated(after);
    // A generated column can have no default, so losing or gaining one is part of the same fact.
    if (!(regenerated && generated)
        && (sources.defaultChanged() || nullAsDefaultChanged(before, after))) {
      add.accept(ChangeType.COLUMN_DEFAULT_CHANGED, values.defaultChanged(before, after));
    }
    if (tables.differsIn(Fact.DEFAULT_ON_NULL, before.facts(), after.facts())) {
      add.accept(
          generated ? ChangeType.COLUMN_GENERATION_CHANGED : ChangeType.COLUMN_DEFAULT_CHANGED,
          values.nullHandlingChanged(after));
    }
  }

  /** A required column never has null for a default, so that is part of its nullability. */
  private boolean nullAsDefaultChanged(Column before, Column after) {
    return before.nullability() == after.nullability()
        && tables.differsIn(Fact.NO_DEFAULT, before.facts(), after.facts());
  }

  /** Engines disagree on whether an empty comment is one, so it counts as none. */
  static boolean commentsDiffer(Observed<String> before, Observed<String> after) {
    return before.isKnown()
        && after.isKnown()
        && !before.value().orElse("").equals(after.value().orElse(""));
  }

  private static boolean isGenerated(Column column) {
    return column.generation().value().filter(Generation::suppliesValues).isPresent();
  }

  private boolean nullabilityChanged(Column before, Column after) {
    return nullabilityChanged(Inserts.nullability(before), Inserts.nullability(after))
        || tables.differsIn(Fact.NEW_NULLS_REFUSED, before.facts(), after.facts());
  }

  private boolean nullabilityChanged(Nullability before, Nullability after) {
    // Each engine has its own way of guessing the nullability of a view's columns.
    boolean portable = !tables.before().kind().isView() && !tables.after().kind().isView();
    return before != after
        && before != Nullability.UNKNOWN
        && after != Nullability.UNKNOWN
        && (portable || tables.strictness().sameDialect());
  }
}
