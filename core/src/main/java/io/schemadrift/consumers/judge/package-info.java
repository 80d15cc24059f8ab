/** Binds consumers before and after a diff, and follows what differs by column. Not API. */
@NullMarked
package io.schemadrift.consumers.judge;

import org.jspecify.annotations.NullMarked;
