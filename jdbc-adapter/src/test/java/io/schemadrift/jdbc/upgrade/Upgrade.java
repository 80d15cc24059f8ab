package io.schemadrift.jdbc.upgrade;

import static io.schemadrift.expect.SchemaAssertions.assertThatSchema;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.schemadrift.diff.Differ;
import io.schemadrift.expect.ContractJson;
import io.schemadrift.jdbc.JdbcHistory;
import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.jdbc.fixtures.TestDatabase;
import io.schemadrift.json.SchemaJson;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.monitor.Monitor;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/** Checks that what the released library writes opens whole in this one, and shows no change. */
public final class Upgrade {
  private Upgrade() {}

  /** Does nothing unless the release's jars are at hand. */
  public static void checkSnapshotOf(TestDatabase database) throws ReflectiveOperationException {
    if (Release.LOADED.isPresent()) {
      String released =
          (String) Release.LOADED.get().call("snapshot", database.connection(), includes(database));
      assertNoChange(SchemaJson.readSnapshot(released), database.snapshot());
    }
  }

  /** The same for today's snapshot of all that a connection shows, such as a stand-in's. */
  public static void checkSnapshotOf(Connection connection, Snapshot now)
      throws ReflectiveOperationException {
    if (Release.LOADED.isPresent()) {
      String released = (String) Release.LOADED.get().call("snapshot", connection, new String[0]);
      assertNoChange(SchemaJson.readSnapshot(released), now);
    }
  }

  /** Takes an empty database. Without the release's jars it skips the test, or fails it in CI. */
  public static void checkEverythingStored(TestDatabase database, List<String> ddl, Path folder)
      throws ReflectiveOperationException, SQLException {
    assumeTrue(
        Release.LOADED.isPresent() || Boolean.parseBoolean(System.getenv("CI")),
        Release.VARIABLE + " is not set");
    Release release =
        Release.LOADED.orElseThrow(() -> new AssertionError("CI must set " + Release.VARIABLE));
    Object changes =
        release.call("storeEverything", database.connection(), includes(database), ddl, folder);
    Snapshot now = database.snapshot();

    assertNoChange(SchemaJson.readSnapshot(folder.resolve("snapshot.json")), now);
    assertThat(
            SchemaJson.readDiff(folder.resolve("diff.json")).changes().stream()
                .map(ReleasedProgram::summary))
        .isNotEmpty()
        .isEqualTo(changes);
    assertThatSchema(now).matchesGoldenFile(folder.resolve("golden.json"));
    for (Table table : now.tables().stream().filter(Table::knowsColumns).toList()) {
      ContractJson.read(ReleasedProgram.contractOf(table, folder)).enforce(table);
    }
    try (JdbcHistory history = ReleasedProgram.history(folder);
        Monitor monitor =
            ReleasedProgram.monitor(
                JdbcSource.of(database.connection()), includes(database), history)) {
      assertThat(
              monitor.feed().entries().stream()
                  .map(entry -> ReleasedProgram.summary(entry.change())))
          .containsExactlyInAnyOrder(((List<?>) changes).toArray(String[]::new));
      assertThat(monitor.refresh().recorded()).as("the first scan after the upgrade").isEmpty();
      assertThat(monitor.refresh().recorded()).as("the second").isEmpty();
    }
    database.run("CREATE TABLE flyway_schema_history (id INT)");
    assertNoChange(SchemaJson.readSnapshot(folder.resolve("golden.json")), database.snapshot());
  }

  /** The database's scope as text, since the release has a class of its own for scopes. */
  private static String[] includes(TestDatabase database) {
    return database.scope().includes().stream().map(Object::toString).toArray(String[]::new);
  }

  private static void assertNoChange(Snapshot released, Snapshot now) {
    assertThat(Differ.standard().diff(released, now).changes()).as("the upgrade").isEmpty();
  }
}
