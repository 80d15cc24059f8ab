/** Follows the changes of a diff to the consumers that feel them. */
@NullMarked
package io.schemadrift.consumers.judge;

import org.jspecify.annotations.NullMarked;
