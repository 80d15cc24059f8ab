package io.schemadrift.expect.mismatch;

import java.util.ArrayList;
import java.util.List;

/** Where an assertion's failures go: thrown at once, or gathered while a group of them runs. */
public final class Mismatches {
  private final List<String> gathered = new ArrayList<>();
  private int openGroups;

  public void report(String message) {
    if (openGroups == 0) {
      throw new AssertionError(message);
    }
    gathered.add(message);
  }

  /** Runs assertions to their end, and then fails with all that they found. */
  public void gather(Runnable assertions) {
    List<String> found = List.of();
    openGroups++;
    try {
      assertions.run();
    } finally {
      if (--openGroups == 0) {
        found = gathered.stream().distinct().toList();
        gathered.clear();
      }
    }
    if (!found.isEmpty()) {
      throw new AssertionError(
          found.size() == 1 ? found.get(0) : Wording.list(found.size() + " mismatches", found));
    }
  }
}
