package io.schemadrift.diff.impact;

import static io.schemadrift.diff.impact.Verdict.breaking;
import static io.schemadrift.diff.impact.Verdict.risky;
import static io.schemadrift.diff.impact.Verdict.safe;
import static io.schemadrift.model.ObjectAttribute.ENABLED;
import static io.schemadrift.model.ObjectAttribute.PRIVILEGES;

import io.schemadrift.diff.match.TablePair;
import io.schemadrift.diff.rules.ReplicaIdentity;
import io.schemadrift.model.ObjectAttribute;
import io.schemadrift.model.SchemaObject;
import io.schemadrift.model.TableName;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Whom it breaks when an object comes, goes, is renamed or changes. */
public final class ObjectImpacts {
  static final Verdict NO_QUERY = safe("queries return the same rows");

  private static final Verdict NO_WRITE = safe("every write that worked still does");
  private static final Judgement NEVER_FIRES = Judgement.both(safe("it is disabled"));
  private static final Judgement UNNAMED = Judgement.both(safe("no query or write names it"));
  private static final Judgement FIRES_OTHERWISE =
      forWriters(risky("writes may have other effects, or be refused"));
  private static final Judgement NO_LONGER_FIRES =
      forWriters(risky("writes no longer do what it did"));

  private final Set<TableName> refusingUpdates;
  private final Map<List<Object>, List<SchemaObject>> laterRoutines;

  /** For the matched tables, and all objects of the later side. */
  public ObjectImpacts(List<TablePair> tables, List<SchemaObject> later) {
    refusingUpdates =
        tables.stream()
            .filter(ReplicaIdentity::isNewlyNeeded)
            .map(pair -> pair.after().name())
            .collect(Collectors.toSet());
    laterRoutines =
        later.stream()
            .filter(one -> one.signature().isPresent())
            .collect(Collectors.groupingBy(ObjectImpacts::nameOf));
  }

  private static List<Object> nameOf(SchemaObject object) {
    return List.of(object.kind(), object.schema(), object.name());
  }

  private static Judgement forWriters(Verdict writers) {
    return new Judgement(NO_QUERY, writers);
  }

  public Judgement created(SchemaObject object) {
    return switch (object.kind()) {
      case FUNCTION, PROCEDURE ->
          RoutineImpacts.created(object, laterRoutines.getOrDefault(nameOf(object), List.of()));
      case TRIGGER -> fires(object) ? FIRES_OTHERWISE : NEVER_FIRES;
      case POLICY -> AccessImpacts.policy(object);
      case PUBLICATION -> forWriters(writersOfPublished(object));
      case GRANT -> AccessImpacts.GRANTED;
      case SEQUENCE, TYPE, EXTENSION -> TableImpacts.NEW;
    };
  }

  public Judgement dropped(SchemaObject object, Optional<TablePair> owner) {
    return switch (object.kind()) {
      case SEQUENCE -> forWriters(breaking("inserts that draw from it fail"));
      case FUNCTION, PROCEDURE -> RoutineImpacts.unreachable(object, "calls of it");
      case TRIGGER -> {
        if (owner
            .filter(
                view ->
                    ViewImpacts.takesWrites(view.before())
                        && !ViewImpacts.takesWrites(view.after()))
            .isPresent()) {
          yield forWriters(breaking("the view no longer takes writes"));
        }
        yield fires(object) ? NO_LONGER_FIRES : NEVER_FIRES;
      }
      case TYPE -> TableImpacts.GONE;
      case POLICY -> AccessImpacts.policy(object);
      case EXTENSION -> Judgement.both(breaking("statements that use its functions or types fail"));
      case PUBLICATION -> new Judgement(breaking("its subscribers fail"), NO_WRITE);
      case GRANT -> AccessImpacts.revoked(object, object.values(PRIVILEGES));
    };
  }

  public static Judgement renamed(SchemaObject object) {
    return switch (object.kind()) {
      case SEQUENCE -> forWriters(breaking("inserts that draw from it by the old name fail"));
      case FUNCTION, PROCEDURE -> RoutineImpacts.unreachable(object, "calls by the old name");
      case TYPE -> Judgement.both(risky("its columns follow it, but casts to the old name fail"));
      case EXTENSION ->
          Judgement.both(risky("statements may no longer find its functions and types"));
      case PUBLICATION -> new Judgement(breaking("subscribers to the old name fail"), NO_WRITE);
      case TRIGGER, POLICY, GRANT -> UNNAMED;
    };
  }

