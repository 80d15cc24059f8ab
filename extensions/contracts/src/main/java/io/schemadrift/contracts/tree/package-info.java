/** Reads YAML and JSON, within limits, into values that know their line. */
@NullMarked
package io.schemadrift.contracts.tree;

import org.jspecify.annotations.NullMarked;
