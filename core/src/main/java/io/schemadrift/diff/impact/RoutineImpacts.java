package io.schemadrift.diff.impact;

import static io.schemadrift.diff.impact.Verdict.breaking;
import static io.schemadrift.diff.impact.Verdict.risky;
import static io.schemadrift.diff.impact.Verdict.safe;
import static io.schemadrift.model.ObjectAttribute.DEFAULTS;
import static io.schemadrift.model.ObjectAttribute.PARAMETER_NAMES;
import static io.schemadrift.model.ObjectAttribute.RESULT;

import io.schemadrift.model.ObjectAttribute;
import io.schemadrift.model.ObjectKind;
import io.schemadrift.model.SchemaObject;
import io.schemadrift.model.TableName;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Whom a change of a function or a procedure breaks. Readers and writers may both call one. */
public final class RoutineImpacts {
  private static final Judgement SAME_CALLS = Judgement.both(safe("every old call still works"));

  private static final Judgement AMBIGUOUS =
      Judgement.both(
          breaking("a call that leaves the defaults out now fits two routines, and fails"));

  /** The routines that were there before too, as they are now. */
  private final Map<TableName, List<SchemaObject>> keptByName;

  RoutineImpacts(List<SchemaObject> kept) {
    keptByName =
        kept.stream()
            .filter(one -> one.kind() != ObjectKind.GRANT && one.signature().isPresent())
            .collect(Collectors.groupingBy(one -> TableName.of(one.schema(), one.name())));
  }

  /** The types in a routine's signature. */
  public static List<String> parameters(SchemaObject routine) {
    return routine
        .signature()
        .filter(types -> !types.isEmpty())
        .map(types -> List.of(types.split(", ")))
        .orElse(List.of());
  }

  /** For one that is gone, or has another name. */
  static Judgement unreachable(SchemaObject routine, String calls) {
    return servesTriggers(routine)
        ? Judgement.both(safe("only triggers call it, and they follow it"))
        : Judgement.both(breaking(calls + " fail"));
  }

  private static boolean servesTriggers(SchemaObject routine) {
    return routine.value(RESULT).filter(result -> result.matches("(event_)?trigger")).isPresent();
  }

  /** The same for what a grant is on. */
  boolean servesTriggers(String schema, String target) {
    String name = target.replaceFirst("(?s)^function (.*)\\(\\)$", "$1");
    return keptByName.getOrDefault(TableName.of(schema, name), List.of()).stream()
        .anyMatch(routine -> routine.displayName().equals(target) && servesTriggers(routine));
  }

  Judgement created(SchemaObject routine) {
    return overloads(routine).anyMatch(other -> shareACall(routine, other))
        ? AMBIGUOUS
        : TableImpacts.NEW;
  }

  Optional<Judgement> newAmbiguity(ObjectEdit edit) {
    return overloads(edit.after())
        .filter(other -> shareACall(edit.after(), other) && !shareACall(edit.before(), other))
        .findAny()
        .map(other -> AMBIGUOUS);
  }

  private Stream<SchemaObject> overloads(SchemaObject routine) {
    return keptByName
        .getOrDefault(TableName.of(routine.schema(), routine.name()), List.of())
        .stream()
        .filter(
            other ->
                other.kind() == routine.kind() && !other.signature().equals(routine.signature()));
  }

  private static boolean shareACall(SchemaObject one, SchemaObject other) {
    int arguments = Math.max(required(one), required(other));
    return arguments <= parameters(one).size()
        && startsWith(parameters(other), parameters(one).subList(0, arguments));
  }

  /** Whether the longer has the shorter one's parameters, and then only some with defaults. */
  private static boolean takesTheCallsOf(SchemaObject shorter, SchemaObject longer) {
    int more = parameters(longer).size() - parameters(shorter).size();
    return more > 0
        && more <= longer.values(DEFAULTS).size()
        && startsWith(parameters(longer), parameters(shorter));
  }

  private static boolean startsWith(List<String> list, List<String> start) {
    return Collections.indexOfSubList(list, start) == 0;
  }

  static Judgement signatureChanged(ObjectEdit edit) {
    if (takesTheCallsOf(edit.before(), edit.after())) {
      return SAME_CALLS;
    }
    return !edit.after().attributes().containsKey(DEFAULTS)
            && startsWith(parameters(edit.after()), parameters(edit.before()))
        ? Judgement.both(risky("old calls fail unless its new parameters have defaults"))
        : Judgement.both(breaking("calls with the old arguments may no longer fit"));
  }

  static Judgement bodyChanged(SchemaObject routine) {
    return servesTriggers(routine)
        ? new Judgement(ObjectImpacts.NO_QUERY, risky("its triggers may do other things"))
        : Judgement.both(risky("calls may give other results"));
  }

  static Judgement changed(ObjectEdit edit, ObjectAttribute attribute) {
    SchemaObject was = edit.before();
    SchemaObject is = edit.after();
    return switch (attribute) {
      case RESULT -> Judgement.both(breaking("callers get a result of another type"));
      case PARAMETER_NAMES ->
          startsWith(is.values(PARAMETER_NAMES), was.values(PARAMETER_NAMES))
              ? SAME_CALLS
              : Judgement.both(risky("its arguments have other names, in calls and in its body"));
      case DEFAULTS -> {
        if (required(is) > required(was)) {
          yield Judgement.both(breaking("calls that leave an argument out fail"));
        }
        int from = Math.min(required(was) - required(is), is.values(DEFAULTS).size());
        yield startsWith(
                is.values(DEFAULTS).subList(from, is.values(DEFAULTS).size()), was.values(DEFAULTS))
            ? SAME_CALLS
            : Judgement.both(risky("calls that leave an argument out get another value"));
      }
      case OPTIONS ->
          was.values(attribute).contains("variadic") == is.values(attribute).contains("variadic")
              ? bodyChanged(is)
              : Judgement.both(breaking("calls must pass its last arguments in another way"));
      case SECURITY -> Judgement.both(risky("it runs with another role's privileges"));
      default -> bodyChanged(is);
    };
  }

  private static int required(SchemaObject routine) {
    return Math.max(0, parameters(routine).size() - routine.values(DEFAULTS).size());
  }
}
