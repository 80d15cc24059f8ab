package io.schemadrift.diff.compare;

import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.impact.Judgement;
import io.schemadrift.diff.impact.TableImpacts;
import io.schemadrift.diff.impact.TypeImpacts;
import io.schemadrift.diff.impact.UnconvertedData;
import io.schemadrift.diff.impact.ValueImpacts;
import io.schemadrift.diff.match.TablePair;
import io.schemadrift.diff.sql.SqlEquivalence;
import io.schemadrift.diff.sql.ValueSources;
import io.schemadrift.diff.types.TypeComparison;
import io.schemadrift.diff.types.TypeShift;
import io.schemadrift.model.Column;
import io.schemadrift.model.Generation;
import io.schemadrift.model.Nullability;
import io.schemadrift.model.Observed;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** Finds what differs between the definitions of two matched columns or fields. */
record DefinitionComparison(TablePair tables, SqlEquivalence sql) {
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
          new TypeComparison(tables.strictness(), sql::sameCondition)
              .compare(before.type(), after.type());
      if (!shift.isNone()) {
        changes.put(ChangeType.COLUMN_TYPE_CHANGED, TypeImpacts.retyped(shift));
        unconverted
            .flatMap(data -> data.retyped(before.type(), after.type()))
            .ifPresent(judgement -> changes.put(ChangeType.COLUMN_TYPE_CHANGED, judgement));
      }
    }
    if (nullabilityChanged(before.nullability(), after.nullability())) {
      changes.put(
          ChangeType.COLUMN_NULLABILITY_CHANGED,
          place == Place.TABLE
              ? ValueImpacts.nullabilityChanged(before, after, tables)
              : ValueImpacts.nullabilityChanged(after));
    }
    ValueSources sources = new ValueSources(before, after, tables.strictness(), sql);
    boolean regenerated = sources.generationChanged();
    if (regenerated) {
      changes.put(ChangeType.COLUMN_GENERATION_CHANGED, ValueImpacts.regenerated(before, after));
    }
    // A generated column can have no default, so losing or gaining one is part of the same fact.
    if (!(regenerated && (isGenerated(before) || isGenerated(after))) && sources.defaultChanged()) {
      changes.put(ChangeType.COLUMN_DEFAULT_CHANGED, ValueImpacts.defaultChanged(before, after));
    }
    unconverted
        .flatMap(data -> data.defaultChanged(before, after))
        .ifPresent(judgement -> changes.put(ChangeType.COLUMN_DEFAULT_CHANGED, judgement));
    if (commentsDiffer(before.comment(), after.comment())) {
      changes.put(ChangeType.COMMENT_CHANGED, TableImpacts.COMMENT);
    }
    return changes;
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

  private boolean nullabilityChanged(Nullability before, Nullability after) {
    // Each engine has its own way of guessing the nullability of a view's columns.
    boolean portable = !tables.before().kind().isView() && !tables.after().kind().isView();
    return before != after
        && before != Nullability.UNKNOWN
        && after != Nullability.UNKNOWN
        && (portable || tables.strictness().sameDialect());
  }
}
