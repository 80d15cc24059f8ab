/** Reads dbt's property files and manifests. */
@NullMarked
package io.schemadrift.contracts.dbt;

import org.jspecify.annotations.NullMarked;
