package io.schemadrift.sql.run;

import io.schemadrift.model.sql.SqlToken;
import io.schemadrift.sql.scratch.ScratchDatabase;
import io.schemadrift.sql.text.Script;
import io.schemadrift.sql.text.Statement;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Fills in the <code>${name}</code> of Flyway, Liquibase and goose. Names match in any case. */
final class Placeholders {
  private static final Pattern PLACEHOLDER = Pattern.compile("\\$\\{([\\w:.-]++)}");

  private final Map<String, String> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  Placeholders(Map<String, String> given, ScratchDatabase scratch) throws SQLException {
    Connection connection = scratch.connection();
    String database = Objects.requireNonNullElse(connection.getCatalog(), "main");
    values.put("flyway:database", database);
    values.put(
        "flyway:defaultSchema", Objects.requireNonNullElse(connection.getSchema(), database));
    values.put(
        "flyway:user", Objects.requireNonNullElse(connection.getMetaData().getUserName(), ""));
    values.put("flyway:table", "flyway_schema_history");
    values.put(
        "flyway:timestamp",
        DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss", Locale.ROOT)
            .format(LocalDateTime.now(ZoneOffset.UTC)));
    values.putAll(given);
  }

  String fill(Path file, String text) {
    values.put("flyway:filename", String.valueOf(file.getFileName()));
    return PLACEHOLDER
        .matcher(text)
        .replaceAll(
            found -> Matcher.quoteReplacement(values.getOrDefault(found.group(1), found.group())));
  }

  /** The first that has no value. In a string it may be a template that the database only keeps. */
  static Optional<String> unfilled(Script script, Statement statement) {
    Matcher found = PLACEHOLDER.matcher(script.text()).region(statement.start(), statement.end());
    return found
        .results()
        .filter(
            one ->
                statement.tokens().stream()
                    .anyMatch(
                        token ->
                            token.kind() != SqlToken.Kind.STRING
                                && token.start() <= one.start()
                                && one.start() < token.end()))
        .map(one -> one.group(1))
        .findFirst();
  }
}
