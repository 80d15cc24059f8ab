package io.schemadrift.jdbc.mysql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.schemadrift.diff.Change;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Differ;
import io.schemadrift.jdbc.fixtures.MySqlServer;
import io.schemadrift.jdbc.fixtures.OwnMySqlServer;
import io.schemadrift.jdbc.fixtures.OwnServer;
import io.schemadrift.jdbc.fixtures.TestDatabase;
import io.schemadrift.jdbc.suites.EngineContract;
import io.schemadrift.jdbc.suites.ServerFalseAlarmContract;
import io.schemadrift.json.SchemaJson;
import io.schemadrift.model.Observed;
import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.Warning;
import io.schemadrift.source.SnapshotSource;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Dumps and privileges on MariaDB and MySQL, whose catalogs hide what an account may not use. */
abstract class MySqlFamilyFalseAlarmContract extends ServerFalseAlarmContract {
  private final MySqlServer server;
  private final String account =
      "reader" + Long.toHexString(UUID.randomUUID().getLeastSignificantBits());
  private final String role = account + "_role";
  private final String password = UUID.randomUUID().toString();

  MySqlFamilyFalseAlarmContract(MySqlServer server) {
    this.server = server;
  }

  @Override
  protected TestDatabase newDatabase() throws SQLException {
    return server.newDatabase().run("CREATE USER " + account + " IDENTIFIED BY '" + password + "'");
  }

  @AfterEach
  void dropAccount() throws SQLException {
    database.run("DROP USER " + account, "DROP ROLE IF EXISTS " + role);
  }

  @Override
  protected OwnServer ownServer(Path home) throws IOException {
    return new OwnMySqlServer(server, home);
  }

  @Override
  protected List<String> sensitiveDdl() {
    return server.showcase();
  }

  @Override
  protected List<String> oddSettings() {
    return List.of(
        "SET time_zone = '+09:00'",
        "SET sql_mode = 'ANSI_QUOTES'",
        "SET sql_mode = 'ANSI,NO_BACKSLASH_ESCAPES,PAD_CHAR_TO_FULL_LENGTH'",
        "SET sql_mode = '" + (server == MySqlServer.MARIADB ? "ORACLE,EMPTY_STRING_IS_NULL'" : "'"),
        "SET sql_quote_show_create = 0",
        "SET sql_select_limit = 1",
        "SET collation_connection = utf8mb4_bin",
        "SET lc_time_names = 'de_DE'",
        "SET SESSION TRANSACTION ISOLATION LEVEL READ UNCOMMITTED",
        "SET SESSION TRANSACTION READ ONLY");
  }

  @Test
  void aRestoredDumpIsNoDrift(@TempDir Path folder) throws Exception {
    database.run("SET time_zone = '+02:00'").run(sensitiveDdl());
    if (server == MySqlServer.MARIADB) {
      // Its dump names the old database in this default, so the copy would truly differ.
      database.run("DROP TABLE tickets");
    }
    boolean mariaDb = server == MySqlServer.MARIADB;
    Path dump = folder.resolve("dump.sql");
    try (TestDatabase restored = server.newDatabase().run("ALTER DATABASE CHARACTER SET latin1")) {
      finish(
          server
              .client(
                  mariaDb ? "mariadb-dump" : "mysqldump",
                  database,
                  mariaDb ? "--quick" : "--set-gtid-purged=OFF")
              .redirectOutput(dump.toFile()));
      finish(server.client(server.engine(), restored, "--batch").redirectInput(dump.toFile()));

      EngineContract.assertNoDrift(database.snapshot(), restored.snapshot());
    }
  }

  @Test
  void anAccountWithSelectSeesAllButTheTextOfViews() throws Exception {
    database.run(sensitiveDdl());
    grant("SELECT ON *");
    assertSeesAllButTheTextOfViews();

    grant("SHOW VIEW ON *");
    assertSeesAllButObjects(database.snapshot());
  }

