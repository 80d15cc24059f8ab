package io.schemadrift.diff.options;

import io.schemadrift.model.Table;
import java.util.List;
import java.util.Optional;

/** When the engine's ids may be compared. */
public enum IdentityTrust {
  /** Table ids within one origin, and column ids within one table id. */
  BY_ORIGIN,
  /** Like {@link #BY_ORIGIN}, and column ids also where the tables' ids say nothing. */
  COLUMNS_ALWAYS,
  NEVER;

  /** What ids prove about two tables. */
  public enum Proof {
    SAME,
    DIFFERENT,
    NONE
  }

  /** An id together with the realm in which it is unique. */
  record Key(List<String> realm, String id) {}

  public Optional<Key> keyOf(Table table) {
    if (this == NEVER) {
      return Optional.empty();
    }
    return table
        .uuid()
        .map(uuid -> new Key(List.of(), uuid))
        .or(() -> table.origin().flatMap(o -> table.identity().map(id -> new Key(List.of(o), id))));
  }

  public Proof proofFor(Table before, Table after) {
    Key first = keyOf(before).orElse(null);
    Key second = keyOf(after).orElse(null);
    if (first == null || second == null || !first.realm().equals(second.realm())) {
      return Proof.NONE;
    }
    return first.id().equals(second.id()) ? Proof.SAME : Proof.DIFFERENT;
  }

  public boolean trustsColumns(Proof tables) {
    return tables == Proof.SAME || (tables == Proof.NONE && this == COLUMNS_ALWAYS);
  }
}
