package io.schemadrift.sql;

import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.jdbc.connect.Deadline;
import io.schemadrift.jdbc.connect.Failures;
import io.schemadrift.model.ObjectKind;
import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Warning;
import io.schemadrift.source.SnapshotException;
import io.schemadrift.source.SnapshotSource;
import io.schemadrift.sql.confine.Guard;
import io.schemadrift.sql.migrate.MigrationOrder;
import io.schemadrift.sql.run.ScratchForm;
import io.schemadrift.sql.run.ScriptFolders;
import io.schemadrift.sql.run.ScriptRun;
import io.schemadrift.sql.scratch.Scratch;
import io.schemadrift.sql.scratch.ScratchDatabase;
import io.schemadrift.sql.text.Dialect.Engine;
import io.schemadrift.sql.text.Dump;
import io.schemadrift.sql.text.SqlFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The schema that a {@code .sql} file, a dump or a folder of migrations makes.
 *
 * <pre>{@code
 * Snapshot expected = ScriptSource.builder(Path.of("db/migration")).scratch(url).build().snapshot();
 * }</pre>
 *
 * <p>Each snapshot runs the scripts in a new scratch database, reads it and drops it. The engine's
 * driver must be on the class path. Statements that would leave that database are skipped or
 * refused, but that is no sandbox: run only scripts that you trust. Several threads may share it.
 */
public final class ScriptSource implements SnapshotSource {
  private static final String HOW_TO_NAME = "with --scratch, or in Java with the option scratch";

  private final Path path;
  private final @Nullable Scratch scratch;
  private final Map<String, String> placeholders;
  private final Duration timeout;
  private final Consumer<JdbcSource.Builder> reading;

  private ScriptSource(Builder builder) {
    path = builder.path;
    scratch = builder.scratch;
    placeholders = Map.copyOf(builder.placeholders);
    timeout = builder.timeout;
    reading = builder.reading;
  }

  /** A source that runs a file or a folder on H2, or on SQLite if it is a dump of that. */
  public static ScriptSource of(Path fileOrFolder) {
    return builder(fileOrFolder).build();
  }

  /** Like {@link #of}, with options. */
  public static Builder builder(Path fileOrFolder) {
    return new Builder(Objects.requireNonNull(fileOrFolder, "fileOrFolder"));
  }

  /**
   * Whether this is the source for a path: a {@code .sql} file, a dump, or a folder that has
   * numbered migrations, or {@code .sql} files and no data files.
   */
  public static boolean accepts(Path path) {
    return ScriptFolders.holdsScripts(path);
  }

  @Override
  public Snapshot snapshot(Scope scope) {
    Objects.requireNonNull(scope, "scope");
    try {
      List<Warning> warnings = new ArrayList<>();
      List<Path> files = MigrationOrder.fromScratch(path, file -> warnings.add(misnamed(file)));
      return snapshot(files, scope, warnings);
    } catch (IllegalArgumentException | UncheckedIOException e) {
      throw new SnapshotException(String.valueOf(e.getMessage()), e);
    }
  }

  private Snapshot snapshot(List<Path> files, Scope scope, List<Warning> warnings) {
    Optional<Dump> dump = dumpIn(files.get(0));
    Scratch place =
        scratch != null
            ? scratch
            : new Scratch(dump.equals(Optional.of(Dump.SQLITE)) ? "sqlite" : "h2", null, null);
    String advice = advice(files.get(0), dump.filter(kind -> kind.engine() != place.engine()));
    try (ScratchDatabase database = place.create(timeout)) {
      Guard guard = Guard.of(database);
      ScriptRun run =
          new ScriptRun(database, guard, placeholders, timeout, place.secrets(), advice);
      run.run(files);
      run.warning().ifPresent(warnings::add);
      JdbcSource.Builder source = database.source().timeout(timeout);
      reading.accept(source);
      source.skipObjects(guard.incomplete().toArray(ObjectKind[]::new));
      // On MySQL, a scope cannot know the schema by its random name.
      Snapshot read = source.build().snapshot(place.engine() == Engine.MYSQL ? Scope.all() : scope);
      if (dump.equals(Optional.of(Dump.POSTGRESQL))) {
        read = ScratchForm.withViewsFilled(read);
      }
      Snapshot.Builder made =
          ScratchForm.of(read, database.name(), guard.databaseName(), scope).toBuilder();
      warnings.forEach(made::warning);
      return made.build();
    } catch (SQLException e) {
      throw new Failures(new Deadline(timeout), place.secrets()).connecting(e);
    }
  }

