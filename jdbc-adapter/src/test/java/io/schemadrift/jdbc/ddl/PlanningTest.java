package io.schemadrift.jdbc.ddl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.schemadrift.diff.Change;
import io.schemadrift.diff.Differ;
import io.schemadrift.diff.LoadCheck;
import io.schemadrift.follow.Action;
import io.schemadrift.follow.Follower;
import io.schemadrift.follow.Plan;
import io.schemadrift.follow.spi.TargetDialect;
import io.schemadrift.formats.AvroSchemas;
import io.schemadrift.jdbc.JdbcTarget;
import io.schemadrift.jdbc.fixtures.EmbeddedDatabases;
import io.schemadrift.jdbc.fixtures.TestDatabase;
import io.schemadrift.model.Column;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What a plan does and refuses, with DuckDB as the target. */
class PlanningTest extends FollowStory {
  @Override
  TestDatabase newTarget() throws SQLException {
    return EmbeddedDatabases.duckDb();
  }

  private Snapshot people() throws SQLException {
    source.run("create table people (id int primary key, name varchar(9) not null, age smallint)");
    follow();
    target.run("insert into public.people values (1, 'Ada', 36)");
    return source.snapshot();
  }

  @Test
  void theScriptCreatesASchemaAndATableWithItsKey() throws SQLException {
    source.run(
        "create table t (id int primary key, s varchar(9) default 'it''s' not null, n int default 100,"
            + " at timestamp default now())");

    assertThat(follow().sql())
        .isEqualTo(
            """
            BEGIN;
            -- public.t: create the schema public
            CREATE SCHEMA IF NOT EXISTS "public";
            -- public.t: create the table
            CREATE TABLE "public"."t" (
              "id" INTEGER NOT NULL,
              "s" VARCHAR DEFAULT ('it''s') NOT NULL,
              "n" INTEGER DEFAULT (100),
              "at" TIMESTAMP,
              PRIMARY KEY ("id")
            );
            COMMIT;
            """);
    assertThat(plan().sql()).isEqualTo("-- Nothing to do: every row fits.\n");
  }

  @Test
  void aColumnThatLeftIsKeptAndARequiredNewOneAllowsTheOldRows() throws SQLException {
    people();
    source.run("alter table people drop name", "alter table people add born date not null");

    assertThat(steps(follow())).containsExactly("let name hold null", "add the column born");
    assertThat(target.value("select name from public.people where born is null")).isEqualTo("Ada");
  }

  @Test
  void aColumnWithADefaultIsRelaxedOnlyIfItIsKnownToHaveLeft() throws SQLException {
    source.run("create table t (id int, state varchar default 'new' not null)");
    follow();
    Snapshot since = source.snapshot();
    source.run("alter table t drop state");

    assertThat(plan().steps()).isEmpty();
    assertThat(steps(followSince(since))).containsExactly("let state hold null");
  }

  @Test
  void whatIsUnsafeIsRefusedAndTheRestGoesAhead() throws SQLException {
    people();
    source.run("alter table people alter age varchar(9)", "alter table people add born date");

    Plan plan = follow();

    assertThat(steps(plan)).containsExactly("add the column born");
    assertThat(plan.refusals())
        .singleElement()
        .hasToString(
            "public.people: cannot widen age: CHARACTER VARYING(9) and SMALLINT hold different kinds"
                + " of value, and no wider type keeps the stored values as they are. Convert the"
                + " column by hand, or rename it in the target to get a new one.");
  }

  @Test
  void thePolicyRefusesWhatItDoesNotAllow() throws SQLException {
    Snapshot since = people();
    source.run(
        "alter table people alter id rename to no",
        "alter table people alter age int",
        "alter table people alter name set null",
        "alter table people add born date");
    Differ differ = Differ.builder().renameColumn("people", "id", "no").build();
    follower = Follower.builder().differ(differ).allow(Action.WIDEN).build();

    assertThat(refusals(followSince(since)))
        .containsExactly(
            "cannot rename id to no: the policy does not allow rename",
            "cannot let name hold null: the policy does not allow relax",
            "cannot add the column born: the policy does not allow add");
    assertThat(columns("people"))
        .containsExactly("id integer not null", "name varchar not null", "age integer");
  }

  @Test
  void aGuessIsOnlyProposedAndCanStillBeConfirmed() throws SQLException {
    Snapshot since = people();
    source.run("alter table people alter name rename to \"full name\"");

    Plan proposal = followSince(since);

    assertThat(proposal.steps()).isEmpty();
    assertThat(proposal.refusals().get(0).reason())
        .contains("rename name to full name: it is a guess");
    assertThat(proposal.refusals().get(0).suggestion())
        .contains("--rename-column 'public.people:name=\"full name\"'");

    declare(differ -> differ.renameColumn("public.people", "name", "\"full name\""));
    assertThat(followSince(since).refusals()).isEmpty();
    assertThat(target.value("select \"full name\" from public.people")).isEqualTo("Ada");
  }

  @Test
  void aGuessedTableIsNotCreatedUntilTheGuessIsSettled() throws SQLException {
    Snapshot since = people();
    source.run("alter table people rename to persons");

    assertThat(followSince(since).refusals().get(0).suggestion())
        .contains("--rename-table public.people=public.persons");
    assertThat(target.snapshot().findTable("persons")).isEmpty();

    declare(differ -> differ.renameTable("people", "persons"));
    assertThat(followSince(since).refusals()).isEmpty();
    assertThat(target.value("select name from public.persons")).isEqualTo("Ada");
  }

