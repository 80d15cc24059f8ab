/** Lists what differs between matched things, and what could not be compared. Not API. */
@NullMarked
package io.schemadrift.diff.compare;

import org.jspecify.annotations.NullMarked;
