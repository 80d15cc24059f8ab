package io.schemadrift.sql.scripts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.model.ObjectKind;
import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import io.schemadrift.sql.ScriptSource;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Scripts that were written for a real server leave the one of the scratch database alone. */
class ConfinementTest extends ScriptFolder {
  @Test
  void postgresKeepsItsRolesAndDatabases() throws Exception {
    try (Server.Live live = Server.POSTGRESQL.create()) {
      write(
          "setup.sql",
          """
          DROP DATABASE IF EXISTS NAME;
          CREATE DATABASE NAME OWNER NAME;
          CREATE ROLE NAME PASSWORD 'hush';
          ALTER DATABASE NAME SET work_mem = '9MB';
          \\connect NAME
          DO $$ BEGIN
            IF NOT EXISTS (SELECT FROM pg_roles WHERE rolname = 'NAME') THEN CREATE ROLE NAME; END IF;
            EXECUTE format('CREATE USER %I', 'NAME_2');
            CREATE TABLE in_block (a text DEFAULT 'a');
            GRANT SELECT ON in_block TO NAME;
          END $$;
          CREATE SCHEMA app AUTHORIZATION NAME;
          CREATE TABLE app.orders (id int);
          ALTER TABLE app.orders OWNER TO NAME;
          GRANT ALL ON app.orders TO ${reader};
          CREATE POLICY mine ON app.orders TO NAME USING (true);
          CREATE FUNCTION add_role() RETURNS void LANGUAGE sql AS 'CREATE ROLE NAME';
          """
              .replace("NAME", live.name()));

      Snapshot snapshot = run(live.url());

      assertThat(tables(snapshot)).containsExactly("orders", "in_block");
      assertThat(snapshot.objectKinds())
          .contains(ObjectKind.FUNCTION)
          .doesNotContain(ObjectKind.POLICY);
      assertThat(warnings(snapshot))
          .contains("1 DROP DATABASE", "2 CREATE ROLE", "2 GRANT", "1 OWNER TO", "1 POLICY")
          .doesNotContain("hush");

      write("then.sql", "\nSELECT add_role();");
      assertThatThrownBy(() -> run(live.url()))
          .hasMessageContainingAll("then.sql:2", "add_role reaches outside");
      write("then.sql", "\\connect other\nCREATE TABLE t (a int);");
      assertThatThrownBy(() -> run(live.url()))
          .hasMessageContainingAll("then.sql:2", "two databases");

      assertThat(JdbcSource.of(live.url()).snapshot().tables()).isEmpty();
      assertThat(Server.query(live.url(), "SELECT rolname FROM pg_roles"))
          .noneMatch(role -> role.startsWith(live.name()));
      assertThat(Server.query(live.url(), "SHOW work_mem")).doesNotContain("9MB");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"MARIADB", "MYSQL"})
  void theScriptsOwnDatabaseIsTheScratchOne(Server server) throws Exception {
    try (Server.Live live = server.create()) {
      Server.query(live.url(), "CREATE TABLE log (id int)");
      Snapshot before = JdbcSource.of(live.url()).snapshot();
      write(
          "setup.sql",
          """
          DROP SCHEMA IF EXISTS `NAME`;
          CREATE SCHEMA IF NOT EXISTS `NAME` DEFAULT CHARACTER SET latin1;
          CREATE USER IF NOT EXISTS 'schemadrift_nobody'@'localhost';
          use NAME
          CREATE TABLE `NAME`.`log` (id int, note text);
          CREATE TABLE NAME (id int);
          CREATE DEFINER=schemadrift_nobody@localhost VIEW ids AS SELECT NAME.id FROM NAME.NAME;
          CREATE DEFINER='schemadrift_nobody'@'%' TRIGGER logged AFTER INSERT ON NAME FOR EACH ROW
          BEGIN
            IF NEW.id > 0 THEN INSERT INTO NAME.log (id) VALUES (CASE WHEN true THEN 1 END); END IF;
          END;
          INSERT INTO NAME VALUES (1);
          SET @ddl = IF(true, 'ALTER TABLE NAME.log ADD extra int', 'SELECT 1');
          PREPARE change_it FROM @ddl;
          EXECUTE change_it;
          """
              .replace("NAME", live.name()));

      Snapshot snapshot = run(live.url());

      assertThat(snapshot.schemas()).containsExactly(live.name());
      assertThat(columns(snapshot, "log")).containsExactly("id", "note", "extra");
      assertThat(snapshot.table("log").column("note").type().collation().value().orElseThrow())
          .startsWith("latin1");
      assertThat(snapshot.objects(ObjectKind.TRIGGER).get(0).definition().value().orElseThrow())
          .contains(live.name() + ".log");
      assertThat(JdbcSource.of(live.url()).snapshot()).isEqualTo(before);
      assertThat(Server.query(live.url(), "SELECT id FROM log")).isEmpty();
      assertThat(Server.query(live.url(), "SELECT user FROM mysql.user"))
          .doesNotContain("schemadrift_nobody");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"MARIADB", "MYSQL"})
  void anotherDatabasesNamesAreRefused(Server server) throws Exception {
    try (Server.Live live = server.create()) {
      Server.query(live.url(), "CREATE TABLE kept (id int)");
      Snapshot before = JdbcSource.of(live.url()).snapshot();
      for (String sql :
          List.of(
              "DROP TABLE NAME.kept",
              "/*!40000 DROP TABLE `NAME` . `kept` */",
              "CREATE TABLE NAME.made (NAME int)",
              "RENAME TABLE mine TO NAME.2024_moved",
              "DELETE NAME FROM mine NAME, NAME.kept",
              "PREPARE later FROM 'DROP TABLE NAME.kept'")) {
        write("other.sql", "CREATE TABLE mine (id int);\n" + sql.replace("NAME", live.name()));
        assertThatThrownBy(() -> run(live.url()), sql)
            .hasMessageContainingAll("other.sql:2", "lies in another database");
      }
      String helper =
          """
          CREATE PROCEDURE forget(db text) BEGIN
            SET @sql = CONCAT('DROP TABLE IF EXISTS ', db, '.kept'); PREPARE s FROM @sql; EXECUTE s;
          END;
          CREATE TABLE kept (id int);
          """;
      assertThat(run(write("own.sql", helper + "CALL forget(DATABASE())"), live.url()).tables())
          .isEmpty();
      Path other = write("other.sql", helper + "CALL forget('" + live.name() + "')");
      assertThatThrownBy(() -> run(other, live.url()))
          .hasMessageContainingAll("other.sql:5", "may build SQL for the database");
      write("other.sql", helper + "SET @Db = '" + live.name() + "'; CALL forget(@Db)");
      assertThatThrownBy(() -> run(other, live.url()))
          .hasMessageContainingAll("other.sql:5", "may build SQL for the database " + live.name());
      String tenants =
          """
          CREATE PROCEDURE tenants() BEGIN
            DECLARE db text;
            SELECT s.`schema_name` INTO db FROM information_schema.schemata s WHERE s.schema_name %s;
            CALL forget(db);
          END;
          CALL tenants();
          """;
      write("other.sql", helper + tenants.formatted("LIKE '" + live.name() + "%'"));
      assertThatThrownBy(() -> run(other, live.url()))
          .hasMessageContainingAll("other.sql:10", "tenants reaches outside");
      write("other.sql", helper + tenants.formatted("= DATABASE()"));
      assertThat(run(other, live.url()).tables()).isEmpty();
      assertThat(JdbcSource.of(live.url()).snapshot()).isEqualTo(before);
    }
  }

