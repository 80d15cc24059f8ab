package io.schemadrift.formats;

import io.schemadrift.text.Printable;

/** A schema is malformed, past a limit or unreadable. The message gives the cause and the place. */
public final class SchemaFormatException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  private final String path;

  SchemaFormatException(String message, String path) {
    super(Printable.line(message));
    this.path = path;
  }

  /** Where in the JSON the fault is, such as {@code $.fields[2].type}. The whole is {@code $}. */
  public String path() {
    return path;
  }
}
