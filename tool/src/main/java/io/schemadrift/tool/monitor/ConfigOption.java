package io.schemadrift.tool.monitor;

import io.schemadrift.tool.config.MonitorFile;
import io.schemadrift.tool.process.Terminal;
import io.schemadrift.tool.text.ToolException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Option;

/** The monitor files of a command. */
final class ConfigOption {
  @Option(
      names = {"-c", "--config"},
      required = true,
      paramLabel = "FILE",
      description = "A monitor file. May be repeated.")
  List<Path> paths = new ArrayList<>();

  /** The files that track something, of which there is at least one. */
  List<MonitorFile> read(Terminal terminal) {
    Map<String, MonitorFile> byName = new LinkedHashMap<>();
    for (Path path : paths) {
      MonitorFile file = MonitorFile.read(path);
      file.warnings().forEach(terminal::warn);
      MonitorFile namesake = file.tracks() ? byName.putIfAbsent(file.name(), file) : null;
      if (namesake != null) {
        throw new ToolException(
            namesake.path()
                + " and "
                + path
                + " both name their monitor "
                + file.name()
                + ". Give one another, with the key \"name\"");
      }
    }
    if (byName.isEmpty()) {
      throw new ToolException("No monitor file tracks anything");
    }
    return List.copyOf(byName.values());
  }
}
