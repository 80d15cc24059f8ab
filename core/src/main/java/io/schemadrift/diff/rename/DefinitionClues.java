package io.schemadrift.diff.rename;

import io.schemadrift.diff.match.TablePair;
import io.schemadrift.diff.options.Strictness;
import io.schemadrift.diff.sql.DefaultValue;
import io.schemadrift.diff.sql.Renames;
import io.schemadrift.diff.sql.SqlEquivalence;
import io.schemadrift.diff.sql.ValueSources;
import io.schemadrift.diff.types.TypeComparison;
import io.schemadrift.diff.types.TypeShift;
import io.schemadrift.diff.types.UserTypes;
import io.schemadrift.model.Column;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Nullability;
import io.schemadrift.model.names.Names;
import java.util.Set;
import java.util.stream.Collectors;

/** What two columns' types, nullability, defaults, generation and comments say. */
final class DefinitionClues {
  /** The length that frameworks give a string when nobody chose one. */
  private static final long DEFAULT_LENGTH = 255;

  private static final Set<DataType.Kind> EVERYDAY_KINDS =
      Set.of(
          DataType.Kind.BOOLEAN,
          DataType.Kind.INTEGER,
          DataType.Kind.FLOAT,
          DataType.Kind.DATE,
          DataType.Kind.TIMESTAMP);

  private final Strictness strictness;
  private final SqlEquivalence sql;

  DefinitionClues(TablePair tables) {
    strictness = tables.strictness();
    sql = new SqlEquivalence(tables, Renames.none());
  }

  void addTo(Clues clues, Column before, Column after) {
    addTypes(clues, before.type(), after.type());
    if (before.nullability() != Nullability.UNKNOWN && after.nullability() != Nullability.UNKNOWN) {
      clues.set(Clue.NULLABILITY_DIFFERS, before.nullability() != after.nullability());
      clues.set(
          Clue.BOTH_REQUIRED,
          before.nullability() == Nullability.REQUIRED
              && after.nullability() == Nullability.REQUIRED);
    }
    ValueSources sources = new ValueSources(before, after, strictness, sql);
    clues.set(Clue.DEFAULT_DIFFERS, sources.defaultChanged());
    clues.set(
        Clue.SAME_DEFAULT,
        !clues.has(Clue.DEFAULT_DIFFERS)
            && DefaultValue.of(before).isPresent()
            && DefaultValue.of(after).isPresent());
    boolean bothGenerated =
        before.generation().value().isPresent() && after.generation().value().isPresent();
    // An expression also differs when the columns in it were renamed, which is not known yet.
    clues.set(
        bothGenerated ? Clue.SAME_GENERATION : Clue.GENERATION_DIFFERS,
        bothGenerated != sources.generationChanged());
    boolean commented = !before.comment().value().orElse("").isBlank() && after.comment().isKnown();
    clues.set(
        before.comment().equals(after.comment()) ? Clue.SAME_COMMENT : Clue.COMMENT_DIFFERS,
        commented);
  }

  private void addTypes(Clues clues, DataType before, DataType after) {
    TypeShift shift =
        new TypeComparison(strictness, UserTypes.by(sql::sameCondition)).compare(before, after);
    Set<String> was = fieldNames(before);
    Set<String> is = fieldNames(after);
    long shared = was.stream().filter(is::contains).count();
    boolean same = shift.isNone() && was.equals(is);
    boolean likeFields = shared * 2 >= Math.max(was.size(), is.size());
    clues.set(Clue.SAME_TYPE, same);
    clues.set(Clue.SAME_UNUSUAL_TYPE, same && isUnusual(before));
    clues.sizedByHabit(isSizedByHabit(before));
    clues.set(Clue.RELATED_TYPE, !same && likeFields && !shift.has(TypeShift.Effect.OTHER_FAMILY));
    clues.set(Clue.SAME_FIELDS, same && shared > 1);
  }

  private static Set<String> fieldNames(DataType type) {
    return type.element()
        .or(type::value)
        .map(DefinitionClues::fieldNames)
        .orElseGet(
            () ->
                type.fields().stream()
                    .map(field -> Names.fold(field.name()))
                    .collect(Collectors.toSet()));
  }

  /** An amount of money, or a short text of a round length. */
  private static boolean isSizedByHabit(DataType type) {
    long length = type.length().orElse(DEFAULT_LENGTH);
    return switch (type.kind()) {
      case DECIMAL -> type.scale().orElse(0) == 2;
      case TEXT -> length <= 100 && length % 10 == 0;
      default -> false;
    };
  }

  private static boolean isUnusual(DataType type) {
    return switch (type.kind()) {
      case TEXT ->
          type.length().orElse(DEFAULT_LENGTH) != DEFAULT_LENGTH
              && !type.canonicalName().endsWith("text");
      case DECIMAL -> type.precision().isPresent();
      default -> !EVERYDAY_KINDS.contains(type.kind());
    };
  }
}
