/** From an upstream change to the dbt models that it breaks. */
@NullMarked
package io.schemadrift.examples.dbt;

import org.jspecify.annotations.NullMarked;
