/** Renders a diff, or the consumers that it affects, for people, as text or Markdown. */
@NullMarked
package io.schemadrift.report;

import org.jspecify.annotations.NullMarked;
