package io.schemadrift.jdbc.tosql;

import io.schemadrift.jdbc.fixtures.MySqlServer;
import io.schemadrift.jdbc.fixtures.NeedsServer;
import java.sql.SQLException;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

class MySqlWrittenSqlTest extends WrittenSqlContract {
  private static final String OF_BOTH =
      """
      CREATE TABLE `a ``b` (
        `select` int unsigned, `Mixed Case` varchar(20) COLLATE utf8mb4_bin, `a.b` text,
        e enum('it''s', 'a,b', 'back\\\\slash', 'ü"', 'two\\nlines') CHARACTER SET latin1,
        s set('x''y', 'z\\\\'), d varchar(9) DEFAULT 'a\\\\''b', n decimal(10, 2) zerofill,
        f tinyint(1), z datetime(3), y year, b bit(3), j json, v varbinary(4),
        PRIMARY KEY (`select`, `a.b`(10)) COMMENT 'it''s \\\\',
        CONSTRAINT `u ``1` UNIQUE (`select`, `Mixed Case`),
        CONSTRAINT `check` CHECK (`Mixed Case` <> 'it''s\\\\' AND d <> '"'));
      CREATE TABLE `table` (`where` int unsigned, `X y` varchar(20) COLLATE utf8mb4_bin,
        o int unsigned, t text,
        CONSTRAINT `f.k` FOREIGN KEY (`where`, `X y`) REFERENCES `a ``b` (`select`, `Mixed Case`)
          ON DELETE CASCADE ON UPDATE NO ACTION,
        CONSTRAINT plain FOREIGN KEY (o, `X y`) REFERENCES `a ``b` (`select`, `Mixed Case`));
      CREATE UNIQUE INDEX `index` ON `table` (`X y`(5) DESC, `where`) COMMENT 'why';
      CREATE FULLTEXT INDEX `i "2` ON `table` (t);
      """;

  @Nested
  @NeedsServer(MySqlServer.MYSQL_URL)
  class MySql {
    @Test
    void takesWhatWasReadFromIt() throws SQLException {
      assertRebuilt(
          MySqlServer.MYSQL.newDatabase(),
          OF_BOTH
              + """
              CREATE TABLE z (g point NOT NULL SRID 4326, h geometry, t text, `n n` int,
                CHECK (`n n` > 0) NOT ENFORCED, SPATIAL INDEX (g), FULLTEXT (t) WITH PARSER ngram,
                INDEX ((`n n` + 1) DESC), INDEX (`n n`) COMMENT 'unused' INVISIBLE)""");
    }
  }

  @Nested
  @NeedsServer(MySqlServer.MARIADB_URL)
  class MariaDb {
    @Test
    void takesWhatWasReadFromIt() throws SQLException {
      assertRebuilt(
          MySqlServer.MARIADB.newDatabase(),
          OF_BOTH
              + """
              CREATE TABLE z (g point REF_SYSTEM_ID=4326 NOT NULL, h geometry, u uuid, i inet6,
                `n n` int CHECK (`n n` > 0), SPATIAL INDEX (g),
                INDEX (`n n`) COMMENT 'unused' IGNORED)""");
    }
  }
}
