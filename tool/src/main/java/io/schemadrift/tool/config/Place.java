package io.schemadrift.tool.config;

import io.schemadrift.tool.text.ToolException;
import java.nio.file.Path;

/** A line of a monitor file. */
record Place(Path file, int line) {
  ToolException error(String problem) {
    return new ToolException(file + ", line " + line + ": " + problem);
  }
}
