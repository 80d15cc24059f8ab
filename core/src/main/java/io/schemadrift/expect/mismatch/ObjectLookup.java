package io.schemadrift.expect.mismatch;

import io.schemadrift.model.ObjectKind;
import io.schemadrift.model.SchemaObject;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.names.Names;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Looks for an object by the name that a test gives it. */
public final class ObjectLookup {
  private ObjectLookup() {}

  /** Why the snapshot cannot be said to have the object, if it cannot. */
  public static Optional<String> absence(Snapshot snapshot, ObjectKind kind, String name) {
    if (!snapshot.objectKinds().contains(kind)) {
      return Optional.of("The source does not say whether it has the " + kind.id() + " " + name);
    }
    List<SchemaObject> objects = snapshot.objects(kind);
    String wanted = plain(name);
    if (objects.stream()
        .flatMap(ObjectLookup::names)
        .map(ObjectLookup::plain)
        .anyMatch(wanted::equals)) {
      return Optional.empty();
    }
    List<String> all = objects.stream().map(object -> object.name() + signature(object)).toList();
    return Optional.of("There is no " + kind.id() + " " + name + Wording.nearest(name, all));
  }

  private static Stream<String> names(SchemaObject object) {
    String own = object.table().map(table -> table.table() + ".").orElse("") + object.name();
    return Stream.of(
            object.name(), own, object.schema() + "." + object.name(), object.schema() + "." + own)
        .flatMap(name -> Stream.of(name, name + signature(object)));
  }

  private static String signature(SchemaObject object) {
    return object.signature().map(types -> "(" + types + ")").orElse("");
  }

  private static String plain(String name) {
    return Names.fold(name).replace(", ", ",");
  }
}
