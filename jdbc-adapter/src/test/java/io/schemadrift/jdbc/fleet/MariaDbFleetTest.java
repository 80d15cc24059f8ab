package io.schemadrift.jdbc.fleet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.schemadrift.fleet.Fleet;
import io.schemadrift.jdbc.fixtures.MySqlServer;
import io.schemadrift.jdbc.fixtures.NeedsServer;
import io.schemadrift.jdbc.fixtures.TestDatabase;
import io.schemadrift.model.Snapshot;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

@NeedsServer(MySqlServer.MARIADB_URL)
class MariaDbFleetTest {
  MySqlServer server() {
    return MySqlServer.MARIADB;
  }

  private Snapshot tenant(String... more) throws SQLException {
    try (TestDatabase database = server().newDatabase()) {
      String own = database.value("SELECT DATABASE()");
      return database
          .run(server().showcase())
          .run("CREATE PROCEDURE tidy() DELETE FROM %s.events".formatted(own))
          .run(
              "CREATE TRIGGER gone AFTER DELETE ON orders FOR EACH ROW DELETE FROM `%s`.events"
                  .formatted(own))
          .run(more)
          .snapshot();
    }
  }

  @Test
  void aTenantIsADatabase() throws SQLException {
    Snapshot first = tenant();
    Fleet fleet =
        Fleet.builder()
            .member("a", first)
            .member("b", tenant("ALTER TABLE orders DROP due"))
            .member("c", tenant())
            .build();

    assertThat(fleet.summary()).isEqualTo("2 are alike; b lacks orders.due");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Fleet.ofSchemas(first, "t*"))
        .withMessageContaining("the source has no schemas");
  }
}
