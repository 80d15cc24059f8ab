package io.schemadrift.benchmarks.measure;

import java.io.File;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** Runs a program in a new JVM, so that its heap can be limited. */
public final class ChildJvm {
  private ChildJvm() {}

  public static void run(String heap, Class<?> main, String... arguments) throws Exception {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    List<String> command =
        new ArrayList<>(
            List.of(java, heap, "-Dfile.encoding=UTF-8", "-cp", classPath(), main.getName()));
    command.addAll(List.of(arguments));
    int exit = new ProcessBuilder(command).inheritIO().start().waitFor();
    if (exit != 0) {
      throw new IllegalStateException("The JVM with " + heap + " exited with " + exit);
    }
  }

  /** Maven runs a program in a class loader of its own. */
  private static String classPath() throws URISyntaxException {
    if (!(ChildJvm.class.getClassLoader() instanceof URLClassLoader loader)) {
      return System.getProperty("java.class.path");
    }
    StringJoiner path = new StringJoiner(File.pathSeparator);
    for (URL url : loader.getURLs()) {
      path.add(Path.of(url.toURI()).toString());
    }
    return path.toString();
  }
}
