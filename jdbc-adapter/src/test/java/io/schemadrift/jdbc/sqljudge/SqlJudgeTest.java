package io.schemadrift.jdbc.sqljudge;

import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.jdbc.fixtures.EmbeddedDatabases;
import io.schemadrift.jdbc.fixtures.MySqlServer;
import io.schemadrift.jdbc.fixtures.NeedsServer;
import io.schemadrift.jdbc.fixtures.PostgresServer;
import io.schemadrift.jdbc.fixtures.TestDatabase;
import io.schemadrift.jdbc.h2.H2Test;
import io.schemadrift.jdbc.sqljudge.SqlJudge.Edit;
import io.schemadrift.jdbc.sqljudge.SqlJudge.Subject;
import io.schemadrift.jdbc.upgrade.Upgrade;
import io.schemadrift.model.Snapshot;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** An edit that changes the rows of a view or a check is reported, and a restored dump is not. */
class SqlJudgeTest {
  private static final long SEED = Long.getLong("schemadrift.seed", 14);

  abstract static class OnAnEngine {
    abstract void judge(int mutants) throws Exception;

    @Test
    void aSampleOfMutants() throws Exception {
      judge(60);
    }

    @Test
    @Tag("slow")
    void twoThousandMutants() throws Exception {
      judge(2000);
    }
  }

  @Nested
  @NeedsServer(PostgresServer.URL)
  class Postgres extends OnAnEngine {
    @Override
    void judge(int mutants) throws Exception {
      judgeOn(
          PostgresServer.newDatabase().run("CREATE SCHEMA archive"), Engine.POSTGRESQL, mutants);
    }
  }

  @Nested
  @NeedsServer(MySqlServer.MYSQL_URL)
  class MySql extends OnAnEngine {
    @Override
    void judge(int mutants) throws Exception {
      judgeOn(MySqlServer.MYSQL, mutants);
    }
  }

  @Nested
  @NeedsServer(MySqlServer.MARIADB_URL)
  class MariaDb extends OnAnEngine {
    @Override
    void judge(int mutants) throws Exception {
      judgeOn(MySqlServer.MARIADB, mutants);
    }
  }

  @Nested
  class H2 extends OnAnEngine {
    @Override
    void judge(int mutants) throws Exception {
      judgeOn(H2Test.inMemory("").run("CREATE SCHEMA archive"), Engine.H2, mutants);
    }
  }

  @Nested
  class Sqlite extends OnAnEngine {
    @Override
    void judge(int mutants) throws Exception {
      judgeOn(new TestDatabase("jdbc:sqlite::memory:"), Engine.SQLITE, mutants);
    }
  }

  @Nested
  class DuckDb extends OnAnEngine {
    @Override
    void judge(int mutants) throws Exception {
      judgeOn(EmbeddedDatabases.duckDb().run("CREATE SCHEMA archive"), Engine.DUCKDB, mutants);
    }
  }

  private static void judgeOn(MySqlServer server, int mutants) throws Exception {
    try (TestDatabase archive = server.newDatabase()) {
      judgeOn(server.newDatabase(), Engine.mySql(archive.connection().getCatalog()), mutants);
    }
  }

  private static void judgeOn(TestDatabase database, Engine engine, int mutants)
      throws SQLException, ReflectiveOperationException {
    try (database) {
      SqlJudge judge = new SqlJudge(database, engine);
      List<Edit> edits = judge.mutate(mutants, new Random(SEED));
      List<Subject> originals = edits.stream().map(Edit::before).distinct().toList();
      List<Edit> restores = judge.restore(originals, database.snapshot());
      Snapshot snapshot = database.snapshot();

      List<Edit> real = edits.stream().filter(Edit::changesRows).toList();
      List<Edit> missed = new ArrayList<>(real);
      missed.removeAll(SqlJudge.reported(real, snapshot));
      // An engine may print text that does something else, and then the copy truly differs.
      List<Edit> faithful = restores.stream().filter(edit -> !edit.changesRows()).toList();
      List<Edit> falseAlarms = SqlJudge.reported(faithful, snapshot);
      System.out.printf(
          "%s: %d of %d mutants change rows, %d missed; %d of %d restored copies reported%n",
          snapshot.engine().orElseThrow(),
          real.size(),
          mutants,
          missed.size(),
          falseAlarms.size(),
          faithful.size());
      assertThat(real).hasSizeGreaterThan(mutants / 5);
      assertThat(faithful).hasSizeGreaterThan(originals.size() / 2);
      SoftAssertions.assertSoftly(
          softly -> {
            softly.assertThat(missed).as("missed").isEmpty();
            softly.assertThat(falseAlarms).as("reported after a restore").isEmpty();
          });
      Upgrade.checkSnapshotOf(database);
    }
  }
}