  @Test
  void selectMayBeGrantedTableByTableAndThroughARole() throws Exception {
    database.run(sensitiveDdl());
    useRole();
    for (Table table : database.snapshot().tables()) {
      database.run("GRANT SELECT ON `" + table.name().table().replace("`", "``") + "` TO " + role);
    }
    assertSeesAllButTheTextOfViews();
  }

  @Test
  void aTableThatIsHiddenMayBeLostAccess() throws Exception {
    grant("SELECT ON base", "SELECT, INSERT ON people");
    Snapshot before = accountsSnapshot();

    database.run("REVOKE SELECT ON people FROM " + account);
    Diff stillListed = Differ.standard().diff(before, accountsSnapshot());
    assertThat(stillListed.changes()).isEmpty();
    assertThat(stillListed.warnings())
        .map(Warning::code)
        .filteredOn(code -> !code.equals(Warning.OBJECTS_UNKNOWN))
        .containsExactly(Warning.ACCESS_LOST);
    assertThat(stillListed.warnings()).map(Warning::code).contains(Warning.OBJECTS_UNKNOWN);

    database.run("REVOKE INSERT ON people FROM " + account);
    assertThat(Differ.standard().diff(before, accountsSnapshot()).changes())
        .extracting(Change::type, Change::mayBeLostAccess)
        .containsExactly(tuple(ChangeType.TABLE_DROPPED, true));
  }

  @Test
  void columnGrantsMakeATableUnknownAndRemoveNothing() throws Exception {
    useRole();
    database.run("GRANT SELECT (id) ON people TO " + role);
    Diff diff =
        Differ.standard().diff(database.snapshot(Scope.include("people")), accountsSnapshot());
    assertThat(diff.changes()).isEmpty();
    assertThat(diff.warnings()).map(Warning::code).contains(Warning.COLUMNS_UNKNOWN);

    grant("SELECT ON people");
    assertThat(accountsSnapshot().table("people")).isEqualTo(database.snapshot().table("people"));
  }

  private void assertSeesAllButTheTextOfViews() throws SQLException {
    List<Table> expected =
        database.snapshot().tables().stream()
            .map(
                t ->
                    t.kind().isView()
                        ? t.toBuilder().viewDefinition(Observed.unknown()).build()
                        : t)
            .toList();
    assertSeesAllButObjects(database.snapshot().toBuilder().tables(expected).build());
  }

  private void assertSeesAllButObjects(Snapshot whole) throws SQLException {
    Snapshot seen = accountsSnapshot();
    Snapshot.Builder expected = whole.withObjectsOf(seen.objectKinds()).toBuilder();
    seen.warnings().stream()
        .filter(warning -> warning.code().equals(Warning.OBJECTS_UNKNOWN))
        .forEach(expected::warning);
    assertThat(SchemaJson.write(seen)).isEqualTo(SchemaJson.write(expected.build()));
    assertThat(seen).isEqualTo(expected.build());
    assertThat(Differ.standard().diff(database.snapshot(), seen).changes()).isEmpty();
  }

  private void grant(String... privileges) throws SQLException {
    for (String privilege : privileges) {
      database.run("GRANT " + privilege + " TO " + account);
    }
  }

  private void useRole() throws SQLException {
    database.run(
        "CREATE ROLE " + role,
        "GRANT " + role + " TO " + account,
        "SET DEFAULT ROLE " + role + (server == MySqlServer.MARIADB ? " FOR " : " TO ") + account);
  }

  private Snapshot accountsSnapshot() throws SQLException {
    String url = server.url(database.connection().getCatalog(), account, password);
    return SnapshotSource.open(url, Map.of()).snapshot();
  }

  private static void finish(ProcessBuilder command) throws Exception {
    Process process = command.start();
    String errors = new String(process.getErrorStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(process.waitFor()).as(errors).isZero();
  }
}
