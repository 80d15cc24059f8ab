/** Cuts members out of snapshots, and shows one member under another's names. */
@NullMarked
package io.schemadrift.fleet.member;

import org.jspecify.annotations.NullMarked;
