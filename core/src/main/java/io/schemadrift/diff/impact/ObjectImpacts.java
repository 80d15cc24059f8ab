package io.schemadrift.diff.impact;

import static io.schemadrift.diff.impact.PublicationImpacts.NO_WRITE;
import static io.schemadrift.diff.impact.Verdict.breaking;
import static io.schemadrift.diff.impact.Verdict.risky;
import static io.schemadrift.diff.impact.Verdict.safe;
import static io.schemadrift.model.ObjectAttribute.ENABLED;
import static io.schemadrift.model.ObjectAttribute.PRIVILEGES;

import io.schemadrift.diff.match.TablePair;
import io.schemadrift.model.ObjectAttribute;
import io.schemadrift.model.SchemaObject;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Whom it breaks when an object comes, goes, is renamed or changes. */
public final class ObjectImpacts {
  static final Verdict NO_QUERY = safe("queries return the same rows");

  private static final Judgement NEVER_FIRES = Judgement.both(safe("it is disabled"));
  private static final Judgement UNNAMED = Judgement.both(safe("no query or write names it"));
  private static final Judgement FIRES_OTHERWISE =
      forWriters(risky("writes may have other effects, or be refused"));
  private static final Judgement NO_LONGER_FIRES =
      forWriters(risky("writes no longer do what it did"));

  private final PublicationImpacts publications;
  private final RoutineImpacts routines;
  private final List<SchemaObject> later;

  /** For the matched tables, all objects of the later side, and those of them that are not new. */
  public ObjectImpacts(List<TablePair> tables, List<SchemaObject> later, List<SchemaObject> kept) {
    publications = new PublicationImpacts(tables);
    routines = new RoutineImpacts(kept);
    this.later = later;
  }

  private static Judgement forWriters(Verdict writers) {
    return new Judgement(NO_QUERY, writers);
  }

  public Judgement created(SchemaObject object) {
    return switch (object.kind()) {
      case FUNCTION, PROCEDURE -> routines.created(object);
      case TRIGGER -> fires(object) ? FIRES_OTHERWISE : NEVER_FIRES;
      case POLICY -> AccessImpacts.policy(object);
      case PUBLICATION -> forWriters(publications.writersOfNew(object));
      case GRANT -> AccessImpacts.GRANTED;
      case SEQUENCE, TYPE, EXTENSION -> TableImpacts.NEW;
    };
  }

  public Judgement dropped(SchemaObject object, Optional<TablePair> owner) {
    return switch (object.kind()) {
      case SEQUENCE -> forWriters(breaking("inserts that draw from it fail"));
      case FUNCTION, PROCEDURE -> RoutineImpacts.unreachable(object, "calls of it");
      case TRIGGER -> {
        if (owner.filter(view -> carriedWrites(object, view)).isPresent()) {
          yield forWriters(breaking("the view no longer takes the writes that it carried out"));
        }
        yield fires(object) ? NO_LONGER_FIRES : NEVER_FIRES;
      }
      case TYPE -> TableImpacts.GONE;
      case POLICY -> AccessImpacts.policy(object);
      case EXTENSION -> Judgement.both(breaking("statements that use its functions or types fail"));
      case PUBLICATION -> new Judgement(breaking("its subscribers fail"), NO_WRITE);
      case GRANT -> revoked(object, object.values(PRIVILEGES));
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
    routines.newAmbiguity(edit).ifPresent(effects::add);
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
      case PUBLICATION -> publications.changed(edit, attribute, values);
      case GRANT ->
          attribute == PRIVILEGES
              ? revoked(edit.after(), values.lost())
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

  /** Whether it alone carried some kind of write through its view. */
  private boolean carriedWrites(SchemaObject trigger, TablePair view) {
    if (!ViewImpacts.takesWrites(view.after())) {
      return ViewImpacts.takesWrites(view.before());
    }
    return ViewImpacts.byTrigger(view.after())
        && !later.stream()
            .filter(other -> other.table().equals(Optional.of(view.after().name())))
            .flatMap(ObjectImpacts::carried)
            .toList()
            .containsAll(carried(trigger).toList());
  }

  private static Stream<String> carried(SchemaObject trigger) {
    return trigger.values(ObjectAttribute.TIMING).contains("instead of")
        ? trigger.values(ObjectAttribute.EVENTS).stream()
        : Stream.empty();
  }

  private Judgement revoked(SchemaObject grant, List<String> privileges) {
    return routines.servesTriggers(grant.schema(), grant.signature().orElse(""))
        ? Judgement.both(safe("triggers call it without a privilege"))
        : AccessImpacts.revoked(grant, privileges);
  }
}
