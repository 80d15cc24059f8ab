package io.schemadrift.model.rewrite;

import io.schemadrift.model.Column;
import io.schemadrift.model.SchemaObject;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.sql.Quotes;
import io.schemadrift.model.sql.SqlDialect;
import io.schemadrift.model.sql.SqlToken;
import io.schemadrift.model.sql.SqlTokenizer;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Exchanges the names of two schemas in the SQL of the first. It is an exchange so that a text
 * which names the other tenant still names a stranger afterwards.
 */
final class SchemaInSql {
  private static final Pattern PLAIN = Pattern.compile("[a-z_][a-z0-9_]*");
  private static final Set<String> ROW_NAMES = Set.of("new", "old", "excluded");
  private static final Set<String> BEFORE_A_TABLE_OR_TYPE =
      Set.of("from", "join", "into", "update", "table", "only", "truncate", ":");
  private static final Set<String> NAME_TYPES =
      Set.of("regclass", "regtype", "regproc", "regprocedure", "regconfig");
  private static final Set<String> CALLS_ON_A_NAME =
      Set.of("nextval", "currval", "setval", "pg_get_serial_sequence", "to_regclass");

  private final Snapshot source;
  private final Snapshot place;
  private final String from;
  private final String to;
  private final boolean backticks;
  private final SqlDialect dialect;
  private @Nullable List<String> printed;

  SchemaInSql(Snapshot source, Snapshot place) {
    this.source = source;
    this.place = place;
    from = source.schemas().get(0);
    to = place.schemas().get(0);
    String engine = source.engine().orElse("");
    backticks = engine.equals("mysql") || engine.equals("mariadb");
    dialect = engine.equals("postgresql") ? SqlDialect.POSTGRESQL : SqlDialect.ANY;
  }

  /** The empty name stands for no schema, as with an object of the whole database. */
  String schema(String name) {
    return name.equals(from) ? to : name.equals(to) && !to.isEmpty() ? from : name;
  }

  /** A type or a signature, which must come out just as the engine prints it. */
  String type(String spelling) {
    return swap(spelling, Context.PRINTED);
  }

  /** An expression or a query. Its strings are data, unless they name a sequence or a table. */
  String sql(String text) {
    return swap(text, Context.EXPRESSION);
  }

  /** A routine's body, whose strings may be statements. */
  String body(String text) {
    return swap(text, Context.BODY);
  }

  private enum Context {
    PRINTED,
    EXPRESSION,
    BODY,
    NAME_IN_BODY,
    STRING_IN_BODY
  }

  private String swap(String sql, Context context) {
    if (from.equals(to) || from.isEmpty() || to.isEmpty() || !mayNameASchema(sql)) {
      return sql;
    }
    List<SqlToken> tokens = SqlTokenizer.tokenize(sql, dialect);
    StringBuilder text = new StringBuilder();
    int copied = 0;
    boolean inSearchPath = false;
    for (int i = 0; i < tokens.size(); i++) {
      SqlToken token = tokens.get(i);
      String swapped = null;
      if (token.kind() == SqlToken.Kind.STRING) {
        swapped = string(tokens, i, context, inSearchPath);
      } else if (token.isName()) {
        String other = counterpart(token);
        if (other != null && (inSearchPath || isSchema(tokens, i, context))) {
          int end =
              context != Context.PRINTED && qualifies(tokens, i) ? tokens.get(i + 2).end() : 0;
          swapped = spell(other, token, end == 0 ? "." : sql.substring(token.end(), end), context);
        }
      }
      if (swapped != null) {
        text.append(sql, copied, token.start()).append(swapped);
        copied = token.end();
      }
      inSearchPath =
          !token.is(";") && (inSearchPath || token.text().equalsIgnoreCase("search_path"));
    }
    return text.append(sql, copied, sql.length()).toString();
  }

  private static boolean mayNameASchema(String sql) {
    return sql.indexOf('.') >= 0 || sql.toLowerCase(Locale.ROOT).contains("search_path");
  }

  private @Nullable String counterpart(SqlToken name) {
    String text = name.text();
    if (text.equals(from) || text.equals(to)) {
      return schema(text);
    }
    if (!name.isWord()) {
      return null;
    }
    return text.equalsIgnoreCase(from) ? to : text.equalsIgnoreCase(to) ? from : null;
  }

