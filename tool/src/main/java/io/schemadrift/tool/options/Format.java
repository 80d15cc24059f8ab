package io.schemadrift.tool.options;

/** The values of {@code --format}. */
public enum Format {
  TEXT,
  MARKDOWN,
  JSON
}
