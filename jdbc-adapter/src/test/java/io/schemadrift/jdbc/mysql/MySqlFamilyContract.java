package io.schemadrift.jdbc.mysql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.schemadrift.diff.Change;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Differ;
import io.schemadrift.jdbc.fixtures.MySqlServer;
import io.schemadrift.jdbc.fixtures.TestDatabase;
import io.schemadrift.jdbc.suites.EngineContract;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Generation;
import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.Warning;
import io.schemadrift.source.SnapshotException;
import io.schemadrift.source.SnapshotSource;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the reader must do on both MariaDB and MySQL. */
abstract class MySqlFamilyContract extends EngineContract {
  final MySqlServer server;

  MySqlFamilyContract(MySqlServer server) {
    this.server = server;
  }

  @Override
  protected String engine() {
    return server.engine();
  }

  @Override
  protected TestDatabase newDatabase() throws SQLException {
    return server.newDatabase();
  }

  @Override
  protected Set<Feature> features() {
    return Set.of(Feature.BULK_QUERIES, Feature.CHECKS);
  }

  @Override
  protected List<String> showcase() {
    return server.showcase();
  }

  @Test
  void readsTypesAsTheEngineMeansThem() throws Exception {
    try (TestDatabase database = newDatabase().run(showcase())) {
      Table orders = database.snapshot().table("orders");

      assertThat(orders.column("id").type().isUnsigned()).isTrue();
      assertThat(orders.column("paid").type().kind()).isEqualTo(DataType.Kind.BOOLEAN);
      assertThat(orders.column("state").type().labels()).containsExactly("a\\b", "it's", "x,\ny");
      assertThat(orders.column("tags").type().kind()).isEqualTo(DataType.Kind.SET);
      assertThat(orders.column("weight").type().precision()).hasValue(24);
      assertThat(orders.column("due").type().precision()).hasValue(0);
      assertThat(orders.column("due").type().hasTimeZone()).isFalse();
      assertThat(orders.column("seen").type().hasTimeZone()).isTrue();
      assertThat(orders.column("doc").type().kind()).isEqualTo(DataType.Kind.JSON);
      assertThat(orders.column("code").type().collation().value()).contains("latin1_swedish_ci");
      assertThat(orders.column("secret").type().kind()).isEqualTo(DataType.Kind.INTEGER);
    }
  }

  @Test
  void writesDefaultsAndExpressionsAsStandardSql() throws Exception {
    try (TestDatabase database = newDatabase().run("SET time_zone = '+02:00'").run(showcase())) {
      Snapshot snapshot = database.snapshot();
      Table orders = snapshot.table("orders");

      assertThat(
              Stream.of("paid", "note", "word", "blank", "state", "flags", "code", "since")
                  .map(name -> orders.column(name).defaultValue().value().orElseThrow()))
          .containsExactly(
              "1",
              "'it''s \\ \n größe'",
              "'NULL'",
              "''",
              "'it''s'",
              "b'101'",
              "concat('a''','b')",
              "'2020-01-01 08:00:00.25'");
      assertThat(orders.column("due").defaultValue().isNone()).isTrue();
      assertThat(orders.column("shout").generation().value())
          .contains(Generation.of(Generation.Kind.VIRTUAL, "concat(`note`,'ß''\\')"));
      assertThat(orders.column("seen").generation().value().orElseThrow().toString())
          .isEqualToIgnoringCase("on update as current_timestamp(3)");
      assertThat(orders.constraints().toString())
          .contains("`note` <> 'ß''), ON DELETE CASCADE'")
          .doesNotContain("json_valid");
      assertThat(snapshot.table("it's `100%?").constraints().toString()).contains("`größe` > 0");
      assertThat(snapshot.table("events").partitioning().value())
          .contains("RANGE (year(`day`)) SUBPARTITION BY HASH (`id`)");
      assertThat(snapshot.table("big_orders").viewDefinition().value().orElseThrow())
          .contains("`orders`.`id`", "'it''s'")
          .doesNotContain(snapshot.database().orElseThrow());
      assertThat(orders.indexes().stream().flatMap(index -> index.name().stream()))
          .contains("sorted", "words")
          .doesNotContain("customer_id", "by_email");
      assertThat(names(snapshot)).doesNotContain("numbers");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "&useServerPrepStmts=true", "&useServerPrepStmts=false"})
  void bothDriversGiveTheSameSnapshot(String options) throws Exception {
    try (TestDatabase database = newDatabase().run(showcase())) {
      for (String url : List.of(database.url(), MySqlServer.forOtherDriver(database.url()))) {
        assertThat(SnapshotSource.open(url + options, Map.of()).snapshot())
            .isEqualTo(database.snapshot());
      }
    }
  }

