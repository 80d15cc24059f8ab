package io.schemadrift.expect.versions;

import static io.schemadrift.expect.versions.Verdict.breaksReaders;
import static io.schemadrift.expect.versions.Verdict.breaksWriters;
import static io.schemadrift.expect.versions.Verdict.risksReaders;
import static io.schemadrift.expect.versions.Verdict.risksWriters;

import io.schemadrift.diff.types.DeclaredType;
import io.schemadrift.diff.types.TypeShift;
import io.schemadrift.diff.types.TypeShift.Effect;
import io.schemadrift.expect.ExpectedField;
import io.schemadrift.expect.FieldType;
import io.schemadrift.model.DataType;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a field promises of its values, in one form however it was written: {@code varchar(20)} is
 * text of length 20, and {@code enum('a')} a list of labels.
 */
record TypePromise(List<FieldType> families, @Nullable DataType exact, List<String> labels) {
  private static final Verdict OTHER_KIND =
      breaksReaders("its values are of another kind now")
          .and(breaksWriters("they must supply values of another kind"));
  private static final Verdict WIDER = risksReaders("it may hold values that it could not before");
  private static final Verdict NARROWER = breaksWriters("some values that it took no longer fit");

  static TypePromise of(ExpectedField field) {
    DataType exact = field.exactType().orElse(null);
    if (!field.labels().isEmpty()) {
      return new TypePromise(List.of(FieldType.STRING), null, field.labels());
    }
    if (exact != null && exact.kind() == DataType.Kind.ENUM && !exact.labels().isEmpty()) {
      return new TypePromise(List.of(FieldType.STRING), null, exact.labels());
    }
    if (field.maxLength().isPresent() && (exact == null || exact.length().isEmpty())) {
      exact = DataType.parse("varchar(" + field.maxLength().getAsInt() + ")");
    }
    return new TypePromise(
        exact == null ? field.types() : List.of(FieldType.of(exact)), exact, List.of());
  }

  /** What it does to make another promise in place of this one. Safe only if they are the same. */
  Verdict changedTo(TypePromise next) {
    if (families.isEmpty() || next.families.isEmpty()) {
      return Verdict.SAFE
          .andIf(!families.isEmpty(), breaksReaders("its type is no longer promised"))
          .andIf(!next.families.isEmpty(), breaksWriters("it must now have this type"));
    }
    if (exact != null && next.exact != null) {
      return between(exact, next.exact);
    }
    if (next.families.stream().noneMatch(this::isOf) && families.stream().noneMatch(next::isOf)) {
      return OTHER_KIND;
    }
    if (!labels.isEmpty() || !next.labels.isEmpty()) {
      return labelsChangedTo(next);
    }
    return Verdict.SAFE
        .andIf(exact != null || (next.exact == null && !families.containsAll(next.families)), WIDER)
        .andIf(next.exact != null, breaksWriters("it must now have exactly this type"))
        .andIf(exact == null && !families.stream().allMatch(next::isOf), NARROWER);
  }

  private boolean isOf(FieldType other) {
    return families.contains(other) || (exact != null && other.accepts(exact));
  }

  private Verdict labelsChangedTo(TypePromise next) {
    if (next.labels.isEmpty()) {
      Long length = next.exact == null ? null : next.exact.length().orElse(Long.MAX_VALUE);
      return breaksReaders("its values are no longer promised to be among the labels")
          .andIf(
              labels.stream().anyMatch(label -> length != null && label.length() > length),
              NARROWER);
    }
    if (labels.isEmpty()) {
      return breaksWriters("its values must now be among the labels");
    }
    return Verdict.SAFE
        .andIf(
            !Set.copyOf(labels).containsAll(next.labels),
            risksReaders("they may meet a label that they do not know"))
        .andIf(
            !Set.copyOf(next.labels).containsAll(labels),
            breaksWriters("a label that they may write is gone"));
  }

  private static Verdict between(DataType before, DataType after) {
    if (DeclaredType.matches(before, after) && DeclaredType.matches(after, before)) {
      return Verdict.SAFE;
    }
    TypeShift shift = DeclaredType.shift(before, after);
    if (shift.has(Effect.OTHER_FAMILY) || shift.isNone()) {
      return OTHER_KIND;
    }
    Verdict verdict =
        Verdict.SAFE
            .andIf(shift.has(Effect.WIDENED), WIDER)
            .andIf(shift.has(Effect.NARROWED), NARROWER)
            .andIf(shift.has(Effect.ROUNDED), risksReaders("its values have fewer digits"))
            .andIf(
                shift.has(Effect.REINTERPRETED) || shift.has(Effect.REFORMATTED),
                risksReaders("its values read differently")
                    .and(risksWriters("their values are stored differently")));
    return verdict.equals(Verdict.SAFE)
        ? risksWriters("the column must have the new type")
        : verdict;
  }
}
