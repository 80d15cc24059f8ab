/** The one way to read JSON: Jackson's trees, with the place of each value. Not API. */
@NullMarked
package io.schemadrift.json.tree;

import org.jspecify.annotations.NullMarked;
