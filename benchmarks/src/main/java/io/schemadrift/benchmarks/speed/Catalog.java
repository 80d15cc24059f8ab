package io.schemadrift.benchmarks.speed;

import io.schemadrift.model.TableName;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.stream.Stream;

/** A database of generated tables, dropped on closing unless it is to be kept. */
public final class Catalog implements AutoCloseable {
  static final int COLUMNS = 20;
  static final int INDEXES = 2;

  /** As in real schemas, some column names recur in every table and others in none. */
  private static final String TABLE =
      """
      CREATE TABLE t_{n} (
        id bigint NOT NULL,
        parent_id bigint,
        code varchar(40) NOT NULL,
        title varchar(200) NOT NULL,
        status varchar(20) DEFAULT 'new' NOT NULL,
        quantity integer DEFAULT 0 NOT NULL,
        price numeric(12,2),
        active boolean DEFAULT true,
        created_on date NOT NULL,
        updated_at timestamp NULL,
        label_{n} varchar(100),
        note_{n} varchar(1000),
        country_{n} char(2),
        rank_{n} smallint,
        count_{n} integer,
        total_{n} bigint,
        rate_{n} numeric(9,4),
        weight_{n} double precision,
        due_{n} date,
        flag_{n} boolean,
        CONSTRAINT pk_{n} PRIMARY KEY (id),
        CONSTRAINT uq_{n} UNIQUE (code),
        CONSTRAINT fk_{n} FOREIGN KEY (parent_id) REFERENCES t_{parent} (id))
      """;

  private static final int TABLES_PER_PARENT = 10;

  final Engine engine;
  final int tables;
  final String database;
  private final boolean keep;
  private final Connection owner;

  private Catalog(Engine engine, int tables, String database, boolean keep) throws SQLException {
    this.engine = engine;
    this.tables = tables;
    this.database = database;
    this.keep = keep;
    owner = connect();
  }

  static Catalog build(Engine engine, int tables, boolean keep) throws SQLException {
    boolean kept = keep && engine.isServer();
    String suffix = kept ? "kept" : UUID.randomUUID().toString().substring(0, 8);
    String database = "benchmark" + tables + suffix;
    if (kept && exists(engine, database)) {
      return new Catalog(engine, tables, database, true);
    }
    if (engine.isServer()) {
      runOnServer(engine, "CREATE DATABASE " + database);
    }
    Catalog catalog = new Catalog(engine, tables, database, kept);
    catalog.createTables();
    return catalog;
  }

  private static boolean exists(Engine engine, String database) throws SQLException {
    try (Connection server = DriverManager.getConnection(engine.serverUrl());
        ResultSet databases = server.getMetaData().getCatalogs()) {
      while (databases.next()) {
        if (databases.getString(1).equals(database)) {
          return true;
        }
      }
      return false;
    }
  }

  private void createTables() throws SQLException {
    // Each commit to a file waits for the disk.
    owner.setAutoCommit(engine != Engine.SQLITE && engine != Engine.DUCKDB);
    for (int i = 0; i < tables; i++) {
      for (String sql : ddl(i)) {
        run(sql);
      }
    }
    owner.setAutoCommit(true);
    if (engine == Engine.POSTGRESQL) {
      // Autovacuum would do this soon, in the middle of someone's turn.
      run("VACUUM ANALYZE");
    }
  }

  /** What creates the table of this number, once those before it exist. */
  public static List<String> ddl(int table) {
    return Stream.of(
            TABLE.replace("{parent}", number(table - table % TABLES_PER_PARENT)),
            "CREATE INDEX ix_{n}_a ON t_{n} (title)",
            "CREATE INDEX ix_{n}_b ON t_{n} (status, created_on)")
        .map(sql -> sql.replace("{n}", number(table)))
        .toList();
  }

  private static String number(int table) {
    return String.format(Locale.ROOT, "%05d", table);
  }

  TableName table(int index) {
    return TableName.of(schema(), (engine == Engine.H2 ? "T_" : "t_") + number(index));
  }

  String schema() {
    return engine.schema(database);
  }

  String version() throws SQLException {
    return owner.getMetaData().getDatabaseProductVersion()
        + ", driver "
        + owner.getMetaData().getDriverVersion();
  }

  Connection connect() throws SQLException {
    return DriverManager.getConnection(engine.url(database));
  }

  void run(String sql) throws SQLException {
    try (Statement statement = owner.createStatement()) {
      statement.execute(sql);
    }
  }

  private static void runOnServer(Engine engine, String sql) throws SQLException {
    try (Connection server = DriverManager.getConnection(engine.serverUrl());
        Statement statement = server.createStatement()) {
      statement.execute(sql);
    }
  }

  @Override
  public void close() throws SQLException, IOException {
    owner.close();
    Files.deleteIfExists(Engine.file(database));
    if (engine.isServer() && !keep) {
      runOnServer(engine, "DROP DATABASE " + database);
    }
  }
}
