package io.schemadrift.jdbc.sqlite;

import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.model.Table;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KeywordsTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "a INT, last INT REFERENCES t(a) ON DELETE CASCADE ON UPDATE RESTRICT)",
        "a INT, b\"INT\"As(a))",
        "a INTEGER, PRIMARY KEY(a/**/AUTOINCREMENT))",
        "a INT,CHECK(a>\"b\"))",
        "a TEXT COLLATE'nocase')",
        "a INT UNIQUE ON\tCONFLICT\nIGNORE)",
        "a INT REFERENCES t(a)DEFERRABLE INITIALLY DEFERRED)",
        "a INT)STRICT",
        "a INT PRIMARY KEY)WITHOUT ROWID",
        "a INT); CREATE INDEX i ON t(/*?*/a)WHERE\"a\">\"b\"",
        "a INT); CREATE INDEX i ON t(/*?*/\"a\"||\"b\")"
      })
  void skippingTheParserLosesNothing(String rest) throws SQLException {
    String ddl = "CREATE TABLE t (/*?*/" + rest;

    assertThat(tablesAfter(ddl)).isEqualTo(tablesAfter(ddl.replace("?", "check where")));
  }

  private static List<Table> tablesAfter(String ddl) throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:sqlite::memory:");
        Statement statement = connection.createStatement()) {
      statement.executeUpdate(ddl);
      return JdbcSource.of(connection).snapshot().tables();
    }
  }
}
