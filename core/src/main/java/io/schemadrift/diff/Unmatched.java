package io.schemadrift.diff;

import io.schemadrift.diff.match.Pairing;
import io.schemadrift.diff.match.TablePair;
import io.schemadrift.model.Table;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The columns or tables among which a {@link RenameDetector} guesses.
 *
 * @param <T> {@code Column} or {@code Table}
 */
public final class Unmatched<T> {
  private final List<T> removed;
  private final List<T> added;
  private final @Nullable TablePair tables;
  private final List<String> parentPath;
  private final Supplier<List<RenameGuess<T>>> standard;

  Unmatched(
      Pairing<T> pairing,
      @Nullable TablePair tables,
      List<String> parentPath,
      Supplier<List<RenameGuess<T>>> standard) {
    removed = Arrays.stream(pairing.removed()).mapToObj(pairing.before()::get).toList();
    added = Arrays.stream(pairing.added()).mapToObj(pairing.after()::get).toList();
    this.tables = tables;
    this.parentPath = List.copyOf(parentPath);
    this.standard = standard;
  }

  /** What only the earlier side has, in its order. */
  public List<T> removed() {
    return removed;
  }

  /** What only the later side has, in its order. */
  public List<T> added() {
    return added;
  }

  /** For columns, their table as it was. */
  public Optional<Table> tableBefore() {
    return Optional.ofNullable(tables).map(TablePair::before);
  }

  /** For columns, their table as it is. */
  public Optional<Table> tableAfter() {
    return Optional.ofNullable(tables).map(TablePair::after);
  }

  /** For nested fields, the path of the column that holds them. Otherwise empty. */
  public List<String> parentPath() {
    return parentPath;
  }

  /** The library's own guesses, weak ones too, for a detector that only adds to or filters them. */
  public List<RenameGuess<T>> standardGuesses() {
    return standard.get();
  }
}
