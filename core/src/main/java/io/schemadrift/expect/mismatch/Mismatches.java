package io.schemadrift.expect.mismatch;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Where an assertion's failures go: thrown at once, or gathered while a group of them runs. */
public final class Mismatches {
  private final Set<Mismatch> gathered = new LinkedHashSet<>();
  private int openGroups;
  private @Nullable AssertionError firstThrown;

  public void report(String message) {
    report(Mismatch.of(message));
  }

  public void report(Mismatch mismatch) {
    if (openGroups == 0) {
      throw mismatch.toError();
    }
    gathered.add(mismatch);
  }

  /** Runs assertions, and then fails with all that they found, a test framework's failure too. */
  public void gather(Runnable assertions) {
    openGroups++;
    try {
      assertions.run();
    } catch (AssertionError thrown) {
      gathered.add(Mismatch.of(Objects.requireNonNullElse(thrown.getMessage(), thrown + "")));
      firstThrown = Objects.requireNonNullElse(firstThrown, thrown);
    } catch (RuntimeException error) {
      if (openGroups == 1 && !gathered.isEmpty()) {
        error.addSuppressed(takeAll());
      }
      throw error;
    } finally {
      openGroups--;
    }
    if (openGroups == 0 && !gathered.isEmpty()) {
      throw takeAll();
    }
  }

  private AssertionError takeAll() {
    List<Mismatch> all = List.copyOf(gathered);
    AssertionError thrown = firstThrown;
    gathered.clear();
    firstThrown = null;
    if (thrown != null && all.size() == 1) {
      return thrown;
    }
    AssertionError error = Mismatch.ofAll(all).toError();
    if (thrown != null) {
      error.addSuppressed(thrown);
    }
    return error;
  }
}