  private Optional<Dump> dumpIn(Path file) {
    try {
      String head = SqlFiles.head(file);
      // A failed dump leaves such a file, which would read as if every table had been dropped.
      if (head.isEmpty() && file.equals(path)) {
        throw new SnapshotException(
            file + " is empty. For a schema with no tables, put a comment in it.");
      }
      return Dump.of(head);
    } catch (IOException e) {
      throw new SnapshotException("Cannot read " + file + ": " + e, e);
    }
  }

  /** What to say if a statement fails. H2 can take a dump of MySQL, if it is asked to. */
  private String advice(Path file, Optional<Dump> foreign) {
    if (foreign.isEmpty()) {
      return scratch != null
          ? ""
          : " The scripts ran on an embedded engine. If they are for another, name it or its server "
              + HOW_TO_NAME
              + ".";
    }
    String needs =
        "%s was written by %s, so it needs %s. Name that %s."
            .formatted(
                file,
                foreign.get().program(),
                switch (foreign.get()) {
                  case POSTGRESQL ->
                      "the URL of a PostgreSQL server on which a scratch database may be made";
                  case MYSQL ->
                      "the URL of a MySQL or MariaDB server on which a scratch database may be made";
                  case SQLITE -> "the engine sqlite";
                },
                HOW_TO_NAME);
    if (scratch == null || foreign.get() == Dump.POSTGRESQL) {
      throw new SnapshotException(needs);
    }
    return " " + needs;
  }

  private Warning misnamed(Path file) {
    return Warning.of(
        Warning.SCRIPT_MISNAMED,
        path.relativize(file)
            + " was not run, because it lies among Flyway's migrations and is not named like one."
            + " To run it, name it V<version>__<description>.sql, with two underscores");
  }

  /** Builds a {@link ScriptSource}. */
  public static final class Builder {
    private final Path path;
    private final Map<String, String> placeholders = new HashMap<>();
    private @Nullable Scratch scratch;
    private Duration timeout = Deadline.DEFAULT_TIMEOUT;
    private Consumer<JdbcSource.Builder> reading = source -> {};

    private Builder(Path path) {
      this.path = path;
    }

    /**
     * Says where the scripts run: {@code h2}, {@code sqlite} or {@code duckdb}, or the JDBC URL of
     * a PostgreSQL, MySQL or MariaDB server. The database that a URL names is never written to. An
     * embedded database's URL gives only its engine, and H2's also its mode and its letter case.
     *
     * @throws IllegalArgumentException if it is none of these
     */
    public Builder scratch(String engineOrUrl) {
      return scratch(engineOrUrl, null, null);
    }

    /** Like {@link #scratch(String)}, with an account that may create databases. */
    public Builder scratch(String url, @Nullable String user, @Nullable String password) {
      scratch = new Scratch(Objects.requireNonNull(url, "url"), user, password);
      return this;
    }

    /** Gives <code>${name}</code> its value. */
    public Builder placeholder(String name, String value) {
      placeholders.put(
          Objects.requireNonNull(name, "name"), Objects.requireNonNull(value, "value"));
      return this;
    }

    /**
     * Sets how long each statement may take, and the reading of the result. It is 60 seconds by
     * default.
     *
     * @throws IllegalArgumentException if it is not positive
     */
    public Builder timeout(Duration timeout) {
      this.timeout = Deadline.requirePositive(timeout);
      return this;
    }

    /** Sets how the scratch database is read, as with {@code JdbcSource.Builder::columnsOnly}. */
    public Builder reading(Consumer<JdbcSource.Builder> settings) {
      reading = Objects.requireNonNull(settings, "settings");
      return this;
    }

    /** The source. Nothing is read or run until the first snapshot. */
    public ScriptSource build() {
      return new ScriptSource(this);
    }
  }
}