  /** The worst that any of its aspects does. */
  public Judgement changed(ObjectEdit edit) {
    List<Judgement> effects = new ArrayList<>();
    if (edit.signature()) {
      effects.add(RoutineImpacts.signatureChanged(edit));
    }
    if (edit.definition()) {
      effects.add(
          edit.after().signature().isPresent()
              ? RoutineImpacts.bodyChanged(edit.after())
              : trigger(edit));
    }
    edit.attributes().forEach((attribute, values) -> effects.add(changed(edit, attribute, values)));
    return effects.stream().reduce(Judgement::orWorse).orElse(TableImpacts.COMMENT);
  }

  private Judgement changed(ObjectEdit edit, ObjectAttribute attribute, ObjectEdit.Values values) {
    if (attribute == ObjectAttribute.TUNING) {
      return Judgement.both(safe("it affects only speed"));
    }
    return switch (edit.after().kind()) {
      case SEQUENCE -> forWriters(sequence(edit, attribute));
      case FUNCTION, PROCEDURE -> RoutineImpacts.changed(edit, attribute);
      case TRIGGER -> trigger(edit);
      case TYPE -> type(attribute, values);
      case POLICY -> AccessImpacts.policy(edit.before(), edit.after());
      case EXTENSION -> Judgement.both(risky("its functions and types may behave otherwise"));
      case PUBLICATION ->
          new Judgement(
              values.lost().isEmpty() && attribute != ObjectAttribute.OPTIONS
                  ? safe("subscribers still get all that they did")
                  : risky("subscribers no longer get the same changes"),
              writersOfPublished(edit.after()));
      case GRANT ->
          attribute == PRIVILEGES
              ? AccessImpacts.revoked(edit.after(), values.lost())
              : AccessImpacts.OTHER_OWNER;
    };
  }

  private static boolean fires(SchemaObject trigger) {
    return !trigger.values(ENABLED).contains("no");
  }

  private static Judgement trigger(ObjectEdit edit) {
    return fires(edit.after())
        ? FIRES_OTHERWISE
        : fires(edit.before()) ? NO_LONGER_FIRES : NEVER_FIRES;
  }

  private static Verdict sequence(ObjectEdit edit, ObjectAttribute attribute) {
    return switch (attribute) {
      case START -> safe("the start counts only when it is restarted");
      case STEP ->
          risky("it takes other steps, which a writer that reserves blocks of ids must know");
      case MINIMUM, MAXIMUM ->
          order(edit, attribute) == (attribute == ObjectAttribute.MAXIMUM ? 1 : -1)
              ? safe("it still has room for every value that it would have given")
              : risky("it has a new limit, and may run out sooner");
      case DATA_TYPE -> safe("its limits decide which values it gives");
      default ->
          risky(
              edit.after().values(ObjectAttribute.CYCLES).contains("yes")
                  ? "it starts again when it runs out, and repeats its values"
                  : "inserts fail once it runs out");
    };
  }

  /** 1 if the number grew, -1 if it shrank, and 0 if one is no number. */
  private static int order(ObjectEdit edit, ObjectAttribute limit) {
    String was = edit.before().value(limit).orElse("");
    String is = edit.after().value(limit).orElse("");
    return (was + " " + is).matches("-?\\d{1,99} -?\\d{1,99}")
        ? new BigInteger(is).compareTo(new BigInteger(was))
        : 0;
  }

  private static Judgement type(ObjectAttribute attribute, ObjectEdit.Values values) {
    if (attribute != ObjectAttribute.LABELS) {
      return Judgement.both(risky("casts to it and routines that take it may behave otherwise"));
    }
    return values.lost().isEmpty()
        ? new Judgement(
            risky("its values may be new to a reader, or sort otherwise"),
            safe("every old label still fits"))
        : Judgement.both(breaking("statements that use a lost label fail"));
  }

  private Verdict writersOfPublished(SchemaObject publication) {
    return publication.usedBy().stream()
        .filter(refusingUpdates::contains)
        .findFirst()
        .map(
            table ->
                breaking(table + " has no replica identity, so its updates or deletes now fail"))
        .orElse(NO_WRITE);
  }
}
