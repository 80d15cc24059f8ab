package io.schemadrift.jdbc.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.mockito.AdditionalAnswers.delegatesTo;
import static org.mockito.ArgumentMatchers.anyString;
import static org.mockito.Mockito.doAnswer;
import static org.mockito.Mockito.doReturn;
import static org.mockito.Mockito.mock;

import io.schemadrift.diff.Differ;
import io.schemadrift.jdbc.QueryShapes;
import io.schemadrift.jdbc.fixtures.NeedsServer;
import io.schemadrift.jdbc.fixtures.PostgresServer;
import io.schemadrift.jdbc.fixtures.TestDatabase;
import io.schemadrift.model.Column;
import io.schemadrift.model.Nullability;
import io.schemadrift.model.Table;
import io.schemadrift.source.SnapshotException;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.OptionalLong;
import org.h2.jdbcx.JdbcDataSource;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

class QueryShapesTest {
  private static final List<String> POSTGRES_VALUES =
      List.of(
          "$x$it's;$x$",
          "$é$it's;$é$",
          "E'it\\'s;'",
          "1 AS a$$",
          "1 AS é$$",
          "'\\'",
          "1 /* /* */ it's; */",
          "1 -- it's\r");

  @Nested
  class OnH2 extends QueryShapesContract {
    @Override
    TestDatabase open() throws SQLException {
      return new TestDatabase("jdbc:h2:mem:shapes");
    }

    @Override
    String ownColumns() {
      return "seen TIMESTAMP(3) WITH TIME ZONE, tags INT ARRAY, state ENUM('a'), pair ROW(a INT), token UUID";
    }

    @Override
    List<String> awkwardValues() {
      return List.of(
          "$$it's;$$", "1 AS a$$", "'\\'", "1 /* /* */ it's; */", "1 // it's;\n", "1 -- it's\r");
    }

    @Test
    void numbersHaveTheSizesThatTheirTableGivesThem() throws SQLException {
      database.run(
          "CREATE TABLE t (a NUMERIC, b NUMERIC(100000,2), c DECFLOAT, d DECFLOAT(5), e BINARY)");
      Table shape = shape("SELECT * FROM t");

      assertThat(Differ.standard().diff(database.snapshot().table("t"), shape).changes()).isEmpty();
      assertThat(shape.column("a").type().scale()).hasValue(0);
    }

    @Test
    void aTimeoutMustBePositive() {
      assertThatIllegalArgumentException()
          .isThrownBy(
              () -> QueryShapes.table(NAME, database.connection(), "SELECT 1", Duration.ZERO))
          .withMessage("The timeout must be positive, but is PT0S");
    }

    @Test
    void anEmptyLabelIsNamedForItsPosition() {
      assertThat(shape("SELECT id, 1 AS \"\" FROM orders").columns())
          .extracting(Column::name)
          .containsExactly("ID", "column_2");
    }

    @Test
    void aDataSourcesConnectionIsClosedAndNoValueIsDrawn() throws SQLException {
      database.run("CREATE SEQUENCE ids");
      JdbcDataSource dataSource = new JdbcDataSource();
      dataSource.setURL(database.url());
      assertThat(QueryShapes.table(NAME, dataSource, "SELECT NEXT VALUE FOR ids").columns())
          .hasSize(1);
      assertThat(database.value("SELECT count(*) FROM information_schema.sessions")).isEqualTo("1");
      assertThat(database.value("SELECT NEXT VALUE FOR ids")).isEqualTo("1");
    }

    @Test
    void aDriverNeedNotNameItsProduct() throws SQLException {
      Connection nameless = mock(Connection.class, delegatesTo(database.connection()));
      doReturn(mock(DatabaseMetaData.class)).when(nameless).getMetaData();
      assertThat(QueryShapes.table(NAME, nameless, "SELECT id FROM orders").columns()).hasSize(1);
    }

    @Test
    void aDriverThatCannotDescribeRunsTheQueryForNoRows() throws SQLException {
      Connection limited = mock(Connection.class, delegatesTo(database.connection()));
      doAnswer(
              call -> {
                PreparedStatement real =
                    database.connection().prepareStatement(call.getArgument(0));
                PreparedStatement statement = mock(PreparedStatement.class, delegatesTo(real));
                doReturn(null).when(statement).getMetaData();
                return statement;
              })
          .when(limited)
          .prepareStatement(anyString());
      String sql = "SELECT id, 1 / (id - 1) AS fails FROM orders -- on its only row";
      assertThat(QueryShapes.table(NAME, limited, sql).columns())
          .extracting(Column::name)
          .containsExactly("ID", "FAILS");
    }
  }

