package io.schemadrift.sql.text;

import io.schemadrift.sql.text.Dialect.Engine;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The programs whose output is known by its first lines, also when its comments are left out. */
public enum Dump {
  POSTGRESQL(
      "pg_dump",
      Engine.POSTGRESQL,
      "-- PostgreSQL database (cluster )?dump|SELECT pg_catalog\\.set_config\\('search_path', '',"),
  MYSQL("mysqldump", Engine.MYSQL, "-- (MySQL|MariaDB|phpMyAdmin SQL) [Dd]ump|/\\*!40\\d{3} SET "),
  SQLITE("sqlite3", Engine.SQLITE, "PRAGMA foreign_keys=OFF;");

  static final int HEAD_LENGTH = 2048;

  private final String program;
  private final Engine engine;
  private final Pattern sign;

  Dump(String program, Engine engine, String sign) {
    this.program = program;
    this.engine = engine;
    this.sign = Pattern.compile("(?m)^\\uFEFF?(?:" + sign + ")");
  }

  public static Optional<Dump> of(String text) {
    String head = text.substring(0, Math.min(text.length(), HEAD_LENGTH));
    return Stream.of(values()).filter(dump -> dump.sign.matcher(head).find()).findFirst();
  }

  public String program() {
    return program;
  }

  public Engine engine() {
    return engine;
  }
}
