/** Completion of the tool's commands, flags and values in bash and zsh. */
@NullMarked
package io.schemadrift.tool.completion;

import org.jspecify.annotations.NullMarked;
