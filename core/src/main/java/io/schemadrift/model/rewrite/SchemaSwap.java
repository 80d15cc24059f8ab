package io.schemadrift.model.rewrite;

import io.schemadrift.model.DataType;
import io.schemadrift.model.ObjectAttribute;
import io.schemadrift.model.Observed;
import io.schemadrift.model.SchemaObject;
import io.schemadrift.model.Snapshot;
import java.util.Set;

/**
 * Copies the tables and objects of one schema as if they lay in another. What is equal apart from
 * its schema's name is then equal, for a fleet and for a report that folds changes.
 */
public class SchemaSwap extends Rewriter {
  private static final Set<String> SQL_LANGUAGES = Set.of("sql", "plpgsql");

  private final SchemaInSql swap;

  /** Each snapshot has one schema. What else they hold settles doubts about a name in SQL. */
  protected SchemaSwap(Snapshot source, Snapshot place) {
    swap = new SchemaInSql(source, place);
  }

  @Override
  protected final String schema(String name) {
    return swap.schema(name);
  }

  @Override
  protected String sql(String text) {
    return swap.sql(text);
  }

  @Override
  protected final String typeName(String text) {
    return swap.type(text);
  }

  @Override
  protected final Observed<String> definition(SchemaObject object) {
    return SQL_LANGUAGES.contains(object.value(ObjectAttribute.LANGUAGE).orElse("sql"))
        ? map(object.definition(), swap::body)
        : object.definition();
  }

  @Override
  protected boolean keepsKeyName(String name) {
    return true;
  }

  @Override
  protected final DataType type(DataType type) {
    String spelling = typeName(type.spelling());
    if (type.base().isPresent()) {
      return DataType.domain(
          spelling, type(type.base().get()), type.checks().stream().map(this::sql).toList());
    }
    DataType.Builder copy =
        spelling.equals(type.spelling()) ? type.toBuilder() : respelled(type, spelling);
    return copy.identity(null)
        .collation(map(type.collation(), this::typeName))
        .replaceMembers(this::column)
        .build();
  }

  private static DataType.Builder respelled(DataType type, String spelling) {
    DataType.Builder copy =
        DataType.builder(spelling, type.kind())
            .fixedLength(type.isFixedLength())
            .unsigned(type.isUnsigned())
            .timeZone(type.hasTimeZone());
    type.length().ifPresent(copy::length);
    type.precision().ifPresent(copy::precision);
    type.scale().ifPresent(copy::scale);
    type.facts().forEach(copy::fact);
    if (!type.labels().isEmpty()) {
      copy.labels(type.labels());
    }
    if (type.members().isEmpty()) {
      return copy;
    }
    return switch (type.kind()) {
      case ARRAY -> copy.element(type.members().get(0));
      case MAP -> copy.entries(type.members().get(0), type.members().get(1));
      default -> copy.fields(type.members());
    };
  }
}
