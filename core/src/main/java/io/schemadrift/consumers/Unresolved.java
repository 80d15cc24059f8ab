package io.schemadrift.consumers;

import java.io.Serializable;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A consumer that could not be parsed or resolved. Any change to a table that it mentions is a
 * risk.
 */
public final class Unresolved implements Serializable {
  private static final long serialVersionUID = 1;

  private final String name;
  private final @Nullable String location;
  private final String cause;

  Unresolved(String name, @Nullable String location, String cause) {
    this.name = name;
    this.location = location;
    this.cause = cause;
  }

  /** The consumer's name. */
  public String name() {
    return name;
  }

  /** Where the trouble is: {@code file:line}, or {@code line N} of a statement without a file. */
  public Optional<String> location() {
    return Optional.ofNullable(location);
  }

  /** What the trouble is, in a phrase. Names in it are not escaped. */
  public String cause() {
    return cause;
  }

  @Override
  public String toString() {
    return name + (location == null ? "" : " (" + location + ")") + ": " + cause;
  }
}
