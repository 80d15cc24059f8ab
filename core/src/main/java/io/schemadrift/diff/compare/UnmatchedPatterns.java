package io.schemadrift.diff.compare;

import io.schemadrift.diff.match.SchemaMapping;
import io.schemadrift.diff.match.SharedScope;
import io.schemadrift.diff.wording.ScopeHints;
import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import io.schemadrift.model.TablePattern;
import io.schemadrift.model.Warning;
import io.schemadrift.model.names.Names;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the includes that spell out a table or a schema which neither snapshot has. */
final class UnmatchedPatterns {
  private final Snapshot before;
  private final Snapshot after;
  private final SchemaMapping schemas;

  UnmatchedPatterns(SharedScope scope) {
    before = scope.before();
    after = scope.after();
    schemas = scope.schemas();
  }

  List<Warning> warnings() {
    List<TablePattern> later = includesOf(after.scope()).toList();
    // A slip in the earlier scope no longer matters once the later one leaves it out.
    Scope shared = before.scope().intersect(after.scope());
    return Stream.concat(
            later.stream().filter(pattern -> misses(pattern, after.scope())),
            includesOf(before.scope())
                .filter(pattern -> !later.contains(pattern) && misses(pattern, shared)))
        .map(this::warning)
        .toList();
  }

  private Warning warning(TablePattern pattern) {
    String hint = ScopeHints.of(pattern, after);
    return Warning.of(
        Warning.UNMATCHED_PATTERN,
        "The scope's pattern "
            + pattern
            + " matches no table"
            + (hint.isEmpty() ? ". Correct it or take it out" : hint));
  }

  private static Stream<TablePattern> includesOf(Scope scope) {
    return Stream.iterate(scope, Objects::nonNull, level -> level.within().orElse(null))
        .flatMap(level -> level.includes().stream());
  }

  private boolean misses(TablePattern pattern, Scope scope) {
    return readings(pattern).allMatch(globs -> spellsOutWhatIsDue(globs, pattern, scope))
        && tableNames().noneMatch(pattern::matches);
  }

  /** The globs for the schema and the table. Any of several dots may be the one between them. */
  private static Stream<TableName> readings(TablePattern pattern) {
    String text = pattern.toString();
    if (text.contains("\"") || text.indexOf('.') == text.lastIndexOf('.')) {
      return Stream.of(TableName.of(pattern.schemaGlob(), pattern.tableGlob()));
    }
    return IntStream.range(0, text.length())
        .filter(i -> text.charAt(i) == '.')
        .mapToObj(i -> TableName.of(text.substring(0, i), text.substring(i + 1)));
  }

  /** Whether it names a table, or an absent schema, that the rest of the scope cannot hide. */
  private boolean spellsOutWhatIsDue(TableName globs, TablePattern pattern, Scope scope) {
    if (!isSpelledOut(globs.table())) {
      String schema = Names.fold(globs.schema());
      return isSpelledOut(schema)
          && scope.contains(globs)
          && schemaNames().map(Names::fold).noneMatch(schema::equals);
    }
    Stream<TableName> whereExcludesReach =
        scope.excludes().stream()
            .map(exclude -> TableName.of(exclude.schemaGlob(), globs.table()))
            .filter(pattern::matches);
    return scope.contains(globs) && whereExcludesReach.allMatch(scope::contains);
  }

  private Stream<String> schemaNames() {
    return Stream.concat(
        after.schemas().stream(),
        before.schemas().stream().flatMap(name -> Stream.of(name, schemas.toAfter(name))));
  }

  private Stream<TableName> tableNames() {
    return Stream.concat(
        after.tables().stream().map(Table::name),
        before.tables().stream()
            .flatMap(table -> Stream.of(table.name(), schemas.toAfter(table.name()))));
  }

  private static boolean isSpelledOut(String glob) {
    return glob.indexOf('*') < 0 && glob.indexOf('?') < 0;
  }
}
