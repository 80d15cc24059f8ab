package io.schemadrift.model.sql;

import io.schemadrift.model.Index;
import io.schemadrift.model.SqlSyntax;
import io.schemadrift.model.TableName;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Writes the statement that creates an index. */
public final class IndexSql {
  private static final Pattern NULL_ORDER = Pattern.compile("(?i) ?\\bNULLS (FIRST|LAST)$");
  private static final Pattern PLAIN_WORD = Pattern.compile("[a-z_][a-z0-9_]*");

  private IndexSql() {}

  public static String of(Index index, TableName table, SqlSyntax syntax) {
    Clauses clauses = new Clauses(index.options(), index.facts());
    // PostgreSQL has these two after the table's name. The others have them before INDEX.
    boolean late = syntax == SqlSyntax.STANDARD;
    String method = index.method().map(name -> " " + method(name, syntax)).orElse("");
    String nulls = clauses.place("NULLS ");
    return "CREATE"
        + (index.isUnique() ? " UNIQUE" : "")
        + (late ? "" : nulls + method)
        + " INDEX "
        + syntax.name(index.name().orElseGet(() -> madeUpName(index, table)))
        + " ON "
        + table.toSql(syntax)
        + (late && !method.isEmpty() ? " USING" + method : "")
        + index.keys().stream()
            .map(key -> key(key, syntax))
            .collect(Collectors.joining(", ", " (", ")"))
        + (index.includedColumns().isEmpty()
            ? ""
            : " INCLUDE " + Requoting.list(index.includedColumns(), syntax))
        + (late ? nulls : "")
        + (syntax == SqlSyntax.MARIADB && clauses.take("INVISIBLE").isPresent() ? " IGNORED" : "")
        + clauses.rest(syntax)
        + index.predicate().map(condition -> " WHERE " + syntax.expression(condition)).orElse("");
  }

  /** Most engines demand a name. This one is short, and the same each time. */
  private static String madeUpName(Index index, TableName table) {
    return "index_" + Integer.toHexString((table + " " + index).hashCode());
  }

  private static String method(String name, SqlSyntax syntax) {
    return PLAIN_WORD.matcher(name).matches() ? name.toUpperCase(Locale.ROOT) : syntax.name(name);
  }

  /** The direction stands after a prefix, a collation and an operator class, and before NULLS. */
  private static String key(Index.Key key, SqlSyntax syntax) {
    String options = key.options().orElse("");
    Matcher nulls = NULL_ORDER.matcher(options);
    int split = nulls.find() ? nulls.start() : options.length();
    return (key.isExpression()
            ? "(" + syntax.expression(key.text()) + ")"
            : syntax.name(key.text()))
        + (split == 0 || options.startsWith("(") ? "" : " ")
        + options.substring(0, split)
        + (key.isDescending() ? " DESC" : "")
        + (split == options.length() ? "" : " " + options.substring(split).strip());
  }
}