  @Nested
  class OnSqlite extends QueryShapesContract {
    @Override
    TestDatabase open() throws SQLException {
      return new TestDatabase("jdbc:sqlite::memory:");
    }

    @Override
    String ownColumns() {
      return "picture BLOB";
    }

    @Override
    List<String> awkwardValues() {
      return List.of("1 AS [it's;]", "1 AS `it's;`", "1 AS a$$", "'\\'", "1 /* /* it's; */");
    }

    @Test
    void digitsThatTheDriverDoesNotKnowStayUnknown() throws SQLException {
      database.run("ALTER TABLE orders ADD COLUMN seen TIMESTAMP");
      assertThat(shape("SELECT seen FROM orders").column("seen").type().precision()).isEmpty();
    }
  }

  @Nested
  @NeedsServer(PostgresServer.URL)
  class OnPostgres extends QueryShapesContract {
    @Override
    TestDatabase open() throws SQLException {
      return PostgresServer.newDatabase().run("CREATE TYPE mood AS ENUM ('a')");
    }

    @Override
    String ownColumns() {
      return "n SERIAL, seen TIMESTAMPTZ(3), tags VARCHAR(4)[], state mood, flags BIT(3), doc JSONB, big NUMERIC, raw BYTEA";
    }

    @Override
    List<String> awkwardValues() {
      return POSTGRES_VALUES;
    }

    @Test
    void aWriteThatReturnsRowsIsDescribedAndNotRun() throws SQLException {
      assertThat(shape("DELETE FROM orders RETURNING id").columns()).hasSize(1);
      assertThat(database.value("SELECT count(*) FROM orders")).isEqualTo("1");
    }

    @Test
    void aSemicolonInAnyKindOfStringEndsNoStatement() {
      assertThat(shape("SELECT $x$ $$; $x$ AS a$b$, $$;$$ AS c, E'it\\'s; so' AS d").columns())
          .extracting(Column::name)
          .containsExactly("a$b$", "c", "d");
    }

    @Test
    void aNegativeScaleIsRead() {
      assertThat(shape("SELECT 100::numeric(5,-2) AS x").column("x").type().scale()).hasValue(-2);
    }

    @Test
    void aLockEndsInATimeoutAndTheConnectionIsAsItWas() throws SQLException {
      try (Connection migration = database.connect()) {
        migration.setAutoCommit(false);
        TestDatabase.run(migration, "LOCK TABLE orders");
        assertThatDescribingOrdersTimesOut();
      }
      assertThat(database.connection().getAutoCommit()).isTrue();
      assertThat(database.value("SHOW statement_timeout")).isEqualTo("0");
    }
  }

  @Nested
  class OnDuckDb extends QueryShapesContract {
    @Override
    TestDatabase open() throws SQLException {
      return new TestDatabase("jdbc:duckdb:");
    }

    @Override
    String ownColumns() {
      return "seen TIMESTAMPTZ, tags INT[], pair STRUCT(a INT), token UUID, big HUGEINT, raw BLOB";
    }

    @Override
    List<String> awkwardValues() {
      return POSTGRES_VALUES;
    }

    @Override
    OptionalLong lengthOfAVarchar20() {
      return OptionalLong.empty();
    }

    @Override
    Nullability nullabilityOfAKey() {
      return Nullability.UNKNOWN;
    }

    @Test
    @Override
    void aFailureLeavesTheCallersTransactionOpen() throws SQLException {
      // DuckDB aborts it and has no savepoints, but it is still the caller's to end.
      database.connection().setAutoCommit(false);
      database.run("DELETE FROM orders");
      assertThatThrownBy(() -> shape("SELECT missing FROM orders"))
          .isInstanceOf(SnapshotException.class)
          .hasMessageContaining("missing");
      database.connection().rollback();
      assertThat(database.value("SELECT count(*) FROM orders")).isEqualTo("1");
    }

    @Test
    void aQueryMayHaveTheLabelThatAWriteReportsItsWorkWith() {
      assertThat(shape("FROM orders SELECT count(*) AS \"Count\"").columns())
          .extracting(Column::name)
          .containsExactly("Count");
    }
  }
}
