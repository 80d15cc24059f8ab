package io.schemadrift.model;

/**
 * What an engine means by a type, beyond its {@link DataType.Kind} and its sizes. A type holds its
 * facts as text, and one that it lacks is unknown. Later releases may add more.
 */
public enum TypeFact {
  /** Of a type that a format can store in several ways: the one in use, such as {@code bytes}. */
  STORED_AS,
  /**
   * Of a struct: {@link Fact#YES} if its values are written by position, as in {@code ROW(1, 2)}.
   */
  POSITIONAL
}
