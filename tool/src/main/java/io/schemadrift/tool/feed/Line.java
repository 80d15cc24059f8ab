package io.schemadrift.tool.feed;

import java.util.List;
import java.util.Optional;

/**
 * One part of a table or an object, in words.
 *
 * @param own whether the change is about it
 * @param keys by which it finds itself on the other side, the surest first
 */
record Line(Section section, String name, String text, boolean own, List<Optional<?>> keys) {
  /** The groups of lines, in the order in which they are shown. */
  enum Section {
    PROPERTIES,
    COLUMNS,
    CONSTRAINTS,
    INDEXES,
    DEFINITION
  }

  /** A line that the other side has under the same name. */
  static Line named(Section section, String name, String text, boolean own) {
    return new Line(section, name, text, own, List.of(Optional.of(name)));
  }
}