  @Test
  void withoutADatabaseItSaysSo() throws Exception {
    assertThatThrownBy(() -> SnapshotSource.open(server.url(""), Map.of()).snapshot())
        .isInstanceOf(SnapshotException.class)
        .hasMessageContaining("no current database");
    try (TestDatabase database = newDatabase();
        Connection other = database.connect()) {
      assertThat(database.snapshot().tables()).isEmpty();
      TestDatabase.run(other, "DROP DATABASE " + other.getCatalog());

      assertThatThrownBy(database::snapshot).hasMessageContaining("is gone");
    }
  }

  @Test
  void aConnectionWithoutAutoCommitSeesLaterDdl() throws Exception {
    try (TestDatabase database = newDatabase().run("CREATE TABLE a (x INT)");
        Connection reader = database.connect()) {
      reader.setAutoCommit(false);
      source(reader).snapshot();
      database.run("CREATE TABLE b (x INT)", "ALTER TABLE a ADD y INT");

      assertThat(source(reader).snapshot()).isEqualTo(database.snapshot());
      assertThat(reader.getAutoCommit()).isFalse();
    }
  }

  @Test
  void keepsTheCallersTableLocks() throws Exception {
    try (TestDatabase database = newDatabase()) {
      database.run("CREATE TABLE a (x INT)", "CREATE TABLE b (x INT)");
      Snapshot unlocked = database.snapshot();
      database.run("LOCK TABLES a WRITE");

      Diff diff = Differ.standard().diff(unlocked, database.snapshot());
      assertThat(diff.changes()).isEmpty();
      // MySQL tells whether a column has a default only of a table that the session may open.
      assertThat(diff.warnings())
          .map(Warning::code)
          .allMatch(Warning.BECAME_UNKNOWN::equals)
          .hasSize(engine().equals("mysql") ? 2 : 0);
      assertThatThrownBy(() -> database.value("SELECT x FROM b"))
          .hasMessageContaining("not locked");
    }
  }

  @Test
  void aCollationCountsForTheColumnAndNotForTheDefaultsAroundIt() throws Exception {
    try (TestDatabase database = newDatabase().run("CREATE TABLE t (s VARCHAR(9), n INT)");
        TestDatabase other = newDatabase().run("ALTER DATABASE CHARACTER SET latin1")) {
      Snapshot before = database.snapshot();
      database.run("RENAME TABLE t TO " + other.connection().getCatalog() + ".t");
      assertNoDrift(before, other.snapshot());

      other.run("ALTER TABLE t CONVERT TO CHARACTER SET latin1");
      assertThat(Differ.standard().diff(before, other.snapshot()).changes())
          .extracting(Change::type)
          .containsExactly(ChangeType.COLUMN_TYPE_CHANGED);
    }
  }

  @Test
  void anAliasWithTheDatabasesNameStays() throws Exception {
    try (TestDatabase database = newDatabase().run("CREATE TABLE t (a INT)")) {
      String name = "`" + database.connection().getCatalog() + "`";
      database.run("CREATE VIEW v AS SELECT a FROM t " + name);

      assertThat(database.snapshot().table("v").viewDefinition().value())
          .contains("select " + name + ".`a` AS `a` from `t` " + name);
    }
  }

  @Test
  void aScopeOfManyTablesGivesWhatRestrictingTheWholeGives() throws Exception {
    try (TestDatabase database = newDatabase().run("CREATE TABLE t (a INT PRIMARY KEY)")) {
      for (int i = 0; i < 210; i++) {
        database.run("CREATE VIEW v" + i + " AS SELECT a FROM t");
      }
      Scope scope = Scope.include("v*").exclude("v7");
      Snapshot narrow = database.snapshot(scope);

      assertThat(narrow.tables()).hasSize(209).allMatch(view -> view.viewDefinition().isKnown());
      assertThat(narrow).isEqualTo(database.snapshot().restrict(scope));
    }
  }
}
