package io.schemadrift.jdbc.catalog;

import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds the few things that make a statement about many fail, by halving. */
public final class Culprits {
  private Culprits() {}

  /**
   * Tries one statement about all of a group.
   *
   * @param <T> what the statement is about
   */
  @FunctionalInterface
  public interface Trial<T> {
    /** The failure that one of the group is to blame for, if there is one. Any other is thrown. */
    Optional<SQLException> run(List<T> group) throws SQLException;
  }

  /**
   * Each suspect that fails by itself, with its failure. If none does, each batch is tried once.
   */
  public static <T> Map<T, SQLException> among(List<T> suspects, int batch, Trial<T> trial)
      throws SQLException {
    Map<T, SQLException> culprits = new LinkedHashMap<>();
    for (int start = 0; start < suspects.size(); start += batch) {
      search(suspects.subList(start, Math.min(suspects.size(), start + batch)), trial, culprits);
    }
    return culprits;
  }

  private static <T> void search(List<T> group, Trial<T> trial, Map<T, SQLException> culprits)
      throws SQLException {
    Optional<SQLException> failure = trial.run(group);
    if (failure.isPresent() && group.size() == 1) {
      culprits.put(group.get(0), failure.get());
    } else if (failure.isPresent()) {
      search(group.subList(0, group.size() / 2), trial, culprits);
      search(group.subList(group.size() / 2, group.size()), trial, culprits);
    }
  }
}
