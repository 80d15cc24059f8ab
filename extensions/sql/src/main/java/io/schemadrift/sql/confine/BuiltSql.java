package io.schemadrift.sql.confine;

import io.schemadrift.sql.scratch.ScratchDatabase;
import java.sql.SQLException;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * What a routine of MySQL builds from strings cannot be seen. So it must not come by a database's
 * name: from a string, a variable or the catalog.
 */
final class BuiltSql {
  static final Pattern DYNAMIC = Outline.starts("prepare \\S+ from|execute immediate");

  private static final Pattern VARIABLE = Pattern.compile("(?<!@ )@ ?([\\w$]+) ");

  /** A column of the catalog that names databases, unless it is only compared with one. */
  private static final Pattern LISTS_DATABASES =
      Pattern.compile(
          "(?<!= )\\b(schema_name|(table|constraint|index|routine|trigger|event)_schema) (?!= )");

  private static final Pattern ONLY_ITS_OWN =
      Pattern.compile(" = (database|schema) \\( |\\b(database|schema) \\( \\) = ");

  private final ScratchDatabase scratch;
  private final Qualifiers qualifiers;
  private final Set<String> variables = new LinkedHashSet<>();
  private boolean routinesBuildSql;

  BuiltSql(ScratchDatabase scratch, Qualifiers qualifiers) {
    this.scratch = scratch;
    this.qualifiers = qualifiers;
  }

  /** In words, the other databases for which the statement may build SQL, or have it built. */
  Optional<String> target(Outline statement, boolean runsNow) throws SQLException {
    boolean builds = statement.inner().stream().anyMatch(inner -> inner.is(DYNAMIC));
    routinesBuildSql |= builds;
    if (!routinesBuildSql || !(builds || statement.indexOf("call") >= 0)) {
      return Optional.empty();
    }
    for (Matcher variable = VARIABLE.matcher(statement.text()); variable.find(); ) {
      variables.add(variable.group(1));
    }
    if (listsDatabases(statement)) {
      return Optional.of("the databases that the catalog lists");
    }
    Optional<String> named = qualifiers.namedInAString(statement);
    return (named.isEmpty() && runsNow ? namedInAVariable() : named)
        .map(name -> "the database " + name);
  }

  private static boolean listsDatabases(Outline routine) {
    return routine.inner().stream()
        .anyMatch(
            inner ->
                inner.tokens().stream()
                        .anyMatch(
                            token -> token.isName() && token.lower().equals("information_schema"))
                    && LISTS_DATABASES.matcher(words(inner)).find()
                    && !ONLY_ITS_OWN.matcher(inner.text()).find());
  }

  /** As the outline's text, but with quoted names spelled out. */
  private static String words(Outline statement) {
    return statement.tokens().stream()
        .map(token -> token.isName() || token.is("=") ? token.lower() + " " : "? ")
        .collect(Collectors.joining());
  }

  private Optional<String> namedInAVariable() throws SQLException {
    for (String variable : variables) {
      for (String value : scratch.ask("SELECT @" + variable)) {
        if (qualifiers.isAnother(value)) {
          return Optional.of(value);
        }
      }
    }
    return Optional.empty();
  }
}
