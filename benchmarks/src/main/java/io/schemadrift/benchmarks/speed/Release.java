package io.schemadrift.benchmarks.speed;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** An earlier release of this library, with its jars in a class loader of their own. */
final class Release {
  static final String NAME = "earlier release";

  private final Class<?> source;

  /** Takes a folder as {@code scripts/check-api} leaves it. */
  Release(Path folder) throws IOException, ClassNotFoundException {
    List<URL> jars = new ArrayList<>();
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "*.jar")) {
      for (Path file : files) {
        jars.add(file.toUri().toURL());
      }
    }
    source =
        new URLClassLoader(jars.toArray(URL[]::new), new OtherLibraries())
            .loadClass("io.schemadrift.jdbc.JdbcSource");
  }

  Entrant entrant(Connection connection, Catalog catalog) {
    return new Entrant(
        NAME,
        () -> {
          Object opened = source.getMethod("of", Connection.class).invoke(null, connection);
          Object snapshot = source.getMethod("snapshot").invoke(opened);
          int found =
              ((Collection<?>) snapshot.getClass().getMethod("tables").invoke(snapshot)).size();
          return () -> {
            if (found != catalog.tables) {
              throw new IllegalStateException("Found " + found + " tables of " + catalog.tables);
            }
          };
        });
  }

  /** Lends the release every class but today's own. */
  private static final class OtherLibraries extends ClassLoader {
    OtherLibraries() {
      super(getPlatformClassLoader());
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
      if (name.startsWith("io.schemadrift.")) {
        throw new ClassNotFoundException(name);
      }
      return Release.class.getClassLoader().loadClass(name);
    }
  }
}
