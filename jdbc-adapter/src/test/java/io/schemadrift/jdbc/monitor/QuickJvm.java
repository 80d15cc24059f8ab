package io.schemadrift.jdbc.monitor;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.StringJoiner;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.stream.Stream;

/**
 * Options with which one JVM archives the classes that it loaded, and later ones start from that.
 */
record QuickJvm(String classPath, Path archive) {
  /** The archive takes classes only from jars, so the class path's folders become jars. */
  static QuickJvm in(Path folder) throws IOException {
    StringJoiner jars = new StringJoiner(File.pathSeparator);
    for (String place : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      Path path = Path.of(place);
      if (!place.isEmpty() && Files.exists(path)) {
        jars.add(Files.isDirectory(path) ? pack(path, folder).toString() : place);
      }
    }
    return new QuickJvm(jars.toString(), folder.resolve("classes.jsa"));
  }

  private static Path pack(Path classes, Path folder) throws IOException {
    Path jar = Files.createTempFile(folder, "classes", ".jar");
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar));
        Stream<Path> files = Files.walk(classes)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        out.putNextEntry(new JarEntry(classes.relativize(file).toString().replace('\\', '/')));
        Files.copy(file, out);
      }
    }
    return jar;
  }

  List<String> recording() {
    return List.of("-XX:ArchiveClassesAtExit=" + archive, "-cp", classPath);
  }

  List<String> replaying() {
    return List.of("-XX:SharedArchiveFile=" + archive, "-cp", classPath);
  }
}
