package io.schemadrift.diff.rules;

import io.schemadrift.diff.match.TablePair;
import org.jspecify.annotations.Nullable;

/** The checks of both sides of a table. Each side is read once, when a change first asks. */
public final class PairChecks {
  private final TablePair pair;
  private @Nullable Checks before;
  private @Nullable Checks after;
  private @Nullable Boolean anyAfter;

  public PairChecks(TablePair pair) {
    this.pair = pair;
  }

  public Checks before() {
    if (before == null) {
      before = new Checks(pair.before(), pair::newNameOf);
    }
    return before;
  }

  public Checks after() {
    if (after == null) {
      after = new Checks(pair.after(), name -> name);
    }
    return after;
  }

  /** Whether the later side has a check that the engine enforces. */
  public boolean anyAfter() {
    if (anyAfter == null) {
      anyAfter = pair.after().constraints().stream().anyMatch(Checks::isInForce);
    }
    return anyAfter;
  }
}
