/** Versioned documents, to and from strings, streams and files. Not API. */
@NullMarked
package io.schemadrift.json.document;

import org.jspecify.annotations.NullMarked;
