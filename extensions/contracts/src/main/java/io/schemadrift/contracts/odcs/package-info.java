/** Reads the Open Data Contract Standard. */
@NullMarked
package io.schemadrift.contracts.odcs;

import org.jspecify.annotations.NullMarked;
