package io.schemadrift.tool.connect;

import io.schemadrift.source.SnapshotException;
import io.schemadrift.tool.text.ToolException;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.stream.Stream;

/** Loads JDBC drivers that the jar does not hold. */
public final class Drivers {
  /** The Maven coordinates of the driver for each kind of JDBC URL. */
  private static final Map<String, String> NOT_BUNDLED =
      Map.of(
          "trino", "io.trino:trino-jdbc",
          "snowflake", "net.snowflake:snowflake-jdbc",
          "sqlserver", "com.microsoft.sqlserver:mssql-jdbc",
          "oracle", "com.oracle.database.jdbc:ojdbc11",
          "databricks", "com.databricks:databricks-jdbc",
          "redshift", "com.amazon.redshift:redshift-jdbc42");

  private Drivers() {}

  /** Registers the drivers in these jars and folders of jars. */
  public static void load(List<Path> places) {
    if (places.isEmpty()) {
      return;
    }
    try {
      List<URL> jars = new ArrayList<>();
      for (Path place : places) {
        for (Path jar : jarsAt(place)) {
          jars.add(jar.toUri().toURL());
        }
      }
      // Without the tool's own classes, so that another version of a bundled driver loads too.
      ClassLoader loader =
          new URLClassLoader(jars.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
      List<Driver> found =
          ServiceLoader.load(Driver.class, loader).stream()
              .map(ServiceLoader.Provider::get)
              .toList();
      if (found.isEmpty()) {
        throw new ToolException("There is no JDBC driver in " + places);
      }
      registerFirst(found);
    } catch (IOException | SQLException | ServiceConfigurationError | LinkageError e) {
      throw new ToolException("Cannot load the drivers in " + places + ": " + e, e);
    }
  }

  private static List<Path> jarsAt(Path place) throws IOException {
    if (Files.isRegularFile(place)) {
      return List.of(place);
    }
    if (!Files.isDirectory(place)) {
      throw new ToolException("The driver path " + place + " does not exist");
    }
    try (Stream<Path> files = Files.list(place)) {
      return files.filter(file -> file.toString().endsWith(".jar")).sorted().toList();
    }
  }

  private static void registerFirst(List<Driver> drivers) throws SQLException {
    List<Driver> bundled = DriverManager.drivers().toList();
    for (Driver driver : drivers) {
      DriverManager.registerDriver(visiting(driver));
    }
    for (Driver driver : bundled) {
      DriverManager.deregisterDriver(driver);
      DriverManager.registerDriver(driver);
    }
  }

  static void require(Database database) {
    if (!accept(database.url())) {
      throw new SnapshotException(noneAccepts(database.engine()));
    }
  }

  static boolean accept(String url) {
    return isRegistered(url) || (url.startsWith("jdbc:duckdb:") && registerDuckDb());
  }

  /** It would slow the start of every other command, so the jar does not list it as a service. */
  private static boolean registerDuckDb() {
    try {
      Class.forName("org.duckdb.DuckDBDriver");
      return true;
    } catch (ClassNotFoundException e) {
      return false;
    }
  }

  private static boolean isRegistered(String url) {
    try {
      return DriverManager.getDriver(url) != null;
    } catch (SQLException noDriver) {
      return false;
    }
  }

  /** What to tell the user when no driver accepts a URL of this engine. */
  static String noneAccepts(String engine) {
    String artifact = NOT_BUNDLED.get(engine);
    return "No driver accepts this jdbc:"
        + engine
        + " URL. "
        + (artifact == null
            ? "Check its form. For other engines than H2, PostgreSQL, MariaDB, MySQL, SQLite and DuckDB, give the driver's jar with --driver-path"
            : "Download the Maven artifact "
                + artifact
                + " and give its jar with --driver-path. If you did, check the URL's form");
  }

  /** {@link DriverManager} hands out only drivers whose class its caller can see. */
  private static Driver visiting(Driver driver) {
    InvocationHandler forward =
        (proxy, method, arguments) -> {
          try {
            return method.invoke(driver, arguments);
          } catch (InvocationTargetException e) {
            throw e.getTargetException();
          }
        };
    return (Driver)
        Proxy.newProxyInstance(
            Drivers.class.getClassLoader(), new Class<?>[] {Driver.class}, forward);
  }
}
