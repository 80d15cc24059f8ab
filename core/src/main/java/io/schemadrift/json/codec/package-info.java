/** The JSON form of each part of a snapshot or a diff. Not API. */
@NullMarked
package io.schemadrift.json.codec;

import org.jspecify.annotations.NullMarked;
