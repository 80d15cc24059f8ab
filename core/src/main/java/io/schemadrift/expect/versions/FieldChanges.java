package io.schemadrift.expect.versions;

import static io.schemadrift.expect.versions.Verdict.breaksReaders;
import static io.schemadrift.expect.versions.Verdict.breaksWriters;
import static io.schemadrift.expect.versions.Verdict.risksReaders;
import static io.schemadrift.expect.versions.Verdict.risksWriters;

import io.schemadrift.expect.ExpectedField;
import io.schemadrift.expect.ExpectedField.Presence;
import io.schemadrift.expect.ExpectedSchema;
import io.schemadrift.expect.fields.ContractCheck;
import io.schemadrift.expect.fields.TableField;
import io.schemadrift.expect.fields.TypeDemand;
import io.schemadrift.json.tree.Vocabulary;
import io.schemadrift.model.Nullability;
import io.schemadrift.model.names.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Compares the fields of two versions of one contract. */
final class FieldChanges {
  private static final Verdict NO_LONGER_THERE = breaksReaders("it is no longer sure to be there");
  private static final Verdict MUST_SUPPLY = breaksWriters("they must now supply it");
  private static final Verdict MUST_OMIT = breaksWriters("they may no longer supply it");
  private static final Verdict MAY_APPEAR = risksReaders("it was promised not to be there");

  private final String table;
  private final ExpectedSchema before;
  private final ExpectedSchema after;

  /** Each earlier field that is still declared, with what it is now. */
  private final Map<ExpectedField, ExpectedField> kept = new LinkedHashMap<>();

  private final List<Difference> differences = new ArrayList<>();

  FieldChanges(String table, ExpectedSchema before, ExpectedSchema after) {
    this.table = table;
    this.before = before;
    this.after = after;
    pairBy(name -> name);
    pairBy(Names::fold);
  }

  private void pairBy(UnaryOperator<String> key) {
    Set<ExpectedField> taken = new HashSet<>(kept.values());
    Map<String, ExpectedField> free = new HashMap<>();
    after.fields().stream()
        .filter(field -> !taken.contains(field))
        .forEach(field -> free.putIfAbsent(key.apply(field.name()), field));
    for (ExpectedField field : before.fields()) {
      kept.computeIfAbsent(field, unpaired -> free.remove(key.apply(unpaired.name())));
    }
  }

  /** Whether the fields that both versions allow stand in the same order in both. */
  boolean keepOrder() {
    List<ExpectedField> inOldOrder =
        before.fields().stream()
            .filter(kept::containsKey)
            .map(kept::get)
            .filter(field -> field.presence() != Presence.FORBIDDEN)
            .toList();
    Set<ExpectedField> common = Set.copyOf(inOldOrder);
    return inOldOrder.equals(after.fields().stream().filter(common::contains).toList());
  }

  /** Whether both versions ask that some field is not null. */
  boolean keepANotNull() {
    return kept.entrySet().stream()
        .anyMatch(
            pair ->
                pair.getKey().nullability() == Nullability.REQUIRED
                    && pair.getValue().nullability() == Nullability.REQUIRED);
  }

  List<Difference> differences() {
    outermost(before.fields(), kept.keySet()).forEach(this::removed);
    outermost(after.fields(), Set.copyOf(kept.values())).forEach(this::added);
    kept.forEach(this::compare);
    return differences;
  }

  /** The unpaired fields, without those that only come or go with the field that holds them. */
  private static List<ExpectedField> outermost(List<ExpectedField> all, Set<ExpectedField> paired) {
    List<ExpectedField> unpaired = all.stream().filter(field -> !paired.contains(field)).toList();
    Set<String> names =
        unpaired.stream().map(field -> Names.fold(field.name())).collect(Collectors.toSet());
    return unpaired.stream().filter(field -> !TableField.isBelowAny(field.name(), names)).toList();
  }

