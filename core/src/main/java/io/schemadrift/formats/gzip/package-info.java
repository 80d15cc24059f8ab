/** Reads a file that may be compressed. */
@NullMarked
package io.schemadrift.formats.gzip;

import org.jspecify.annotations.NullMarked;
