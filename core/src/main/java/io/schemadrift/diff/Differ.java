package io.schemadrift.diff;

import io.schemadrift.diff.compare.Coverage;
import io.schemadrift.diff.compare.SnapshotComparison;
import io.schemadrift.diff.match.Guesser;
import io.schemadrift.diff.match.LoneFiles;
import io.schemadrift.diff.options.ColumnPattern;
import io.schemadrift.diff.options.Declaration;
import io.schemadrift.diff.options.Declaration.ColumnRename;
import io.schemadrift.diff.options.Declaration.ImpactOverride;
import io.schemadrift.diff.options.Declaration.RebuiltTables;
import io.schemadrift.diff.options.Declaration.TableRename;
import io.schemadrift.diff.options.Declaration.Waiver;
import io.schemadrift.diff.options.DiffOptions;
import io.schemadrift.diff.options.IdentityTrust;
import io.schemadrift.diff.rename.RenameSelection;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.TablePattern;
import io.schemadrift.model.Warning;
import io.schemadrift.model.names.Glob;
import io.schemadrift.model.names.Names;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Compares two snapshots. A differ is immutable, does no I/O, and can be shared between threads.
 *
 * <pre>{@code
 * Diff diff = Differ.standard().diff(before, after);
 * }</pre>
 */
public final class Differ {
  private static final Differ STANDARD = builder().build();

  private final DiffOptions options;
  private final Guesser guesser;

  private Differ(DiffOptions options, Guesser guesser) {
    this.guesser = guesser;
    this.options = options;
  }

  /** The differ with no option set. */
  public static Differ standard() {
    return STANDARD;
  }

  /** Starts a differ with options. */
  public static Builder builder() {
    return new Builder();
  }

  DiffOptions options() {
    return options;
  }

  /**
   * What changed from {@code before} to {@code after}, in the scope that they share. Two data
   * files, or two folders of them that are one table each, are compared whatever their names.
   */
  public Diff diff(Snapshot before, Snapshot after) {
    Objects.requireNonNull(before, "before");
    Objects.requireNonNull(after, "after");
    return LoneFiles.areNamedApart(List.of(before, after))
        ? diff(before.tables().get(0), after.tables().get(0))
        : new SnapshotComparison(options, guesser).compare(before, after);
  }

  /**
   * Like {@link #diff(Snapshot, Snapshot)}, for one database at two times. A mapped schema counts
   * only if it was renamed in between, so one differ serves before, across and after the rename.
   */
  public Diff diffOverTime(Snapshot before, Snapshot after) {
    Map<String, String> renamed = new HashMap<>(options.schemaNames());
    renamed
        .entrySet()
        .removeIf(
            names ->
                (!onlyIn(before, after, names.getKey()) || !onlyIn(after, before, names.getValue()))
                    && !(isMissing(names.getKey(), before, after)
                        && isMissing(names.getValue(), before, after)));
    return new SnapshotComparison(options.withSchemaNames(renamed), guesser).compare(before, after);
  }

  /**
   * Like {@link #diff(Snapshot, Snapshot)}, for two things that should be alike and were never one
   * thing at two times. Ids don't count and no rename is guessed. A mapped schema counts in either
   * direction, where the two sides differ in its name.
   */
  public Diff diffPeers(Snapshot reference, Snapshot peer) {
    Map<String, String> schemas = new HashMap<>();
    options
        .schemaNames()
        .forEach(
            (one, other) -> {
              if (onlyIn(reference, peer, one) && onlyIn(peer, reference, other)) {
                schemas.put(one, other);
              } else if (onlyIn(reference, peer, other) && onlyIn(peer, reference, one)) {
                schemas.put(other, one);
              }
            });
    return new Differ(options.withSchemaNames(schemas).withoutIdentities(), Guesser.NONE)
        .diff(reference, peer);
  }

  /** A mapping between two such names is mistyped, and stays so that the diff warns of it. */
  private static boolean isMissing(String schema, Snapshot before, Snapshot after) {
    return after.scope().containsSchema(schema)
        && Stream.of(before, after)
            .allMatch(side -> Names.find(side.schemas(), name -> name, schema).isEmpty());
  }

