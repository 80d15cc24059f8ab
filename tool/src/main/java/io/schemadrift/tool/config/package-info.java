/** Monitor files. */
@NullMarked
package io.schemadrift.tool.config;

import org.jspecify.annotations.NullMarked;
