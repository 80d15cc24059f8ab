/** Copies of the model's values without what is peculiar to one database or schema. Not API. */
@NullMarked
package io.schemadrift.model.rewrite;

import org.jspecify.annotations.NullMarked;
