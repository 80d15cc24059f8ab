package io.schemadrift.tool.connect;

import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import io.schemadrift.sql.ScriptSource;
import io.schemadrift.tool.text.ToolException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** Runs SQL scripts where the user says, or else in the embedded engine of the other side. */
record Scripts(Sources sources, ScriptOptions options) {
  private static final Set<String> EMBEDDED = Set.of("h2", "sqlite", "duckdb");

  Snapshot read(Path path, Scope scope) {
    ReadOptions reading = sources.options();
    ScriptSource.Builder source =
        ScriptSource.builder(path).timeout(reading.timeout()).reading(reading::configure);
    options.placeholders().forEach(source::placeholder);
    List<Database> others =
        options.scratch() != null
            ? List.of()
            : options.beside().stream().flatMap(other -> sources.engineOf(other).stream()).toList();
    Optional<Database> scratch =
        Optional.ofNullable(options.scratch())
            .map(this::named)
            .or(
                () ->
                    others.stream().filter(other -> EMBEDDED.contains(other.engine())).findFirst());
    if (scratch.isPresent()) {
      Database database = scratch.get();
      source.scratch(database.url(), database.user(), database.password());
      Drivers.require(database);
    }
    Snapshot snapshot = source.build().snapshot(scope);
    if (scratch.isEmpty() && !others.isEmpty()) {
      options
          .warn()
          .accept(
              "%s ran on %s, but the other side is %s, so only what is portable is compared. To compare all, name a server with --scratch URL"
                  .formatted(path, snapshot.engine().orElseThrow(), others.get(0).engine()));
    }
    return snapshot;
  }

  private Database named(String scratch) {
    String engine = scratch.strip().toLowerCase(Locale.ROOT);
    if (EMBEDDED.contains(engine)) {
      return Database.ofEngine(engine);
    }
    Environment environment = sources.environment();
    boolean isUnset = Environment.isName(scratch) && environment.find(scratch).isEmpty();
    return (isUnset
            ? Optional.<Database>empty()
            : sources.databaseAt(environment.resolve(scratch), Path.of("")))
        .orElseThrow(
            () ->
                new ToolException(
                    "The scratch database is h2, sqlite or duckdb, a server's URL such as postgres://user@host/postgres, or an environment variable that holds one"));
  }
}
