package io.schemadrift.diff.history;

import io.schemadrift.diff.Change;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.model.ObjectAttribute;
import io.schemadrift.model.ObjectKind;
import io.schemadrift.model.SchemaObject;
import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Warning;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Does for objects what {@link LastKnown} does for tables. */
public final class LastKnownObjects {
  private LastKnownObjects() {}

  /**
   * The new snapshot with the bodies and the kinds that it could not read, as they were known. A
   * kind that is no longer asked for is let go, and so is all that may have followed a rename
   * unseen.
   */
  public static Snapshot fill(Snapshot now, Snapshot known, List<Change> changes) {
    if (changes.stream()
        .map(Change::type)
        .anyMatch(type -> type == ChangeType.TABLE_RENAMED || type == ChangeType.COLUMN_RENAMED)) {
      return now;
    }
    boolean refused =
        now.warnings().stream().anyMatch(warning -> warning.code().equals(Warning.OBJECTS_UNKNOWN));
    return learn(
        now,
        refused && now.scope().equals(known.scope())
            ? known
            : known.withObjectsOf(now.objectKinds()));
  }

  /** The snapshot with the bodies and the kinds that only the other one knows. */
  public static Snapshot learn(Snapshot snapshot, Snapshot other) {
    boolean complete =
        snapshot.objectKinds().containsAll(other.objectKinds())
            && snapshot.objects().stream().allMatch(object -> object.definition().isKnown());
    if (complete || !snapshot.engine().equals(other.engine())) {
      return snapshot;
    }
    Map<List<Object>, SchemaObject> known = new HashMap<>();
    other.objects().forEach(object -> known.put(nameOf(object), object));
    List<SchemaObject> objects = new ArrayList<>();
    for (SchemaObject object : snapshot.objects()) {
      objects.add(
          object.definition().isKnown()
              ? object
              : object.toBuilder()
                  .definition(known.getOrDefault(nameOf(object), object).definition())
                  .build());
    }
    other.objects().stream()
        .filter(object -> !snapshot.objectKinds().contains(object.kind()))
        .forEach(objects::add);
    Set<ObjectKind> kinds = new HashSet<>(snapshot.objectKinds());
    kinds.addAll(other.objectKinds());
    return snapshot.toBuilder().objects(kinds, objects).build();
  }

  /** The objects of a baseline, and those that the current snapshot's wider scope brings in. */
  public static List<SchemaObject> widened(Snapshot baseline, Scope was, Snapshot current) {
    List<SchemaObject> objects = new ArrayList<>(baseline.objects());
    if (!was.equals(current.scope())) {
      Set<List<Object>> covered = new HashSet<>();
      objects.forEach(object -> covered.add(nameOf(object)));
      current.restrict(was).objects().forEach(object -> covered.add(nameOf(object)));
      current.objects().stream()
          .filter(object -> !covered.contains(nameOf(object)))
          .forEach(objects::add);
    }
    return objects;
  }

  private static List<Object> nameOf(SchemaObject object) {
    return List.of(
        object.kind(),
        object.schema(),
        object.table(),
        object.name(),
        object.signature(),
        object.values(ObjectAttribute.FORM));
  }
}
