package io.schemadrift.diff.objects;

import static io.schemadrift.model.ObjectAttribute.FORM;
import static io.schemadrift.model.ObjectAttribute.START;
import static io.schemadrift.model.ObjectAttribute.STEP;

import io.schemadrift.diff.impact.RoutineImpacts;
import io.schemadrift.diff.match.DiffRun;
import io.schemadrift.diff.match.Match;
import io.schemadrift.diff.match.Match.Grounds;
import io.schemadrift.diff.match.Pairing;
import io.schemadrift.diff.match.SharedScope;
import io.schemadrift.diff.options.IdentityTrust;
import io.schemadrift.diff.sql.Respelling;
import io.schemadrift.model.ObjectKind;
import io.schemadrift.model.SchemaObject;
import io.schemadrift.model.TableName;
import io.schemadrift.model.names.Names;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Pairs the objects of two snapshots, kind by kind: by name first, as callers use names, then by
 * the engine's id, and at last on a guess. An object whose table or target came or went is left
 * out, since that change tells it.
 */
final class ObjectMatcher {
  private static final Grounds SAME_DEFINITION =
      new Grounds(0.85, List.of("nothing but its name differs"));

  /** The engines' default, and JPA's. */
  private static final Set<String> USUAL_STEPS = Set.of("1", "50");

  private final SharedScope scope;
  private final DiffRun run;
  private final Texts texts;
  private final Respelling renamedObjects;
  private final boolean identitiesCount;
  private final Owners owners;

  /** What grants call each matched object, as a schema and a signature: before, and after. */
  private final Map<TableName, TableName> laterTargets = new HashMap<>();

  private final Set<TableName> keptTargets = new HashSet<>();

  ObjectMatcher(
      SharedScope scope, Owners owners, DiffRun run, Texts texts, Respelling renamedObjects) {
    this.scope = scope;
    this.run = run;
    this.texts = texts;
    this.renamedObjects = renamedObjects;
    identitiesCount =
        run.options().identityTrust() != IdentityTrust.NEVER
            && scope.before().origin().isPresent()
            && scope.before().origin().equals(scope.after().origin());
    this.owners = owners;
  }

  /** Types come first, since signatures name them, and grants last. */
  List<Pairing<SchemaObject>> match() {
    return Stream.concat(Stream.of(ObjectKind.TYPE), Stream.of(ObjectKind.values()))
        .distinct()
        .filter(scope.before().objectKinds()::contains)
        .filter(scope.after().objectKinds()::contains)
        .map(this::match)
        .toList();
  }

  private Pairing<SchemaObject> match(ObjectKind kind) {
    Pairing<SchemaObject> objects =
        new Pairing<>(
            scope.before().objects(kind).stream().filter(one -> home(one, true) != null).toList(),
            scope.after().objects(kind).stream().filter(one -> home(one, false) != null).toList());
    matchBy(
        objects,
        Grounds.NAME,
        (one, earlier) -> List.of(name(one, earlier), signature(one, earlier), one.values(FORM)));
    if (kind == ObjectKind.GRANT) {
      return objects;
    }
    if (identitiesCount) {
      objects.matchBy(one -> one.identity().orElse(null), Grounds.IDENTITY);
    }
    matchBy(
        objects, Grounds.NAME, (one, earlier) -> List.of(name(one, earlier), parameterCount(one)));
    matchBy(objects, Grounds.NAME, this::name);
    if (!identitiesCount && run.guesser().accepts(SAME_DEFINITION.confidence())) {
      matchBy(objects, SAME_DEFINITION, this::allButTheName);
    }
    objects.matches().stream().filter(match -> match.after().table().isEmpty()).forEach(this::note);
    return objects;
  }

  private static void matchBy(
      Pairing<SchemaObject> objects,
      Grounds grounds,
      BiFunction<SchemaObject, Boolean, @Nullable Object> key) {
    objects.matchBy(one -> key.apply(one, true), one -> key.apply(one, false), grounds);
  }

  private void note(Match<SchemaObject> match) {
    SchemaObject was = match.before();
    SchemaObject is = match.after();
    TableName target = TableName.of(is.schema(), is.displayName());
    laterTargets.put(TableName.of(was.schema(), was.displayName()), target);
    keptTargets.add(target);
    if (!was.name().equals(is.name()) || !was.schema().equals(is.schema())) {
      if (is.signature().isPresent()) {
        texts.noteRoutine(was.name(), is.name());
      }
      for (Respelling names : List.of(renamedObjects, texts.respelling())) {
        names.add(
            TableName.of(was.schema(), was.name()),
            TableName.of(is.schema(), is.name()),
            is.signature().isPresent());
      }
    }
  }

  /** Its table, its target or its schema, as the later side names it. Null if a side lacks that. */
  private @Nullable TableName home(SchemaObject object, boolean earlier) {
    if (object.table().isPresent()) {
      return owners.of(object, earlier).map(pair -> pair.after().name()).orElse(null);
    }
    String schema = object.schema();
    String later = earlier ? scope.schemas().toAfter(schema) : schema;
    if (object.kind() != ObjectKind.GRANT) {
      return scope.comparesSchema(schema, earlier) ? TableName.of(later, "") : null;
    } else if (object.signature().isPresent()) {
      TableName target = TableName.of(schema, object.signature().get());
      return earlier ? laterTargets.get(target) : keptTargets.contains(target) ? target : null;
    }
    boolean stays =
        scope.after().schemas().contains(later)
            && scope.before().schemas().contains(scope.schemas().toBefore(later));
    return stays && scope.comparesSchema(schema, earlier) ? TableName.of(later, "") : null;
  }

  private List<Object> name(SchemaObject object, boolean earlier) {
    return List.of(
        Objects.requireNonNull(home(object, earlier)),
        object.table().isPresent(),
        comparedName(object));
  }

  /** The name, folded where its letter case does not count. */
  String comparedName(SchemaObject object) {
    boolean routine = object.kind() != ObjectKind.GRANT && object.signature().isPresent();
    return run.options().ignoreCase() || (routine && texts.words().foldsRoutines())
        ? Names.fold(object.name())
        : object.name();
  }

  private String signature(SchemaObject object, boolean earlier) {
    String text = object.kind() == ObjectKind.GRANT ? "" : object.signature().orElse("");
    return earlier ? texts.respelling().ofEarlier(text) : texts.respelling().ofLater(text);
  }

  private static int parameterCount(SchemaObject object) {
    return RoutineImpacts.parameters(object).size();
  }

  /** Null for an object that is too plain to be told from another, as most sequences are. */
  private @Nullable Object allButTheName(SchemaObject object, boolean earlier) {
    boolean plain =
        object.kind() == ObjectKind.EXTENSION
            || !object.definition().isKnown()
            || (object.kind() == ObjectKind.SEQUENCE
                && object.value(START).orElse("1").equals("1")
                && USUAL_STEPS.contains(object.value(STEP).orElse("1")));
    return plain
        ? null
        : List.of(
            Objects.requireNonNull(home(object, earlier)),
            signature(object, earlier),
            object.definition(),
            object.attributes());
  }
}
