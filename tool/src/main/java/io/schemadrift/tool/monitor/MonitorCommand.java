package io.schemadrift.tool.monitor;

import io.schemadrift.tool.config.MonitorFile;
import io.schemadrift.tool.process.Invocation;
import io.schemadrift.tool.process.Terminal;
import io.schemadrift.tool.text.ToolException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** A command that works on monitor files. */
@Command(sortOptions = false, abbreviateSynopsis = true)
abstract class MonitorCommand implements Callable<Integer> {
  @Option(
      names = {"-c", "--config"},
      required = true,
      paramLabel = "FILE",
      description = "A monitor file. May be repeated.")
  List<Path> paths = new ArrayList<>();

  final Invocation invocation;
  final Terminal terminal;

  MonitorCommand(Invocation invocation) {
    this.invocation = invocation;
    terminal = invocation.terminal();
  }

  /** The files that track something, of which there is at least one. */
  List<MonitorFile> files() {
    Map<String, MonitorFile> byName = new LinkedHashMap<>();
    for (Path path : paths) {
      MonitorFile file = MonitorFile.read(path);
      file.warnings().forEach(terminal::warn);
      MonitorFile namesake = file.tracks() ? byName.putIfAbsent(file.name(), file) : null;
      if (namesake != null) {
        throw new ToolException(
            "%s and %s both name their monitor %s. Give one another, with the key \"name\""
                .formatted(namesake.path(), path, file.name()));
      }
    }
    if (byName.isEmpty()) {
      throw new ToolException("No monitor file tracks anything");
    }
    return List.copyOf(byName.values());
  }
}
