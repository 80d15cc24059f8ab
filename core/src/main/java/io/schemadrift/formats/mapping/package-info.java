/** The tables, types and literals that every format maps to, and their limits. Not API. */
@NullMarked
package io.schemadrift.formats.mapping;

import org.jspecify.annotations.NullMarked;
