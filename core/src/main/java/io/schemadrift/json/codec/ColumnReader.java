package io.schemadrift.json.codec;

import io.schemadrift.json.tree.Node;
import io.schemadrift.model.Column;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Nullability;
import io.schemadrift.model.Observed;
import java.io.Serializable;
import java.util.List;

/** Reads a column from its line. */
final class ColumnReader {
  static final List<String> KEYS =
      List.of(
          "name",
          "type",
          "nullable",
          "identity",
          "default",
          "comment",
          "collation",
          "generation",
          "former_names",
          "profile",
          "facts",
          "unknown");
  private static final List<String> KEYS_BUT_NAME = KEYS.subList(1, KEYS.size());

  private ColumnReader() {}

  /** Reads a column that stands alone. */
  static Column read(Node json, SharedValues shared) {
    return named(json, List.of(), shared);
  }

  /** Reads an array's element, or a map's key or value, which have no name of their own. */
  static Column readMember(Node json, SharedValues shared) {
    return column("", json.object(KEYS_BUT_NAME), List.of(), shared);
  }

  /**
   * Reads columns, for which the aspects under {@code readKey} are none unless they say otherwise.
   */
  static List<Column> readAll(Node owner, String readKey, String key, SharedValues shared) {
    List<ColumnAspect> read = ColumnAspect.readAll(owner, readKey);
    return owner.get(key).distinctItems("columns", json -> named(json, read, shared), Column::name);
  }

  private static Column named(Node json, List<ColumnAspect> read, SharedValues shared) {
    return column(shared.string(json.object(KEYS).get("name")), json, read, shared);
  }

  private static Column column(
      String name, Node json, List<ColumnAspect> read, SharedValues shared) {
    List<ColumnAspect> unknown = ColumnAspect.readAll(json, "unknown");
    List<ColumnAspect> none =
        unknown.isEmpty()
            ? read
            : read.stream().filter(aspect -> !unknown.contains(aspect)).toList();
    Column.Builder column =
        Column.builder(name, type(json, none.contains(ColumnAspect.COLLATION), shared));
    FactsJson.read(json, FactsJson.OF_TABLES, shared, column::fact);
    return column
        .nullability(nullability(json, "nullable"))
        .defaultValue(orNone(shared.observed(json, "default"), none.contains(ColumnAspect.DEFAULT)))
        .generation(
            orNone(
                shared.share(GenerationJson.read(json, "generation")),
                none.contains(ColumnAspect.GENERATION)))
        .comment(orNone(shared.observed(json, "comment"), none.contains(ColumnAspect.COMMENT)))
        .identity(shared.find(json, "identity"))
        .formerNames(shared.strings(json, "former_names"))
        .profile(json.find("profile").map(ProfileJson::read).orElse(null))
        .build();
  }

  private static DataType type(Node column, boolean collationWasRead, SharedValues shared) {
    Node json = column.get("type");
    DataType type = TypeReader.read(json, shared);
    Observed<String> collation =
        orNone(
            shared.observed(column, "collation"),
            collationWasRead && json.isString() && shared.takesCollation(type.spelling()));
    if (!collation.isKnown()) {
      return type;
    }
    return json.isString()
        ? shared.parse(type.spelling(), collation)
        : type.toBuilder().collation(collation).build();
  }

  static Nullability nullability(Node owner, String key) {
    return owner
        .find(key)
        .map(json -> json.flag() ? Nullability.NULLABLE : Nullability.REQUIRED)
        .orElse(Nullability.UNKNOWN);
  }

  static <T extends Serializable> Observed<T> orNone(Observed<T> said, boolean wasRead) {
    return wasRead && !said.isKnown() ? Observed.none() : said;
  }
}
