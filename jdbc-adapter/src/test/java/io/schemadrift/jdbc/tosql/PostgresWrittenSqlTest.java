package io.schemadrift.jdbc.tosql;

import io.schemadrift.jdbc.fixtures.NeedsServer;
import io.schemadrift.jdbc.fixtures.PostgresServer;
import java.sql.SQLException;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

@NeedsServer(PostgresServer.URL)
class PostgresWrittenSqlTest extends WrittenSqlContract {
  @Test
  void takesWhatWasReadFromIt() throws SQLException {
    assertRebuilt(
        PostgresServer.newDatabase(),
        """
        CREATE SCHEMA "my.shop";
        CREATE DOMAIN "order" AS text COLLATE "C" CHECK (VALUE <> '');
        CREATE TYPE "my.shop"."Mood ""x" AS ENUM ('it''s', 'b');
        CREATE TYPE enum AS ENUM ('a');
        CREATE TYPE struct AS ("from" int, "Q x" text COLLATE "C");
        CREATE TABLE "my.shop"."a ""b" (
          "select" int, "Mixed Case" varchar(20) COLLATE "C", "a.b" "order", "user" int, "UP" int,
          m "my.shop"."Mood ""x"[], e enum, s struct, ss struct[], l varchar(3)[] COLLATE "POSIX",
          n numeric(10, 2), z timestamp(3) with time zone[], i interval day to second(2),
          c "char", p bpchar, b bit varying(4), j jsonb, r int4range,
          CONSTRAINT "primary" PRIMARY KEY ("select", "Mixed Case") INCLUDE ("user", "UP"),
          CONSTRAINT "u ""1" UNIQUE NULLS NOT DISTINCT ("a.b") INCLUDE (n)
            DEFERRABLE INITIALLY DEFERRED,
          CONSTRAINT "check" CHECK ("Mixed Case" <> 'it''s\\') NO INHERIT,
          CONSTRAINT "No overlap" EXCLUDE USING gist (r WITH &&) WHERE ("user" > 0) DEFERRABLE);
        CREATE TABLE "my.shop"."table" ("where" int, "X y" varchar(20), j jsonb,
          CONSTRAINT "f.k" FOREIGN KEY ("where", "X y") REFERENCES "my.shop"."a ""b" MATCH FULL
            ON DELETE SET NULL ("where") ON UPDATE RESTRICT DEFERRABLE);
        CREATE INDEX "index" ON "my.shop"."table"
          ("X y" COLLATE "C" varchar_pattern_ops DESC NULLS LAST, ("where" + 1) NULLS FIRST);
        CREATE UNIQUE INDEX "i ""2" ON "my.shop"."table" (lower("X y") DESC) INCLUDE ("where")
          NULLS NOT DISTINCT WHERE "where" > 0;
        CREATE INDEX ON "my.shop"."table" USING gin (j jsonb_path_ops)""");
  }

  @Nested
  @NeedsServer(PostgresServer.CURRENT_URL)
  class Current {
    @Test
    void takesTemporalKeysAndUnenforcedRules() throws SQLException {
      assertRebuilt(
          PostgresServer.newDatabase(PostgresServer.CURRENT_URL),
          """
          CREATE TABLE a (id int4range, "When" daterange, PRIMARY KEY (id, "When" WITHOUT OVERLAPS));
          CREATE TABLE b (id int4range, "When" daterange, n int CHECK (n > 0) NOT ENFORCED,
            FOREIGN KEY (id, PERIOD "When") REFERENCES a (id, PERIOD "When"))""");
    }
  }
}
