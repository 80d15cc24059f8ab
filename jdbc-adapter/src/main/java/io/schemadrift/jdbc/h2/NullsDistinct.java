package io.schemadrift.jdbc.h2;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How a unique key or index treats nulls. */
final class NullsDistinct {
  private NullsDistinct() {}

  /** The clause for a row's NULLS_DISTINCT, unless it is the standard's default. */
  static Optional<String> clause(@Nullable String value) {
    if (value == null || value.equals("YES")) {
      return Optional.empty();
    }
    return Optional.of(value.equals("NO") ? "NULLS NOT DISTINCT" : "NULLS ALL DISTINCT");
  }
}
