/** The commands that write contracts and compare their versions. */
@NullMarked
package io.schemadrift.tool.contract;

import org.jspecify.annotations.NullMarked;
