package io.schemadrift.sql.parse;

import io.schemadrift.model.sql.SqlToken;
import io.schemadrift.sql.syntax.Expr;
import io.schemadrift.sql.syntax.From;
import io.schemadrift.sql.syntax.Parsed;
import io.schemadrift.sql.syntax.Query;
import io.schemadrift.sql.text.Script;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import net.sf.jsqlparser.schema.Table;
import net.sf.jsqlparser.statement.Statement;
import net.sf.jsqlparser.statement.create.table.CreateTable;
import net.sf.jsqlparser.statement.create.view.CreateView;
import net.sf.jsqlparser.statement.create.view.TemporaryOption;
import net.sf.jsqlparser.statement.select.PlainSelect;
import net.sf.jsqlparser.statement.select.Select;

/** Turns one statement's tokens into its {@link Parsed} form. */
public final class StatementParser {
  private StatementParser() {}

  /**
   * Parses one of the script's statements.
   *
   * @param pastedCte says which CTEs to leave out, so that their names are those of tables
   * @throws Unparsed if it is not understood
   */
  public static Parsed parse(Script script, List<SqlToken> tokens, Predicate<String> pastedCte) {
    Parsed parsed = parse(new MaskedText(script, Wrappers.unwrap(tokens)), pastedCte);
    // Most forms of EXPLAIN create nothing, so others cannot count on the table.
    return tokens.get(0).is("explain") ? new Parsed(parsed.query(), parsed.tables(), null) : parsed;
  }

  private static Parsed parse(MaskedText text, Predicate<String> pastedCte) {
    Statement statement = LimitedParser.parse(text);
    Queries queries = new Queries(text, pastedCte);
    int line = text.firstLine();
    try {
      if (statement instanceof CreateView view) {
        List<String> columns =
            queries.names(view.getColumnNames(), line).stream().map(Expr.Name::last).toList();
        boolean temporary = view.getTemporary() != TemporaryOption.NONE;
        return creating(
            queries, view.getView(), temporary, named(queries.of(view.getSelect()), columns, line));
      } else if (statement instanceof CreateTable table
          && (table.getSelect() != null || table.getColumnDefinitions() != null)) {
        boolean temporary =
            Queries.orEmpty(table.getCreateOptionsStrings()).stream()
                .anyMatch(option -> option.matches("(?i)temp(orary)?"));
        return creating(queries, table.getTable(), temporary, columnsOf(table, queries));
      } else if (statement instanceof PlainSelect select && select.getIntoTables() != null) {
        return creating(queries, select.getIntoTables().get(0), false, queries.of(select));
      }
      Query query =
          statement instanceof Select select
              ? queries.of(select)
              : new Writes(queries).of(statement);
      return new Parsed(query, queries.tables(), null);
    } catch (Unparsed e) {
      throw e;
    } catch (RuntimeException | StackOverflowError e) {
      // JSqlParser reads more syntax than is known here, and leaves parts of such trees out.
      throw new Unparsed("some of its syntax is not supported", line);
    }
  }

  private static Query columnsOf(CreateTable table, Queries queries) {
    MaskedText text = queries.text();
    int line = text.firstLine();
    if (table.getSelect() != null) {
      return named(
          queries.of(table.getSelect()),
          Queries.orEmpty(table.getColumns()).stream().map(text::key).toList(),
          line);
    }
    List<String> columns =
        table.getColumnDefinitions().stream()
            .map(column -> text.key(column.getColumnName()))
            .toList();
    return named(
        new Query.Rows(List.of(Collections.nCopies(columns.size(), Expr.NOTHING)), line),
        columns,
        line);
  }

  private static Query named(Query query, List<String> columns, int line) {
    return columns.isEmpty()
        ? query
        : Queries.everything(
            List.of(new From.Derived(query, false, new From.As(null, columns, line))), line);
  }

  private static Parsed creating(Queries queries, Table table, boolean temporary, Query query) {
    List<String> name = queries.steps(table);
    return new Parsed(
        query,
        queries.tables(),
        new Parsed.Created(
            name, temporary || name.get(0).startsWith("#"), !queries.tables().isEmpty()));
  }
}
