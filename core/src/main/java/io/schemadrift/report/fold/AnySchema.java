package io.schemadrift.report.fold;

import io.schemadrift.model.SchemaObject;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.rewrite.SchemaSwap;
import io.schemadrift.model.rewrite.StableSql;
import io.schemadrift.model.sql.Quotes;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Takes one schema's name out of its tables and objects, so that they equal another schema's. */
public final class AnySchema extends SchemaSwap {
  /** No real schema has this name. */
  private static final Snapshot NOWHERE = Snapshot.builder().schema("own\uE000schema").build();

  private final String schema;
  private final Pattern qualifier;

  public AnySchema(String schema) {
    super(Snapshot.builder().schema(schema).build(), NOWHERE);
    this.schema = schema;
    String spellings =
        Stream.of(Quotes.name(schema), Quotes.within("`", schema), schema)
            .map(Pattern::quote)
            .collect(Collectors.joining("|"));
    qualifier = Pattern.compile("(?<![\\p{L}\\p{N}_$.])(?:" + spellings + ")(?=\\.\\S)");
  }

  /** A phrase for people, with a star wherever the schema qualifies a name. */
  public String phrase(String text) {
    return schema.isEmpty() ? text : qualifier.matcher(text).replaceAll("*");
  }

  @Override
  protected String sql(String text) {
    return super.sql(text.contains("_") ? StableSql.OF_ALIASES.of(text) : text);
  }

  /** The differ, too, goes by what a key does. */
  @Override
  protected boolean keepsKeyName(String name) {
    return false;
  }

  @Override
  public SchemaObject object(SchemaObject object) {
    return super.object(object).toBuilder().usedBy(List.of()).build();
  }
}
