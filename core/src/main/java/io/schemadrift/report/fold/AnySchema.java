package io.schemadrift.report.fold;

import io.schemadrift.model.Column;
import io.schemadrift.model.DataType;
import io.schemadrift.model.SchemaObject;
import io.schemadrift.model.rewrite.Rewriter;
import io.schemadrift.model.rewrite.StableSql;
import io.schemadrift.model.sql.Quotes;
import io.schemadrift.model.sql.SqlToken;
import io.schemadrift.model.sql.SqlTokenizer;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Takes one schema's name out of its tables and objects, so that they equal another schema's. */
public final class AnySchema extends Rewriter {
  /** No real schema has this name, and in SQL it is one word. */
  private static final String OWN = "own\uE000schema";

  private final String schema;
  private final Pattern qualifier;

  public AnySchema(String schema) {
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
  protected String schema(String name) {
    return name.equals(schema) ? OWN : name;
  }

  @Override
  protected String sql(String original) {
    String text = original.contains("_") ? StableSql.OF_ALIASES.of(original) : original;
    if (!text.contains(".")) {
      return text;
    }
    List<SqlToken> tokens = SqlTokenizer.tokenize(text);
    StringBuilder general = new StringBuilder();
    int copied = 0;
    for (int i = 0; i < tokens.size(); i++) {
      SqlToken token = tokens.get(i);
      boolean qualifies = token.isName() && isOwn(token) && is(tokens, i + 1, ".");
      if (qualifies || holdsAName(tokens, i)) {
        general.append(text, copied, token.start());
        general.append(qualifies ? OWN : Quotes.string(sql(token.text())));
        copied = token.end();
      }
    }
    return general.append(text, copied, text.length()).toString();
  }

  /** Some engines keep a text as it was typed, where a bare name may be in any letter case. */
  private boolean isOwn(SqlToken name) {
    return name.isWord() ? name.is(schema) : name.text().equals(schema);
  }

  /** As in {@code nextval('t1.ids')} or {@code 't1.orders'::regclass}. Other strings are data. */
  private static boolean holdsAName(List<SqlToken> tokens, int at) {
    return tokens.get(at).kind() == SqlToken.Kind.STRING
        && (is(tokens, at - 2, "nextval")
            || is(tokens, at - 2, "currval")
            || (is(tokens, at + 1, ":")
                && at + 3 < tokens.size()
                && tokens.get(at + 3).lower().matches("reg(class|type|proc|procedure|config)")));
  }

  private static boolean is(List<SqlToken> tokens, int at, String wordOrSymbol) {
    return at >= 0 && at < tokens.size() && tokens.get(at).is(wordOrSymbol);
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

  @Override
  protected DataType type(DataType type) {
    String spelling = sql(type.spelling());
    if (type.base().isPresent()) {
      return DataType.domain(
          spelling, type(type.base().get()), type.checks().stream().map(this::sql).toList());
    }
    DataType copy = super.type(type);
    DataType.Builder general =
        spelling.equals(type.spelling()) ? copy.toBuilder() : respelled(copy, spelling);
    return general.collation(map(type.collation(), this::sql)).build();
  }

  /** Only a user's type has a schema. Its spelling, labels and members tell it from any other. */
  private static DataType.Builder respelled(DataType type, String spelling) {
    DataType.Builder general = DataType.builder(spelling, type.kind());
    List<Column> members = type.members();
    if (!type.labels().isEmpty()) {
      general.labels(type.labels());
    }
    return members.isEmpty() ? general : general.fields(members);
  }
}