  private void removed(ExpectedField field) {
    boolean open = after.allowsOtherFields();
    switch (field.presence()) {
      case REQUIRED -> add(field, "removed", NO_LONGER_THERE.andIf(!open, MUST_OMIT));
      case OPTIONAL ->
          add(
              field,
              "removed",
              risksReaders("nothing is promised of it any more").andIf(!open, MUST_OMIT));
      case FORBIDDEN -> add(field, "is no longer forbidden", Verdict.SAFE.andIf(open, MAY_APPEAR));
    }
  }

  private void added(ExpectedField field) {
    switch (field.presence()) {
      case REQUIRED ->
          add(
              field,
              "added",
              field.nullability() == Nullability.NULLABLE
                  ? risksWriters("the table must now have it, though rows may leave it null")
                  : MUST_SUPPLY);
      case OPTIONAL -> add(field, "added as optional", Verdict.SAFE);
      case FORBIDDEN ->
          add(field, "is now forbidden", Verdict.SAFE.andIf(before.allowsOtherFields(), MUST_OMIT));
    }
  }

  private void compare(ExpectedField was, ExpectedField is) {
    if (was.presence() != is.presence()) {
      add(
          is,
          "changed from "
              + Vocabulary.wordFor(was.presence())
              + " to "
              + Vocabulary.wordFor(is.presence()),
          Verdict.SAFE
              .andIf(was.presence() == Presence.REQUIRED, NO_LONGER_THERE)
              .andIf(was.presence() == Presence.FORBIDDEN, MAY_APPEAR)
              .andIf(is.presence() == Presence.REQUIRED, MUST_SUPPLY)
              .andIf(
                  is.presence() == Presence.FORBIDDEN,
                  MUST_OMIT.and(risksReaders("it is never there now"))));
    }
    if (was.presence() != Presence.FORBIDDEN && is.presence() != Presence.FORBIDDEN) {
      compareTypes(was, is);
      compareNullability(was.nullability(), is);
    }
  }

  private void compareTypes(ExpectedField was, ExpectedField is) {
    Verdict verdict = TypePromise.of(was).changedTo(TypePromise.of(is));
    if (!was.labels().isEmpty() && !is.labels().isEmpty()) {
      verdict =
          verdict
              .andIf(
                  was.type().isEmpty() && is.type().isPresent(),
                  risksReaders("it may be plain text now"))
              .andIf(
                  was.type().isPresent() && is.type().isEmpty(),
                  breaksWriters("it must be an enum now"));
    }
    if (!verdict.equals(Verdict.SAFE)) {
      add(is, typeChange(was, is), verdict);
    }
  }

  private static String typeChange(ExpectedField was, ExpectedField is) {
    List<String> lost = ContractCheck.without(was.labels(), is.labels());
    List<String> gained = ContractCheck.without(is.labels(), was.labels());
    if (was.labels().isEmpty() || is.labels().isEmpty() || lost.equals(gained)) {
      return "changed type from " + typeOf(was) + " to " + typeOf(is);
    }
    return (lost.isEmpty() ? "" : "lost the labels " + lost + (gained.isEmpty() ? "" : " and "))
        + (gained.isEmpty() ? "" : "gained the labels " + gained);
  }

  private static String typeOf(ExpectedField field) {
    String type = new TypeDemand(field).toString();
    return type.isEmpty() ? "any" : type;
  }

  private void compareNullability(Nullability was, ExpectedField field) {
    Nullability is = field.nullability();
    if (was != is) {
      add(
          field,
          switch (is) {
            case REQUIRED -> "is now not null";
            case NULLABLE -> "is now nullable";
            case UNKNOWN -> "may now be nullable or not";
          },
          Verdict.SAFE
              .andIf(was == Nullability.REQUIRED, breaksReaders("they may now meet null"))
              .andIf(is == Nullability.REQUIRED, breaksWriters("they must now supply a value"))
              .andIf(
                  was == Nullability.UNKNOWN && is == Nullability.NULLABLE,
                  risksWriters("the column must now allow null")));
    }
  }

  private void add(ExpectedField field, String change, Verdict verdict) {
    differences.add(
        new Difference(table, field.name(), "field " + field.name() + " " + change, verdict));
  }
}
