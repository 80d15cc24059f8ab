package io.schemadrift.diff;

/** Those whom a change can break. These two are all. */
public enum Audience {
  /** Programs that select columns by name. */
  READERS,
  /** Programs that insert columns by name. A view has them only if it takes writes. */
  WRITERS
}
