/** Compares two versions of contracts, and judges whom each difference breaks. */
@NullMarked
package io.schemadrift.expect.versions;

import org.jspecify.annotations.NullMarked;
