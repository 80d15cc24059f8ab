package io.schemadrift.sql.project;

import io.schemadrift.consumers.spi.Consumer;
import io.schemadrift.model.TableName;
import io.schemadrift.model.sql.Mentions;
import io.schemadrift.model.sql.SqlToken;
import io.schemadrift.sql.parse.StatementParser;
import io.schemadrift.sql.parse.Unparsed;
import io.schemadrift.sql.syntax.Parsed;
import io.schemadrift.sql.text.Dialect;
import io.schemadrift.sql.text.Script;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A statement that is parsed, or failed to be, before every table that it may name is known. */
sealed interface Draft {
  /** The tokens of a longer text would take much of a small heap. */
  int MAX_TEXT = 2_000_000;

  String JINJA = "it holds Jinja. Run `dbt compile`, and give the manifest or the compiled SQL";

  /** Parses a statement, without those of its CTEs that are consumers of their own. */
  static Draft of(Script script, List<SqlToken> statement, Predicate<String> pastedCte) {
    try {
      return new Understood(StatementParser.parse(script, statement, pastedCte), script.dialect());
    } catch (Unparsed e) {
      String text =
          script
              .text()
              .substring(statement.get(0).start(), statement.get(statement.size() - 1).end());
      return new NotUnderstood(text, e.reason(), e.line());
    }
  }

  /** The draft of a text that cannot even be split into statements. */
  static Optional<Draft> ofUnsplit(Script script) {
    if (script.text().length() > MAX_TEXT) {
      return Optional.of(
          new NotUnderstood(
              script.text(), "its text is longer than " + MAX_TEXT + " characters", 0));
    }
    return script
        .firstJinja()
        .map(token -> new NotUnderstood(script.text(), JINJA, script.lineOf(token)));
  }

  /** The draft of a view's or a model's query. */
  static Draft ofQuery(Script script, Predicate<String> pastedCte) {
    Optional<Draft> unsplit = ofUnsplit(script);
    if (unsplit.isPresent()) {
      return unsplit.get();
    }
    List<List<SqlToken>> statements = script.statements();
    return statements.size() == 1
        ? of(script, statements.get(0), pastedCte)
        : new NotUnderstood(script.text(), "it is not one statement", 0);
  }

  default Optional<Parsed.Created> creates() {
    return Optional.empty();
  }

  /**
   * The consumer.
   *
   * @param declared what it is said to read, which counts if it is not understood
   */
  Consumer finish(Identity identity, Catalog catalog, SearchPath path, Set<TableName> declared);

  /** A parsed statement, whose inputs are the tables that it names. */
  record Understood(Parsed parsed, Dialect dialect) implements Draft {
    @Override
    public Optional<Parsed.Created> creates() {
      return Optional.ofNullable(parsed.creates());
    }

    @Override
    public Consumer finish(
        Identity identity, Catalog catalog, SearchPath path, Set<TableName> declared) {
      Set<TableName> inputs = new LinkedHashSet<>();
      Map<List<String>, TableName> names = new HashMap<>();
      Map<List<String>, String> hidden = new HashMap<>();
      for (List<String> name : parsed.tables()) {
        Optional<TableName> table = path.find(name, catalog, dialect);
        table.ifPresentOrElse(
            found -> names.put(name, found),
            () -> catalog.hiddenByScope(name).ifPresent(cause -> hidden.put(name, cause)));
        // With a schema that was not mapped, it may be any table of that name.
        table
            .map(Stream::of)
            .orElseGet(
                () ->
                    catalog
                        .allNamed(name.get(name.size() - 1))
                        .filter(other -> !other.equals(identity.produces())))
            .forEach(inputs::add);
      }
      return new FoundConsumer(
          identity, inputs, new FoundConsumer.Statement(parsed.query(), dialect, names, hidden));
    }
  }

  /** A text whose inputs are all the tables that it mentions. */
  record NotUnderstood(String text, String cause, int line) implements Draft {
    @Override
    public Consumer finish(
        Identity identity, Catalog catalog, SearchPath path, Set<TableName> declared) {
      Set<TableName> inputs = new LinkedHashSet<>(declared);
      Mentions mentions = new Mentions(text);
      catalog.mentionedIn(text, mentions).forEach(inputs::add);
      path.temporary().values().stream()
          .filter(table -> mentions.names(table.table()))
          .forEach(inputs::add);
      inputs.remove(identity.produces());
      return new FoundConsumer(
          identity, inputs, new FoundConsumer.Unclear(cause, line, catalog.routinesIn(mentions)));
    }
  }
}
