/** What a command takes from its process and gives back: variables, output and the exit code. */
@NullMarked
package io.schemadrift.tool.process;

import org.jspecify.annotations.NullMarked;