  @Test
  void aScopeCanNameTheDatabaseOfMySql() throws Exception {
    write("schema.sql", "CREATE TABLE a (id int); CREATE TABLE b (id int)");

    Snapshot snapshot =
        ScriptSource.builder(folder)
            .scratch(Server.MARIADB.url())
            .build()
            .snapshot(Scope.include("shop.a"));

    assertThat(snapshot.tables())
        .extracting(table -> table.name().toString())
        .containsExactly("shop.a");
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "MARIADB"})
  void theDatabaseIsDroppedAfterAFailure(Server server) throws Exception {
    Path script =
        write(
            "fails.sql",
            "SELECT 1;\n"
                + (server.isPostgres()
                    ? "SELECT\n nothing('${flyway:database}'::int)"
                    : "\nSIGNAL SQLSTATE '45000' SET MESSAGE_TEXT = '${flyway:database}'"));
    String url = server.url();

    String message = String.valueOf(catchThrowable(() -> run(script, url)).getMessage());

    assertThat(message).containsPattern("fails.sql:3: .*schemadrift_scratch_");
    assertThat(server.databases())
        .doesNotContain(message.replaceFirst(".*(schemadrift_scratch_\\w+).*", "$1"));
  }

  @Test
  void aStatementThatNeverEndsIsStopped() throws Exception {
    write(
        "waits.sql",
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT max(i) FROM n");
    ScriptSource source =
        ScriptSource.builder(folder).scratch("sqlite").timeout(Duration.ofSeconds(3)).build();

    assertThatThrownBy(source::snapshot).hasMessageContainingAll("waits.sql:1", "timeout");
  }

  @Test
  void embeddedEnginesWriteNoFile() throws Exception {
    Path file = folder.resolve("written");
    for (String[] engineAndSql :
        new String[][] {
          {"h2", "SCRIPT TO 'FILE'"},
          {"sqlite", "VACUUM INTO 'FILE'"},
          {"duckdb", "COPY t TO 'FILE'"},
          {"jdbc:sqlite:FILE", "VACUUM INTO 'FILE'"}
        }) {
      write(
          "out.sql", "CREATE TABLE t (a int);" + engineAndSql[1].replace("FILE", file.toString()));
      assertThat(warnings(run(engineAndSql[0].replace("FILE", file.toString()))))
          .contains("were not run");
    }
    write("out.sql", "ATTACH '" + file + "' AS other; CREATE TABLE other.t (a int)");
    assertThatThrownBy(() -> run("sqlite")).hasMessageContaining("ATTACH reaches outside");
    write("out.sql", "CALL CSVWRITE('" + file + "', 'SELECT 1')");
    assertThatThrownBy(() -> run("h2")).hasMessageContaining("CSVWRITE reaches outside");
    assertThat(file).doesNotExist();
  }
}
