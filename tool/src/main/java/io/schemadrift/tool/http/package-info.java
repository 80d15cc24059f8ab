/** The HTTP API and the page. */
@NullMarked
package io.schemadrift.tool.http;

import org.jspecify.annotations.NullMarked;
