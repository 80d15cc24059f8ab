package io.schemadrift.jdbc.mysql;

import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.diff.Impact;
import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.jdbc.fixtures.DdlStream;
import io.schemadrift.jdbc.fixtures.MySqlServer;
import io.schemadrift.jdbc.fixtures.NeedsServer;
import io.schemadrift.jdbc.fixtures.TestDatabase;
import io.schemadrift.model.Scope;
import io.schemadrift.monitor.FeedEntry;
import io.schemadrift.monitor.Monitor;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Replays the statements of an online migration, with a scan after each step. */
@NeedsServer(MySqlServer.MYSQL_URL)
class ShadowTablesTest {
  private static final Scope READY = Scope.all().excludeShadowTables();

  private static final List<String> SHOP =
      List.of(
          "CREATE TABLE customers (id INT PRIMARY KEY)",
          "CREATE TABLE orders (id INT AUTO_INCREMENT PRIMARY KEY, customer INT, KEY (customer))");

  private static final List<String> GH_OST =
      List.of(
          "CREATE TABLE _orders_ghc (id BIGINT PRIMARY KEY, hint VARCHAR(64), value TEXT)",
          "CREATE TABLE _orders_gho LIKE orders",
          "ALTER TABLE _orders_gho ADD note VARCHAR(20)",
          "CREATE TABLE _orders_ghk (id BIGINT PRIMARY KEY)",
          "CREATE TABLE _orders_20300101120000_del (id INT PRIMARY KEY)",
          "DROP TABLE _orders_20300101120000_del",
          "RENAME TABLE orders TO _orders_20300101120000_del, _orders_gho TO orders",
          "DROP TABLE _orders_ghc, _orders_ghk",
          "DROP TABLE _orders_20300101120000_del");

  private static final List<String> KEYS =
      List.of(
          "ALTER TABLE orders ADD CONSTRAINT buyer FOREIGN KEY (customer) REFERENCES customers (id)",
          "CREATE TABLE items (o INT, CONSTRAINT part FOREIGN KEY (o) REFERENCES orders (id))");

  private static final String SWAP = "RENAME TABLE orders TO _orders_old, _orders_new TO orders";

  private static final List<String> PERCONA =
      List.of(
          """
          CREATE TABLE _orders_new (id INT AUTO_INCREMENT PRIMARY KEY, customer INT, KEY (customer),
            CONSTRAINT _buyer FOREIGN KEY (customer) REFERENCES customers (id))""",
          "ALTER TABLE _orders_new ADD note VARCHAR(20)",
          "CREATE TRIGGER pt_osc_shop_orders_del AFTER DELETE ON orders FOR EACH ROW DELETE IGNORE FROM _orders_new WHERE id <=> OLD.id",
          "CREATE TRIGGER pt_osc_shop_orders_upd AFTER UPDATE ON orders FOR EACH ROW REPLACE INTO _orders_new (id) VALUES (NEW.id)",
          "CREATE TRIGGER pt_osc_shop_orders_ins AFTER INSERT ON orders FOR EACH ROW REPLACE INTO _orders_new (id) VALUES (NEW.id)",
          SWAP
              + ";"
              + "ALTER TABLE items DROP FOREIGN KEY part, ADD CONSTRAINT _part FOREIGN KEY (o) REFERENCES orders (id)",
          "DROP TABLE _orders_old");

  private static List<FeedEntry> recorded(Scope scope, List<String> more, List<String> migration)
      throws SQLException {
    try (TestDatabase database = MySqlServer.MYSQL.newDatabase().run(SHOP).run(more);
        Monitor monitor =
            Monitor.builder("m", JdbcSource.of(database.connection())).scope(scope).build()) {
      List<FeedEntry> entries = new ArrayList<>(monitor.refresh().entries());
      for (String step : migration) {
        database.run(step.split(";", -1));
        entries.addAll(monitor.refresh().entries());
      }
      return entries;
    }
  }

  @Test
  void ghOstGivesOnlyItsChange() throws SQLException {
    assertThat(recorded(Scope.all(), List.of(), GH_OST))
        .anyMatch(entry -> entry.impact() == Impact.BREAKING);
    assertThat(recorded(READY, List.of(), GH_OST))
        .map(DdlStream::fact)
        .containsExactly("column_added note");
  }

  @Test
  void soDoesPerconasToolWithItsTriggersAndRenamedKeys() throws SQLException {
    assertThat(recorded(READY, KEYS, PERCONA))
        .map(FeedEntry::toString)
        .singleElement()
        .asString()
        .contains("column note added");
  }

  /** Until the tool has rebuilt it, such a key refuses the rows of new orders. */
  @Test
  void aForeignKeyThatStillRefersToTheOldTableIsARealChange() throws SQLException {
    assertThat(recorded(READY, KEYS, List.of(PERCONA.get(0), SWAP)))
        .map(FeedEntry::toString)
        .anyMatch(entry -> entry.endsWith("_orders_old (id) added"));
  }

  @Test
  void ordinaryTablesAndTriggersStayAndSoDoesTheDefaultExclude() throws SQLException {
    List<String> ddl =
        List.of(
            "CREATE TABLE orders_old (id INT)",
            "CREATE TABLE load_tmp (id INT)",
            "CREATE TRIGGER audit_del AFTER DELETE ON orders FOR EACH ROW SET @n = 1");
    assertThat(recorded(READY, List.of(), ddl))
        .map(entry -> entry.changeType().id())
        .containsExactly("table_created", "object_created");
  }
}