  private static boolean onlyIn(Snapshot snapshot, Snapshot other, String schema) {
    return Names.find(snapshot.schemas(), name -> name, schema)
        .filter(name -> !other.schemas().contains(name))
        .isPresent();
  }

  /**
   * How two tables differ, whatever their names. Tables of different names are not said to be
   * renamed, recreated or of another kind: only their parts are compared.
   */
  public Diff diff(Table before, Table after) {
    Objects.requireNonNull(before, "before");
    Objects.requireNonNull(after, "after");
    return new SnapshotComparison(options, guesser).compare(before, after);
  }

  /**
   * What a diff would warn of in one snapshot, for a first run that has nothing to compare it with:
   * what its source could not read, and a scope that misses its tables.
   */
  public static List<Warning> warnings(Snapshot snapshot) {
    return Coverage.warnings(snapshot);
  }

  /** Builds a {@link Differ}. A setting that contradicts an earlier one is refused at once. */
  public static final class Builder {
    private final Map<String, String> schemaNames = new HashMap<>();
    private final Set<ChangeType> ignoredTypes = EnumSet.noneOf(ChangeType.class);
    private final List<ColumnPattern> ignoredColumns = new ArrayList<>();
    private boolean ignoreCase;
    private boolean compareNames;
    private IdentityTrust identityTrust = IdentityTrust.BY_ORIGIN;
    private boolean guessRenames = true;
    private double renameThreshold = RenameSelection.DEFAULT_THRESHOLD;
    private RenameDetector renameDetector = Unmatched::standardGuesses;
    private final List<Declaration> declarations = new ArrayList<>();

    private Builder() {}

    /**
     * Compares the schema {@code before} of the first snapshot with the schema {@code after} of the
     * second. A schema {@code after} in the first and one {@code before} in the second are left
     * out, unless they are mapped too. A name that its side lacks gives a warning.
     */
    public Builder mapSchema(String before, String after) {
      schemaNames.forEach(
          (from, to) -> {
            if (from.equals(before) != to.equals(after)) {
              throw new IllegalArgumentException(
                  "Cannot map schema "
                      + before
                      + " to "
                      + after
                      + ": "
                      + from
                      + " is mapped to "
                      + to);
            }
          });
      schemaNames.put(Objects.requireNonNull(before), Objects.requireNonNull(after));
      return this;
    }

    /** Matches names that differ only in letter case, as happens anyway between two engines. */
    public Builder ignoreCase() {
      ignoreCase = true;
      return this;
    }

    /**
     * Also reports constraints and indexes that have another name. {@code ON CONFLICT ON
     * CONSTRAINT} and index hints depend on those, but engines make many of them up.
     */
    public Builder compareNames() {
      compareNames = true;
      return this;
    }

    /** Leaves these types of change out of the diff. */
    public Builder ignore(ChangeType... types) {
      ignoredTypes.addAll(List.of(types));
      return this;
    }

    /**
     * Leaves columns out of the comparison, with the keys and indexes that hold nothing else.
     *
     * @param tables a {@link TablePattern}, such as {@code *} or {@code raw.*}
     * @param columns globs over a column's name or a nested field's dotted path
     */
    public Builder ignoreColumns(String tables, String... columns) {
      if (columns.length == 0) {
        throw new IllegalArgumentException(
            "Name the columns to ignore after their tables, as in ignoreColumns(\"*\", \""
                + tables
                + "\")");
      }
      for (String column : columns) {
        ignoredColumns.add(new ColumnPattern(TablePattern.parse(tables), Glob.of(column)));
      }
      return this;
    }

    /**
     * Ignores identities. Use it for a database and its physical clone, which share an origin but
     * give out the same ids to different tables.
     */
    public Builder separateDatabases() {
      return trust(IdentityTrust.NEVER);
    }

    /**
     * Says that matched tables are one table at two times, so that their columns' identities count
     * even though nothing proves it. Use it for schema files that have field ids but no table UUID.
     */
    public Builder assumeSameTables() {
      return trust(IdentityTrust.COLUMNS_ALWAYS);
    }

    private Builder trust(IdentityTrust trust) {
      if (identityTrust != IdentityTrust.BY_ORIGIN && identityTrust != trust) {
        throw new IllegalArgumentException(
            "separateDatabases() ignores identities and assumeSameTables() trusts them: choose one");
      }
      identityTrust = trust;
      return this;
    }

