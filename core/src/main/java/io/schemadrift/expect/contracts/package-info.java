/** Finds contracts in files and folders, and the tables that they are for. */
@NullMarked
package io.schemadrift.expect.contracts;

import org.jspecify.annotations.NullMarked;
