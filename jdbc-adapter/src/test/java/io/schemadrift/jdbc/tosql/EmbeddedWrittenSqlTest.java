package io.schemadrift.jdbc.tosql;

import io.schemadrift.jdbc.fixtures.EmbeddedDatabases;
import io.schemadrift.jdbc.fixtures.TestDatabase;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

class EmbeddedWrittenSqlTest extends WrittenSqlContract {
  @Test
  void h2TakesWhatWasReadFromIt() throws SQLException {
    assertRebuilt(
        new TestDatabase("jdbc:h2:mem:"),
        """
        CREATE SCHEMA "my.shop";
        CREATE DOMAIN "order" AS INT CHECK (VALUE > 0);
        CREATE DOMAIN "SELECT" AS VARCHAR(5);
        CREATE DOMAIN "my.shop"."Mood ""x" AS ENUM('a', 'b');
        CREATE TABLE "my.shop"."a ""b" (
          "select" INT, "Mixed Case" VARCHAR(20), "a.b" "order", "ü" "SELECT",
          m "my.shop"."Mood ""x", e ENUM('it''s', 'a,b', 'back\\slash', 'ü"'),
          r ROW("from" INT, "Q""x" ROW("ü" ENUM('x''y') ARRAY[3])), l INT ARRAY ARRAY[2],
          n NUMERIC(10, 2), d DECFLOAT(7), f FLOAT(10), t TIME, z TIMESTAMP(3) WITH TIME ZONE,
          i INTERVAL DAY(3) TO SECOND(2), g GEOMETRY(POINT, 4326), c VARCHAR_IGNORECASE(4),
          b BINARY(3), j JSON, u UUID, o CLOB,
          CONSTRAINT "primary" PRIMARY KEY ("select", "Mixed Case"),
          CONSTRAINT "u ""1" UNIQUE NULLS NOT DISTINCT ("a.b"),
          CONSTRAINT "check" CHECK ("Mixed Case" <> 'it''s\\' AND "ü" <> 'ü'));
        CREATE TABLE "my.shop"."table" ("where" INT, "X y" VARCHAR(20), z INT,
          CONSTRAINT "f.k" FOREIGN KEY ("where", "X y") REFERENCES "my.shop"."a ""b"
            ON DELETE CASCADE ON UPDATE SET NULL);
        CREATE INDEX "index" ON "my.shop"."table" ("X y" DESC NULLS FIRST, "where" NULLS LAST);
        CREATE UNIQUE NULLS ALL DISTINCT INDEX "i ""2" ON "my.shop"."table" (z, "X y")
          INCLUDE ("where");
        CREATE HASH INDEX h ON "my.shop"."table" (z);
        CREATE SPATIAL INDEX s ON "my.shop"."a ""b" (g)""");
  }

  @Test
  void sqliteTakesWhatWasReadFromIt() throws SQLException {
    assertRebuilt(
        EmbeddedDatabases.sqlite(),
        """
        CREATE TABLE "a ""b" (
          "select" INT, "Mixed Case" VARCHAR(20) COLLATE NOCASE, "a.b" TEXT, untyped,
          bare COLLATE RTRIM, odd "it's; odd)", k "not null", w UNSIGNED BIG INT, n DECIMAL(10, 2),
          s "set", [x y] DOUBLE PRECISION CHECK ([x y] > 0 -- positive
          ),
          PRIMARY KEY ("select", "a.b" COLLATE NOCASE) ON CONFLICT REPLACE,
          UNIQUE ("Mixed Case") ON CONFLICT IGNORE, UNIQUE (n DESC, w COLLATE NOCASE),
          CONSTRAINT "check" CHECK (`Mixed Case` <> 'it''s\\'));
        CREATE TABLE "table" (id INTEGER PRIMARY KEY, "where" INT, "X y" TEXT,
          FOREIGN KEY ("where", "X y") REFERENCES "a ""b"
            ON DELETE CASCADE ON UPDATE SET NULL DEFERRABLE INITIALLY DEFERRED);
        CREATE INDEX "index" ON "table" ("X y" COLLATE NOCASE DESC, "where" + 1 DESC);
        CREATE UNIQUE INDEX "i ""2" ON "table" (lower("X y") COLLATE RTRIM) WHERE "where" > 0""");
  }

  @Test
  void duckDbTakesWhatWasReadFromIt() throws SQLException {
    assertRebuilt(
        EmbeddedDatabases.duckDb(),
        """
        CREATE SCHEMA "my shop";
        CREATE TYPE "Mood" AS ENUM ('a', 'b');
        CREATE TABLE "my shop"."a ""b" (
          "select" INT, "Mixed Case" VARCHAR, "a.b" VARCHAR COLLATE NOCASE.NOACCENT, m "Mood",
          e ENUM('it''s', 'a,b', 'back\\slash', 'ü"'),
          r STRUCT("from" INT, "Q""x" STRUCT("a.b" ENUM('x''y')[3])[]), l INT[2][],
          p MAP(VARCHAR, STRUCT("order" DECIMAL(10, 2))), o UNION("table" INT, "B c" VARCHAR),
          h UHUGEINT, z TIMESTAMPTZ, ns TIMESTAMP_NS, j JSON, b BIT, i INTERVAL,
          PRIMARY KEY ("select", "Mixed Case"), UNIQUE (h),
          CHECK ("Mixed Case" <> 'it''s\\'));
        CREATE TABLE "my shop"."table" ("where" INT, "X y" VARCHAR,
          FOREIGN KEY ("where", "X y") REFERENCES "my shop"."a ""b" ("select", "Mixed Case"));
        CREATE INDEX "index" ON "my shop"."table" ("X y", ("where" + 1));
        CREATE UNIQUE INDEX "i ""2" ON "my shop"."table" (lower("X y"))""");
  }
}