    /** Turns the guessing of renames on or off. Renames by identity and declared ones remain. */
    public Builder guessRenames(boolean guess) {
      guessRenames = guess;
      return this;
    }

    /** Sets the confidence that a guess needs to be reported as a rename. The default is 0.6. */
    public Builder renameThreshold(double confidence) {
      if (!(confidence > 0 && confidence <= 1)) {
        throw new IllegalArgumentException(
            "A threshold lies above 0 and up to 1, not " + confidence);
      }
      renameThreshold = confidence;
      return this;
    }

    /** Has {@code detector} do the guessing. The threshold and the declarations still apply. */
    public Builder renameDetector(RenameDetector detector) {
      renameDetector = Objects.requireNonNull(detector, "detector");
      return this;
    }

    /**
     * Declares that a table was renamed. Both names are {@link TablePattern}s, such as {@code
     * public.items}; without a schema, the rename holds within each schema.
     */
    public Builder renameTable(String from, String to) {
      return declare(new TableRename(TablePattern.parse(from), TablePattern.parse(to), true));
    }

    /** Declares that no table matching {@code from} was renamed to one matching {@code to}. */
    public Builder neverRenameTable(String from, String to) {
      return declare(new TableRename(TablePattern.parse(from), TablePattern.parse(to), false));
    }

    /**
     * Declares that a column was renamed.
     *
     * @param tables a {@link TablePattern} for the table's old or new name
     * @param from the old name, or a nested field's old dotted path
     * @param to the new name or dotted path
     */
    public Builder renameColumn(String tables, String from, String to) {
      return declare(
          new ColumnRename(TablePattern.parse(tables), Glob.of(from), Glob.of(to), true));
    }

    /** Declares that no column matching the glob {@code from} became one matching {@code to}. */
    public Builder neverRenameColumn(String tables, String from, String to) {
      return declare(
          new ColumnRename(TablePattern.parse(tables), Glob.of(from), Glob.of(to), false));
    }

    /**
     * Declares that the tables matching these patterns are rebuilt on every run, as dbt's models
     * are. Their recreation is no change, and their column order is no evidence of a rename.
     */
    public Builder rebuiltTables(String... patterns) {
      for (String pattern : patterns) {
        declare(new RebuiltTables(TablePattern.parse(pattern)));
      }
      return this;
    }

    /** Gives the selected changes another impact on one audience. The last that applies wins. */
    public Builder overrideImpact(
        ChangeSelector changes, Audience audience, Impact impact, String reason) {
      return declare(
          new ImpactOverride(
              Objects.requireNonNull(changes, "changes"),
              changes::coversTable,
              Objects.requireNonNull(audience, "audience"),
              Objects.requireNonNull(impact, "impact"),
              required(reason)));
    }

    /**
     * Keeps the selected changes in the diff and its reports, but out of every gate. The waiver of
     * a removed or added column covers the keys, checks and indexes that went or came with it.
     */
    public Builder waive(ChangeSelector changes, String reason) {
      return declare(new Waiver(Objects.requireNonNull(changes, "changes"), required(reason)));
    }

    private static String required(String reason) {
      if (reason.isBlank()) {
        throw new IllegalArgumentException("Give a reason: the report shows it to the next reader");
      }
      return reason;
    }

    private Builder declare(Declaration declaration) {
      for (Declaration earlier : declarations) {
        if (declaration.contradicts(earlier)) {
          throw new IllegalArgumentException(
              "The " + declaration.description() + " contradicts the " + earlier.description());
        }
      }
      declarations.add(declaration);
      return this;
    }

    /** The differ. */
    public Differ build() {
      DiffOptions options =
          new DiffOptions(
              Map.copyOf(schemaNames),
              ignoreCase,
              compareNames,
              Set.copyOf(ignoredTypes),
              List.copyOf(ignoredColumns),
              identityTrust,
              List.copyOf(declarations));
      return new Differ(
          options,
          guessRenames ? new DetectorGuesser(renameDetector, renameThreshold) : Guesser.NONE);
    }
  }
}
