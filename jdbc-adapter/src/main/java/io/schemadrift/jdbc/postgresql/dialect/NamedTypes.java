package io.schemadrift.jdbc.postgresql.dialect;

import io.schemadrift.follow.spi.TargetDialect;
import io.schemadrift.model.Column;
import io.schemadrift.model.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Adds labels to a target's enums and fields to its composite types. It creates neither kind. */
final class NamedTypes {
  private NamedTypes() {}

  /** The type as it would be. A field of a type that is in use cannot get another type. */
  static Optional<DataType> extended(DataType wanted, @Nullable DataType current) {
    if (current == null) {
      return Optional.empty();
    } else if (wanted.kind() == DataType.Kind.ENUM) {
      return Optional.of(current.toBuilder().labels(wanted.labels()).build());
    }
    List<String> kept = spellings(current);
    return Optional.of(current.toBuilder().fields(wanted.fields()).build())
        .filter(type -> spellings(type).subList(0, kept.size()).equals(kept));
  }

  private static List<String> spellings(DataType struct) {
    return struct.fields().stream().map(field -> field.type().spelling()).toList();
  }

  static List<String> alterations(TargetDialect dialect, DataType before, DataType after) {
    List<String> statements = new ArrayList<>();
    String alter = "ALTER TYPE " + before.spelling();
    for (String label : after.labels().subList(before.labels().size(), after.labels().size())) {
      statements.add(alter + " ADD VALUE IF NOT EXISTS " + dialect.literal(label));
    }
    for (Column member : after.members()) {
      Optional<Column> old = member(before, member.name());
      if (old.isPresent()) {
        statements.addAll(alterations(dialect, old.get().type(), member.type()));
      } else {
        statements.add(alter + " ADD ATTRIBUTE " + dialect.definitionOf(member));
      }
    }
    return statements.stream().distinct().toList();
  }

  static Optional<Column> member(DataType type, String name) {
    return type.members().stream().filter(member -> member.name().equals(name)).findFirst();
  }
}
