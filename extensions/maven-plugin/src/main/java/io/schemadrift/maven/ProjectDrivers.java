package io.schemadrift.maven;

import java.io.File;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.function.Supplier;
import org.apache.maven.plugin.logging.Log;

/** Lends the JDBC drivers among the plugin's dependencies, and then the project's, to one read. */
final class ProjectDrivers {
  private static final int MOST_BROKEN = 20;

  /** A loader is never closed: drivers leave threads and shutdown hooks that still load classes. */
  private static final Map<List<String>, List<Driver>> BY_CLASS_PATH = new HashMap<>();

  private ProjectDrivers() {}

  /**
   * {@link DriverManager} has one list for the whole build, so the modules of a parallel one take
   * turns, and none gets another's version of a driver.
   */
  static synchronized <T> T with(List<String> classPath, Log log, Supplier<T> read) {
    // Loading them registers them. DriverManager does so once, for whichever plugin asks first.
    load(ProjectDrivers.class.getClassLoader(), log);
    List<Driver> lent =
        BY_CLASS_PATH
            .computeIfAbsent(List.copyOf(classPath), all -> load(loader(all), log))
            .stream()
            .<Driver>map(LentDriver::new)
            .toList();
    try {
      for (Driver driver : lent) {
        DriverManager.registerDriver(driver);
      }
      try {
        return read.get();
      } finally {
        for (Driver driver : lent) {
          DriverManager.deregisterDriver(driver);
        }
      }
    } catch (SQLException e) {
      throw new IllegalStateException("Cannot register the project's JDBC drivers: " + e, e);
    }
  }

  private static ClassLoader loader(List<String> classPath) {
    List<URL> urls = new ArrayList<>();
    for (String entry : classPath) {
      try {
        urls.add(new File(entry).toURI().toURL());
      } catch (MalformedURLException e) {
        throw new IllegalArgumentException("Cannot put " + entry + " on a class path", e);
      }
    }
    return new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
  }

  /** A driver that cannot load may be one that this source does not need. */
  private static List<Driver> load(ClassLoader loader, Log log) {
    List<Driver> drivers = new ArrayList<>();
    Iterator<Driver> found = ServiceLoader.load(Driver.class, loader).iterator();
    for (int broken = 0; broken < MOST_BROKEN; broken++) {
      try {
        found.forEachRemaining(drivers::add);
        break;
      } catch (ServiceConfigurationError | LinkageError e) {
        log.warn("A JDBC driver cannot be loaded: " + e);
      }
    }
    return drivers;
  }
}
