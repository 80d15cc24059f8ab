/** What a differ was told, and how strictly two sides can be compared. Not API. */
@NullMarked
package io.schemadrift.diff.options;

import org.jspecify.annotations.NullMarked;
