package io.schemadrift.tool.connect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.schemadrift.tool.InProcessTool;
import io.schemadrift.tool.Main;
import io.schemadrift.tool.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Optional;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScriptsTest extends InProcessTool {
  private static final String ORDERS = "CREATE TABLE orders (id int PRIMARY KEY, note varchar(20))";

  @BeforeEach
  void writeMigrations() throws IOException {
    Files.createDirectory(folder.resolve("migrations"));
    write("migrations/V1__orders.sql", ORDERS);
  }

  private static String server(String engine) {
    String url = System.getenv().getOrDefault("SCHEMADRIFT_" + engine + "_URL", "");
    assumeTrue(!url.isBlank() || Boolean.parseBoolean(System.getenv("CI")), "no server is set");
    return url;
  }

  @Test
  void scriptsRunInTheEngineOfTheOtherSide() throws IOException {
    Sql.run("jdbc:sqlite:" + path("shop.db"), ORDERS);
    run("snapshot", path("shop.db"), "-o", path("shop.json")).exits(0);
    String lowerCase = h2("shop", ORDERS);

    for (String other : new String[] {path("shop.db"), path("shop.json"), lowerCase}) {
      assertThat(run("check", other, "--expect", path("migrations")).exits(0).err()).isEmpty();
      run("fits", path("migrations"), other).exits(0);
    }
    write("migrations/V2__note.sql", "ALTER TABLE orders DROP COLUMN note");
    assertThat(run("diff", lowerCase, path("migrations")).exits(1).out())
        .contains("public.orders", "column note removed");
  }

  @Test
  void aServerIsUsedOnlyIfItIsNamed() {
    variables.put("SERVER", server("POSTGRESQL").replaceFirst("^jdbc:postgresql", "postgres"));
    String[] snapshot = {
      "snapshot", path("migrations"), "--scratch", "SERVER", "-o", path("pg.json")
    };
    run(snapshot).exits(0);

    assertThat(
            run("diff", path("pg.json"), path("migrations"), "--scratch", "SERVER").exits(0).err())
        .isEmpty();
    assertThat(run("diff", path("pg.json"), path("migrations")).err())
        .contains("ran on h2, but the other side is postgresql", "--scratch URL");
  }

  @Test
  void errorsSayWhereAndWhatToAdd() throws IOException {
    String script = write("schema.sql", "\nCREATE TABLE ${name} (a STRUCT(b int))");

    assertThat(run("snapshot", script).exits(2).err())
        .contains("schema.sql:2", "--placeholder name=");
    assertThat(run("snapshot", script, "--placeholder", "name=t").exits(2).err())
        .contains("schema.sql:2", "STRUCT", "--scratch");
    assertThat(run("snapshot", script, "--scratch", "postgres").exits(2).err())
        .contains("h2, sqlite or duckdb, a server's URL");
    run("snapshot", script, "--placeholder", "name=t", "--scratch", "DuckDB").exits(0);
  }

  @Test
  void whatIsSkippedIsToldOnEitherSide() throws IOException {
    String script = write("schema.sql", ORDERS + "; SHUTDOWN");

    assertThat(run("diff", script, path("migrations")).exits(0).err()).contains("1 SHUTDOWN");
    assertThat(run("diff", path("migrations"), script).exits(0).out()).contains("1 SHUTDOWN");
  }

  @Test
  void aMisnamedMigrationIsToldOnEitherSide() throws IOException {
    String script = write("schema.sql", ORDERS);
    write("migrations/V2_note.sql", "ALTER TABLE orders DROP COLUMN note");
    String warning = "V2_note.sql was not run";

    assertThat(run("diff", path("migrations"), script).exits(0).err()).contains(warning);
    assertThat(run("diff", script, path("migrations")).exits(0).out()).contains(warning);
  }

  @Test
  void aFolderOfDataStaysOne() throws IOException {
    Files.createDirectory(folder.resolve("export"));
    write("export/rows.csv", "city,people\nOslo,700000\n");
    write("export/load.sql", ORDERS);

    assertThat(run("snapshot", path("export")).exits(0).out()).contains("people");
  }

  @Test
  void aMonitorWatchesScripts() throws IOException {
    String monitor =
        write(
            "shop.yaml",
            """
            connection: ./migrations
            scratch: sqlite
            placeholders: {column: total}
            schemata: {enabled: true}
            objects: {"main.*": {metadata: true}}
            """);
    run("schema", "refresh", "-c", monitor).exits(0);
    write("migrations/V2__more.sql", "ALTER TABLE orders ADD ${column} int");

    assertThat(run("schema", "refresh", "-c", monitor).exits(1).out())
        .contains("1 change", "total added");
  }

  @Tag("slow")
  @Timeout(90)
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          POSTGRESQL | pg_sleep | SELECT datname FROM pg_stat_activity WHERE query LIKE ? | SELECT datname FROM pg_database WHERE datname = ?
          MARIADB | sleep | SELECT db FROM information_schema.processlist WHERE info LIKE ? | SELECT schema_name FROM information_schema.schemata WHERE schema_name = ?
          """)
  void aSignalDropsTheDatabase(String engine, String sleep, String running, String exists)
      throws Exception {
    String url = server(engine);
    String waits = "SELECT '" + UUID.randomUUID() + "', " + sleep + "(600) FROM orders";
    write("migrations/V2__waits.sql", "INSERT INTO orders VALUES (1, '');" + waits);
    ProcessBuilder builder =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-Xmx256m",
            "-cp",
            System.getProperty("java.class.path"),
            Main.class.getName(),
            "snapshot",
            path("migrations"),
            "--scratch",
            "SERVER");
    builder.environment().put("SERVER", url);
    Process tool =
        builder.redirectErrorStream(true).redirectOutput(folder.resolve("log").toFile()).start();
    try (Connection admin = DriverManager.getConnection(url)) {
      Optional<String> scratch = Optional.empty();
      while (scratch.isEmpty()) {
        assertThat(tool.isAlive()).as(Files.readString(folder.resolve("log"))).isTrue();
        Thread.sleep(50);
        scratch = first(admin, running, waits + "%");
      }
      assertThat(first(admin, exists, scratch.get())).isPresent();

      tool.destroy();
      tool.waitFor();

      assertThat(first(admin, exists, scratch.get())).isEmpty();
    } finally {
      tool.destroy();
    }
  }

  private static Optional<String> first(Connection connection, String query, String value)
      throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(query)) {
      statement.setString(1, value);
      try (ResultSet rows = statement.executeQuery()) {
        return rows.next() ? Optional.of(rows.getString(1)) : Optional.empty();
      }
    }
  }
}