  @Test
  void aRenameThatComesAfterItsColumnWasAddedIsRefused() throws SQLException {
    Snapshot since = people();
    source.run("alter table people alter age rename to years");
    follow();
    declare(differ -> differ.renameColumn("people", "age", "years"));

    assertThat(refusals(followSince(since)))
        .containsExactly("cannot rename age to years: the target has both");
  }

  @Test
  void aKeyIsWidenedByARebuildThatKeepsAllElse() throws SQLException {
    people();
    target.run(
        "create index by_age on public.people (age)",
        "comment on column public.people.age is 'in years'",
        "create view public.names as select name from public.people");
    Snapshot before = target.snapshot();
    source.run("alter table people alter id bigint", "alter table people alter age int");

    assertThat(follow().refusals()).isEmpty();

    assertThat(
            Differ.builder().separateDatabases().build().diff(before, target.snapshot()).changes())
        .map(Change::description)
        .containsExactly(
            "column id changed type from INTEGER to BIGINT",
            "column age changed type from SMALLINT to INTEGER");
    assertThat(target.value("select name from public.names")).isEqualTo("Ada");
  }

  @Test
  void aRebuildIsRefusedIfAnotherTableRefersToIt() throws SQLException {
    people();
    target.run("create table public.pets (owner int references public.people (id))");
    source.run("alter table people alter id bigint");

    assertThat(refusals(follow()))
        .containsExactly(
            "cannot widen id from INTEGER to BIGINT: a foreign key of public.pets is in the way");
  }

  @Test
  void aKeyThatTheSourceOutgrewIsRefused() throws SQLException {
    people();
    source.run(
        "alter table people drop primary key", "alter table people add primary key (id, name)");

    assertThat(refusals(follow()))
        .singleElement()
        .asString()
        .startsWith("cannot change the primary key (id)");
  }

  @Test
  void namesThatTheTargetCannotTellApartAreRefused() throws SQLException {
    source.run(
        "create table t (a int, \"A\" int, \"bell\u0007\" int)", "create table \"T\" (a int)");

    assertThat(refusals(plan())).anyMatch(reason -> reason.contains("that of another table"));
    source.run("drop table \"T\"");
    assertThat(refusals(follow()))
        .containsExactly(
            "cannot add the column A: the target takes its name for that of another column",
            "cannot add the column bell\u0007: a name or a label holds a character that a script cannot show");
    assertThat(columns("t")).containsExactly("a integer");
  }

  @Test
  void aFileGainsAndRenamesNestedFields() throws SQLException {
    String record =
        """
        {"type": "record", "name": "e", "fields": [{"name": "at", "type":
          {"type": "record", "name": "place", "fields": [%s]}}]}""";
    TableName name = TableName.of("", "events");
    Snapshot first =
        Snapshot.of(
            AvroSchemas.table(name, record.formatted("{\"name\": \"zip\", \"type\": \"int\"}")));
    Snapshot second =
        Snapshot.of(
            AvroSchemas.table(
                name,
                record.formatted(
                    """
                    {"name": "code", "aliases": ["zip"], "type": "int"},
                    {"name": "tags", "type": {"type": "array", "items": "string"}}""")));
    JdbcTarget database = JdbcTarget.of(target.connection());
    database.apply(follower.plan(first, target.snapshot()));
    target.run("insert into events values ({zip: 7})");

    Plan plan = follower.plan(first, second, target.snapshot());
    database.apply(plan);

    assertThat(steps(plan)).containsExactly("rename at.zip to code", "add at.tags");
    assertThat(target.value("select \"at\"::varchar from events"))
        .isEqualTo("{'code': 7, 'tags': NULL}");
    assertThat(follower.plan(first, second, target.snapshot()).isEmpty()).isTrue();
  }

  @Test
  void aSpellingOrADefaultFromAFileBringsNoSql() {
    DataType forged =
        DataType.builder("int); drop table t; --", DataType.Kind.INTEGER).precision(32).build();
    Table table =
        Table.builder(TableName.of("main", "t"))
            .engine("duckdb")
            .column(Column.builder("a", forged).defaultValue("1); drop table t; --").build())
            .build();

    assertThat(follower.plan(Snapshot.of(table), target.snapshot()).sql())
        .contains("\"a\" INTEGER\n")
        .doesNotContain("drop");
  }

  @Test
  void aUserCanAddADialect() throws SQLException {
    source.run("create table t (id int primary key, born date)");
    try (TestDatabase hsqldb = EmbeddedDatabases.hsqldb()) {
      Snapshot empty = hsqldb.snapshot();
      assertThatIllegalArgumentException()
          .isThrownBy(() -> follower.plan(source.snapshot(), empty))
          .withMessageContaining(
              "There are dialects for duckdb, h2, mariadb, mysql, postgresql, sqlite");
      Follower own = Follower.builder().dialect(new TwoTypes(empty.engine().orElseThrow())).build();

      JdbcTarget.of(hsqldb.connection()).apply(own.plan(source.snapshot(), empty));

      assertThat(LoadCheck.of(source.snapshot(), hsqldb.snapshot())).hasToString("every row fits");
    }
  }

  private record TwoTypes(String engine) implements TargetDialect {
    @Override
    public List<DataType> typesFor(DataType wanted, DataType current) {
      return List.of(DataType.parse("bigint"), DataType.parse("varchar(1000)"));
    }
  }
}
