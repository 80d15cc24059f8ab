package io.schemadrift.examples;

import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.json.SchemaJson;
import io.schemadrift.json.SnapshotFile;
import io.schemadrift.model.ObjectKind;
import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import io.schemadrift.source.SnapshotSource;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.h2.jdbcx.JdbcDataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The ways to open a source, as the manual shows them. */
class SourcesTest {
  @TempDir Path directory;

  @Test
  void everyWayToOpenADatabaseGivesTheSameTables() throws SQLException {
    String url = "jdbc:h2:mem:sources";
    String secret = "for-this-test";
    JdbcDataSource dataSource = new JdbcDataSource();
    dataSource.setURL(url);
    dataSource.setUser("drift");
    dataSource.setPassword(secret);
    try (Connection connection = dataSource.getConnection();
        Statement sql = connection.createStatement()) {
      sql.execute("CREATE TABLE orders (id INT); CREATE TABLE load_tmp (id INT)");

      Snapshot all = JdbcSource.of(dataSource).snapshot();
      Snapshot some =
          JdbcSource.of(connection).snapshot(Scope.include("public.*").exclude("*_tmp"));

      JdbcSource patient = JdbcSource.builder(dataSource).timeout(Duration.ofMinutes(5)).build();
      SnapshotSource byUrl = SnapshotSource.open(url, Map.of("user", "drift", "password", secret));

      assertThat(all.tables()).hasSize(2);
      assertThat(some.tables()).containsExactly(all.table("orders"));
      assertThat(List.of(patient.snapshot(), byUrl.snapshot())).containsOnly(all);

      JdbcSource source =
          JdbcSource.builder(dataSource).readGrants().skipObjects(ObjectKind.TRIGGER).build();
      assertThat(source.snapshot().objectKinds())
          .contains(ObjectKind.GRANT)
          .doesNotContain(ObjectKind.TRIGGER);
    }
  }

  @Test
  void aSnapshotFileIsASource() {
    SnapshotSource source =
        scope -> Snapshot.of(Table.builder(TableName.of("public", "orders")).build());
    Path path = directory.resolve("shop.json");

    SchemaJson.write(source.snapshot(), path);
    Snapshot before = SchemaJson.readSnapshot(path);
    SnapshotSource file = SnapshotFile.of(path);

    assertThat(List.of(before, file.snapshot())).containsOnly(source.snapshot());
  }
}
