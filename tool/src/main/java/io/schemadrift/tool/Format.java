package io.schemadrift.tool;

/** The values of {@code --format}. */
enum Format {
  TEXT,
  MARKDOWN,
  JSON
}
