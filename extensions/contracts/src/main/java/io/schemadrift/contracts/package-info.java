/** Reads dbt's files and the Open Data Contract Standard as contracts. */
@NullMarked
package io.schemadrift.contracts;

import org.jspecify.annotations.NullMarked;
