package io.schemadrift.sql.scripts;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** The servers of the tests, with their own clients as the judges. */
enum Server {
  POSTGRESQL("psql", "pg_dump"),
  POSTGRESQL_CURRENT("psql", "pg_dump"),
  MARIADB("mariadb", "mariadb-dump"),
  MYSQL("mysql", "mysqldump");

  private final String client;
  private final String dumper;

  Server(String client, String dumper) {
    this.client = client;
    this.dumper = dumper;
  }

  boolean isPostgres() {
    return client.equals("psql");
  }

  /** MariaDB's driver reads MySQL too. */
  String url() {
    return variable("URL").replace("jdbc:mysql:", "jdbc:mariadb:");
  }

  private String variable(String suffix) {
    String name = "SCHEMADRIFT_" + name() + "_" + suffix;
    String value = System.getenv().getOrDefault(name, "");
    // CI may not skip an engine.
    assumeTrue(!value.isBlank() || Boolean.parseBoolean(System.getenv("CI")), name + " is not set");
    return value;
  }

  List<String> databases() throws SQLException {
    return query(url(), isPostgres() ? "SELECT datname FROM pg_database" : "SHOW DATABASES");
  }

  static List<String> query(String url, String sql) throws SQLException {
    List<String> values = new ArrayList<>();
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      if (statement.execute(sql)) {
        try (ResultSet rows = statement.getResultSet()) {
          while (rows.next()) {
            values.add(rows.getString(1));
          }
        }
      }
    }
    return values;
  }

  Live create() throws SQLException {
    String name = "schemadrift_" + UUID.randomUUID().toString().replace("-", "");
    query(url(), "CREATE DATABASE " + name);
    return new Live(this, name);
  }

  /** A database that the server's own programs fill and dump. Closing it drops it. */
  record Live(Server server, String name) implements AutoCloseable {
    String url() {
      return server.url().replaceFirst("(//[^/]*/)[^?]*", "$1" + name);
    }

    void load(Path script) throws IOException, InterruptedException {
      List<String> options =
          server.isPostgres()
              ? List.of("-qX", "-vON_ERROR_STOP=1")
              : List.of("--default-character-set=utf8mb4");
      await(
          program(server.client, options)
              .redirectInput(script.toFile())
              .redirectOutput(ProcessBuilder.Redirect.DISCARD));
    }

    Path dump(Path file, String options) throws IOException, InterruptedException {
      await(program(server.dumper, List.of(options.split(" ", -1))).redirectOutput(file.toFile()));
      return file;
    }

    private ProcessBuilder program(String program, List<String> options) {
      URI address = URI.create(url().substring("jdbc:".length()));
      Path path = Path.of(server.variable("BIN"), program);
      assumeTrue(Files.exists(path), path + " is not installed");
      List<String> command = new ArrayList<>(List.of(path.toString()));
      if (!server.isPostgres()) {
        command.add("--no-defaults");
      }
      command.addAll(
          List.of(
              "--host=" + address.getHost(),
              "--port=" + address.getPort(),
              (server.isPostgres() ? "--username=" : "--user=") + setting(address, "user")));
      command.addAll(options);
      command.add(name);
      ProcessBuilder builder = new ProcessBuilder(command);
      builder
          .environment()
          .put(server.isPostgres() ? "PGPASSWORD" : "MYSQL_PWD", setting(address, "password"));
      return builder;
    }

    private static String setting(URI address, String name) {
      return address.getQuery().replaceFirst(".*\\b" + name + "=([^&]*).*", "$1");
    }

    private static void await(ProcessBuilder builder) throws IOException, InterruptedException {
      Process process = builder.start();
      String errors = new String(process.getErrorStream().readAllBytes(), UTF_8);
      assertThat(process.waitFor()).as(errors).isZero();
    }

    @Override
    public void close() throws SQLException {
      query(server.url(), "DROP DATABASE " + name + (server.isPostgres() ? " WITH (FORCE)" : ""));
    }
  }
}
