/** Gathers what a file says of its tables, in any format, and makes contracts of it. */
@NullMarked
package io.schemadrift.contracts.draft;

import org.jspecify.annotations.NullMarked;
