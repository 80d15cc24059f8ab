/** Golden files: snapshots that are the same on every run and machine. Not API. */
@NullMarked
package io.schemadrift.expect.golden;

import org.jspecify.annotations.NullMarked;