  private @Nullable String string(
      List<SqlToken> tokens, int at, Context context, boolean inSearchPath) {
    String text = tokens.get(at).text();
    String swapped = text;
    if (inSearchPath) {
      String lead = "search_path ";
      swapped = swap(lead + text, Context.PRINTED).substring(lead.length());
    } else if ((at + 3 < tokens.size() && NAME_TYPES.contains(tokens.get(at + 3).lower()))
        || (at > 1 && CALLS_ON_A_NAME.contains(tokens.get(at - 2).lower()))) {
      swapped = swap(text, context == Context.BODY ? Context.NAME_IN_BODY : Context.PRINTED);
    } else if (context == Context.BODY) {
      swapped = swap(text, Context.STRING_IN_BODY);
    }
    return swapped.equals(text) ? null : Quotes.string(swapped);
  }

  /** In {@code t1.id}, the first name may as well be an alias or a table. */
  private boolean isSchema(List<SqlToken> tokens, int at, Context context) {
    if (!qualifies(tokens, at) || (at > 0 && tokens.get(at - 1).is("."))) {
      return false;
    }
    if (context == Context.PRINTED || context == Context.NAME_IN_BODY) {
      return true;
    }
    SqlToken name = tokens.get(at);
    boolean inDoubt =
        context == Context.STRING_IN_BODY
            || ROW_NAMES.contains(name.lower())
            || IntStream.range(0, tokens.size())
                .anyMatch(
                    i ->
                        tokens.get(i).isName()
                            && tokens.get(i).text().equalsIgnoreCase(name.text())
                            && !qualifies(tokens, i));
    return !inDoubt || qualifiesNoColumn(tokens, at);
  }

  /** The next name decides if it is either a column's or an object's, and else its place does. */
  private boolean qualifiesNoColumn(List<SqlToken> tokens, int at) {
    String next = tokens.get(at + 2).text();
    boolean held = holds(next);
    if (held != columnsOf(source).map(Column::name).anyMatch(next::equalsIgnoreCase)) {
      return held;
    }
    return followsAKeyword(tokens, at) || (at + 3 < tokens.size() && tokens.get(at + 3).is("("));
  }

  /** PostgreSQL prints a join as {@code FROM ((t1.orders t1 JOIN}. */
  private static boolean followsAKeyword(List<SqlToken> tokens, int at) {
    int before = at - 1;
    while (before >= 0 && tokens.get(before).is("(")) {
      before--;
    }
    return before >= 0 && BEFORE_A_TABLE_OR_TYPE.contains(tokens.get(before).lower());
  }

  private static Stream<Column> columnsOf(Snapshot snapshot) {
    return snapshot.tables().stream().flatMap(table -> table.columns().stream());
  }

  private static boolean qualifies(List<SqlToken> tokens, int at) {
    return at + 2 < tokens.size() && tokens.get(at + 1).is(".");
  }

  private boolean holds(String name) {
    return Stream.concat(
            source.tables().stream().map(table -> table.name().table()),
            source.objects().stream().map(SchemaObject::name))
        .anyMatch(name::equalsIgnoreCase);
  }

  /**
   * The differ compares types and strings letter by letter. Only the engine knows which names it
   * must quote, and only the author which were typed so, so the other tenant's own texts decide.
   */
  private String spell(String schema, SqlToken replaced, String sequel, Context context) {
    String quoted = backticks ? Quotes.within("`", schema) : Quotes.name(schema);
    List<String> samples =
        switch (context) {
          case PRINTED -> printed();
          case NAME_IN_BODY, STRING_IN_BODY ->
              place.objects().stream().flatMap(one -> one.definition().value().stream()).toList();
          case EXPRESSION, BODY -> List.of();
        };
    boolean inQuotes = samples.stream().anyMatch(text -> text.contains(quoted + sequel));
    if (inQuotes != samples.stream().anyMatch(text -> text.contains(schema + sequel))) {
      return inQuotes ? quoted : schema;
    }
    return replaced.isWord() && PLAIN.matcher(schema).matches() ? schema : quoted;
  }

  private List<String> printed() {
    if (printed == null) {
      printed =
          Stream.of(
                  columnsOf(place).map(column -> column.type().spelling()),
                  columnsOf(place).flatMap(column -> column.defaultValue().value().stream()),
                  place.objects().stream().flatMap(object -> object.signature().stream()))
              .flatMap(texts -> texts)
              .filter(text -> text.indexOf('.') >= 0)
              .toList();
    }
    return printed;
  }
}
