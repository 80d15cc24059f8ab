package io.schemadrift.benchmarks.startup;

import io.schemadrift.benchmarks.measure.Figures;
import java.io.File;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** Times {@code diff} of two small SQLite files, with each tool jar among the arguments. */
public final class StartUp {
  private static final int ROUNDS = 20;
  private static final int DRIFT = 1;

  private StartUp() {}

  public static void main(String[] jars) throws Exception {
    if (jars.length == 0) {
      throw new IllegalArgumentException("Usage: SCHEMADRIFT_JAR [OTHER_JAR]...");
    }
    String before = database("phone TEXT, name TEXT NOT NULL");
    String after = database("name TEXT NOT NULL");
    String url = "jdbc:sqlite:" + before;
    String driver = placeOf(DriverManager.getDriver(url).getClass());
    List<Run> runs = new ArrayList<>();
    runs.add(opening("opening one, with only the driver's jar", driver, url));
    runs.add(opening("opening one, with the tool's jar", jars[0], url));
    for (String jar : jars) {
      runs.add(new Run("diff, with " + jar, DRIFT, "-jar", jar, "diff", before, after));
    }
    for (int round = 0; round < ROUNDS; round++) {
      for (Run run : runs) {
        run.once();
      }
    }
    Figures.heading("Start-up", "A new JVM", "Time", "Against the first", "Against the second");
    for (Run run : runs) {
      Figures.row(
          run.title,
          Figures.millis(run.best),
          Figures.times(run.best, runs.get(0).best),
          Figures.times(run.best, runs.get(1).best));
    }
  }

  private static Run opening(String title, String jar, String url) throws Exception {
    String path = placeOf(OpenOnly.class) + File.pathSeparator + jar;
    return new Run(title, 0, "-cp", path, OpenOnly.class.getName(), url);
  }

  private static String placeOf(Class<?> type) throws Exception {
    return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI()).toString();
  }

  private static String database(String columns) throws Exception {
    Path file = Files.createTempFile("start-up", ".db");
    file.toFile().deleteOnExit();
    execute(
        file,
        "CREATE TABLE customers (id INTEGER PRIMARY KEY, " + columns + ")",
        "CREATE TABLE orders (customer INTEGER REFERENCES customers, total REAL CHECK (total > 0))",
        "CREATE INDEX by_customer ON orders (customer)");
    return file.toString();
  }

  private static void execute(Path file, String... statements) throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file);
        Statement statement = connection.createStatement()) {
      for (String sql : statements) {
        statement.execute(sql);
      }
    }
  }

  private static final class Run {
    final String title;
    private final int exitCode;
    private final List<String> command = new ArrayList<>();
    long best = Long.MAX_VALUE;

    Run(String title, int exitCode, String... arguments) {
      this.title = title;
      this.exitCode = exitCode;
      command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
      command.addAll(List.of(arguments));
    }

    void once() throws Exception {
      ProcessBuilder process =
          new ProcessBuilder(command)
              .redirectOutput(Redirect.DISCARD)
              .redirectError(Redirect.INHERIT);
      long start = System.nanoTime();
      int exit = process.start().waitFor();
      best = Math.min(best, System.nanoTime() - start);
      if (exit != exitCode) {
        throw new IllegalStateException(title + " exited with " + exit);
      }
    }
  }
}
