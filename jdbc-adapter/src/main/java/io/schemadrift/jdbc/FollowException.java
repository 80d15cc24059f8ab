package io.schemadrift.jdbc;

import org.jspecify.annotations.Nullable;

/** A plan could not be applied. The message says why, and what was left of the run. */
public final class FollowException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** A failure with a message that holds no password. */
  public FollowException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
