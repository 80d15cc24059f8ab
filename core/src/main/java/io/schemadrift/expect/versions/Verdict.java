package io.schemadrift.expect.versions;

import io.schemadrift.diff.Impact;
import java.io.Serializable;

/** What a difference does to readers and to writers. A reason is empty where it is safe. */
public record Verdict(Impact readers, String forReaders, Impact writers, String forWriters)
    implements Serializable {
  static final Verdict SAFE = new Verdict(Impact.SAFE, "", Impact.SAFE, "");

  /** A promise is gone. */
  static Verdict breaksReaders(String reason) {
    return new Verdict(Impact.BREAKING, reason, Impact.SAFE, "");
  }

  /** A promise is looser. */
  static Verdict risksReaders(String reason) {
    return new Verdict(Impact.RISKY, reason, Impact.SAFE, "");
  }

  /** More is demanded. */
  static Verdict breaksWriters(String reason) {
    return new Verdict(Impact.SAFE, "", Impact.BREAKING, reason);
  }

  /** More is demanded of the table, but not of the rows that are written today. */
  static Verdict risksWriters(String reason) {
    return new Verdict(Impact.SAFE, "", Impact.RISKY, reason);
  }

  /** The worse of the two for each audience. */
  Verdict and(Verdict other) {
    Verdict read = readers.isAtLeast(other.readers) ? this : other;
    Verdict write = writers.isAtLeast(other.writers) ? this : other;
    return new Verdict(read.readers, read.forReaders, write.writers, write.forWriters);
  }

  Verdict andIf(boolean condition, Verdict other) {
    return condition ? and(other) : this;
  }
}
