package io.schemadrift.jdbc.generic;

import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.jdbc.fixtures.EmbeddedDatabases;
import io.schemadrift.jdbc.fixtures.TestDatabase;
import io.schemadrift.model.DataType;
import io.schemadrift.model.sql.Quotes;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

class DerbyTest extends GenericEngineContract {
  /** Derby takes over a second to make and drop a database, so tests hand theirs on, emptied. */
  private static final Deque<TestDatabase> IDLE = new ArrayDeque<>();

  @AfterAll
  static void dropDatabases() throws SQLException {
    while (!IDLE.isEmpty()) {
      IDLE.pop().close();
    }
  }

  @Override
  protected String engine() {
    return "apache derby";
  }

  @Override
  protected TestDatabase newDatabase() throws SQLException {
    TestDatabase kept = IDLE.isEmpty() ? EmbeddedDatabases.derby() : IDLE.pop();
    return new TestDatabase(kept.url(), () -> IDLE.push(emptied(kept)));
  }

  private static TestDatabase emptied(TestDatabase database) throws SQLException {
    List<String> drops = new ArrayList<>();
    try (ResultSet tables = database.connection().getMetaData().getTables(null, "APP", "%", null)) {
      while (tables.next()) {
        drops.add(
            "DROP "
                + tables.getString("TABLE_TYPE")
                + " "
                + Quotes.name(tables.getString("TABLE_NAME")));
      }
    }
    // What a view or a foreign key still needs goes in a later round.
    while (!drops.isEmpty()) {
      assertThat(drops.removeIf(drop -> succeeds(database, drop))).as("%s", drops).isTrue();
    }
    return database;
  }

  private static boolean succeeds(TestDatabase database, String sql) {
    try {
      database.run(sql);
      return true;
    } catch (SQLException refused) {
      return false;
    }
  }

  @Override
  String translate(String sql) {
    return sql.replaceFirst("ALTER TABLE (\\w+) RENAME COLUMN ", "RENAME COLUMN $1.")
        .replaceFirst("ALTER TABLE (\\w+) RENAME TO", "RENAME TABLE $1 TO");
  }

  @Test
  void bitDataIsBinary() throws Exception {
    try (TestDatabase database = newDatabase().run("CREATE TABLE t (b VARCHAR(9) FOR BIT DATA)")) {
      DataType type = database.snapshot().table("t").column("b").type();

      assertThat(type.kind()).isEqualTo(DataType.Kind.BINARY);
      assertThat(type.length()).hasValue(9);
    }
  }
}
