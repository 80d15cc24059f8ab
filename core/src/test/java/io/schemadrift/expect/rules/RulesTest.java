package io.schemadrift.expect.rules;

import static io.schemadrift.diff.Sketch.database;
import static io.schemadrift.diff.Sketch.name;
import static io.schemadrift.diff.Sketch.table;
import static io.schemadrift.expect.SchemaAssertions.assertThatSchema;
import static io.schemadrift.expect.SchemaAssertionsTest.failure;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.schemadrift.expect.Rule;
import io.schemadrift.expect.Rules;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Fact;
import io.schemadrift.model.Index;
import io.schemadrift.model.Table;
import java.util.List;
import org.junit.jupiter.api.Test;

class RulesTest {
  private static Table.Builder keyed(String name, String... columns) {
    return table(name, columns).constraint(Constraint.primaryKey(columns[0].split(" ", -1)[0]));
  }

  private static Table.Builder child(String type) {
    return table("child", "parent_id " + type)
        .constraint(Constraint.foreignKey(List.of("parent_id"), name("parent"), List.of()));
  }

  private static void holds(Rule rule, Table.Builder... tables) {
    assertThatSchema(database(tables)).follows(rule);
  }

  private static String broken(Rule rule, Table.Builder... tables) {
    return failure(() -> holds(rule, tables));
  }

  @Test
  void everyBreachOfEveryRuleIsListed() {
    assertThat(
            failure(
                () ->
                    assertThatSchema(database(child("int"), table("parent", "at timestamp")))
                        .follows(
                            Rules.primaryKeys(),
                            Rules.snakeCaseNames(),
                            Rules.indexedForeignKeys(),
                            Rules.timestampsHaveZones())))
        .isEqualTo(
            """
            Every table should have a primary key:
              - app.child: it has none
              - app.parent: it has none
            Every foreign key should have an index:
              - app.child: no index starts with (parent_id)
            Every timestamp should have a time zone:
              - app.parent: at is timestamp""");
  }

  @Test
  void migrationToolsTablesViewsAndExceptionsAreSkipped() {
    Table.Builder[] tables = {
      keyed("orders", "id int"),
      table("DATABASECHANGELOG", "id int"),
      table("Legacy_orders", "id int"),
      table("old.orders", "id int"),
      table("search", "body text").fact(Fact.MODULE, "fts5"),
      table("totals", "id int").kind(Table.Kind.VIEW)
    };
    Rule rule = Rules.primaryKeys().except("legacy_*");
    holds(rule.except("old.*"), tables);
    holds(rule.only("app.*"), tables);
    assertThat(broken(rule, tables)).endsWith("key:\n  - old.orders: it has none");
    assertThat(broken(rule.only("app.*").includingViews(), tables))
        .endsWith("key:\n  - app.totals: it has none");
  }

  @Test
  void aRuleThatMatchedNothingFailsUnlessThatIsAllowed() {
    Table.Builder orders = keyed("orders", "id int");
    assertThat(broken(Rules.indexedForeignKeys(), orders))
        .isEqualTo(
            "Every foreign key should have an index, but the rule matched no foreign key. If that is intended, add allowEmpty()");
    assertThat(broken(Rules.primaryKeys().except("*"), orders)).contains("matched no table");
    assertThat(broken(Rules.primaryKeys().only("ordrs"), orders)).contains("matched no table");
    assertThat(broken(Rules.primaryKeys(), keyed("flyway_schema_history", "id int")))
        .contains("matched no table");
    holds(Rules.timestampsHaveZones().allowEmpty().except("x"), orders);
    assertThat(broken(Rules.primaryKeys().allowEmpty(), child("int"))).contains("it has none");
  }

  @Test
  void noRulePassesOnWhatWasNotRead() {
    for (Rule rule :
        List.of(
            Rules.primaryKeys(),
            Rules.indexedForeignKeys(),
            Rules.foreignKeyTypesMatch(),
            Rules.noRedundantIndexes(),
            Rules.timestampsHaveZones(),
            Rules.snakeCaseNames(),
            Rules.indexNamesMatch(".*"),
            Rules.noColumnsNamed("x"),
            Rules.everyTable("pass", table -> true))) {
      assertThat(broken(rule.allowEmpty(), Table.builder(name("t")).unknownColumns()))
          .endsWith("could not be read");
    }
    assertThat(broken(Rules.foreignKeyTypesMatch(), child("int")))
        .endsWith("the columns of app.parent to which (parent_id) refers could not be read");
    assertThat(broken(Rules.timestampsHaveZones(), table("t", "a struct")))
        .endsWith("what a holds could not be read");
  }

  @Test
  void nestedFieldsAreReachedAndExceptedByTheirPaths() {
    Table.Builder events =
        table(
            "events",
            "at timestamptz",
            "log array<struct<seen:timestamp,ssn:text>>",
            "by map<text,timestamp>");
    assertThat(broken(Rules.timestampsHaveZones(), events))
        .endsWith(
            "zone:\n  - app.events: log.seen is timestamp\n  - app.events: by holds timestamp");
    holds(Rules.timestampsHaveZones().exceptColumns("events", "log.seen", "b?"), events);
    holds(Rules.timestampsHaveZones().exceptColumns("*", "log").exceptColumns("*", "by"), events);
    assertThat(broken(Rules.timestampsHaveZones().exceptColumns("other", "*"), events))
        .contains("log.seen");
    assertThat(broken(Rules.noColumnsNamed("*SSN", "element", "key"), events))
        .endsWith("key:\n  - app.events: column log.ssn");
  }

  @Test
  void aForeignKeyHasTheTypeOfItsTarget() {
    holds(Rules.foreignKeyTypesMatch(), child("int8"), keyed("parent", "id bigint"));
    assertThat(
            broken(
                Rules.foreignKeyTypesMatch(),
                child("varchar(30)"),
                keyed("parent", "id varchar(20)")))
        .endsWith("app.child: parent_id is varchar(30), but app.parent.id is varchar(20)");
  }

  @Test
  void ofTwoEqualIndexesOneIsRedundant() {
    Table.Builder table =
        keyed("t", "a int", "b int")
            .constraint(Constraint.unique("a"))
            .index(Index.builder().name("one").column("b").build())
            .index(Index.builder().name("two").column("b").build());
    assertThat(broken(Rules.noRedundantIndexes(), table))
        .endsWith(
            """
            others:
              - app.t: unique (a) adds nothing to primary key (a)
              - app.t: two, index (b) adds nothing to one, index (b)""");
    assertThat(broken(Rules.indexNamesMatch("o.e"), table)).endsWith("o.e:\n  - app.t: index two");
  }

  @Test
  void namesAreCheckedInViewsToo() {
    Table.Builder view =
        table("Totals", "orderId int", "SUM int", "line_2 int").kind(Table.Kind.VIEW);
    assertThat(broken(Rules.snakeCaseNames(), view))
        .endsWith(
            "case:\n  - app.Totals: its name\n  - app.Totals: column orderId\n  - app.Totals: column SUM");
    holds(Rules.snakeCaseNames(), table("PUBLIC.ORDER_ITEMS", "LINE_2 int", "quoted int"));
    assertThat(broken(Rules.snakeCaseNames(), table("PUBLIC.T", "orderId int")))
        .contains("orderId");
    holds(Rules.tableNamesMatch(".*s"), view);
    assertThat(broken(Rules.tableNamesMatch("Total"), view)).endsWith("its name");
    assertThat(broken(Rules.columnNamesMatch("\\D+"), view))
        .endsWith("+:\n  - app.Totals: column line_2");
  }

  @Test
  void aLambdaIsARule() {
    Table.Builder orders = table("orders", "id int!", "rates real[]");
    assertThat(
            broken(
                Rules.everyTable("have a comment", table -> table.comment().value().isPresent()),
                orders))
        .isEqualTo(
            "Every table should have a comment:\n  - app.orders: it fails to have a comment");
    assertThat(
            broken(
                Rules.everyColumn("be short", (table, column) -> column.name().length() < 3),
                orders))
        .isEqualTo("Every column should be short:\n  - app.orders: column rates");
    assertThat(
            broken(Rules.everyType("be exact", type -> type.kind() != DataType.Kind.FLOAT), orders))
        .isEqualTo("Every type should be exact:\n  - app.orders: rates holds real");
  }

  @Test
  void aRuleThatSaysNothingIsRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> assertThatSchema(database(child("int"))).follows());
    assertThatIllegalArgumentException().isThrownBy(Rules::noColumnsNamed);
    assertThatIllegalArgumentException().isThrownBy(Rules.primaryKeys()::only);
    assertThatIllegalArgumentException().isThrownBy(() -> Rules.everyTable(" ", table -> true));
  }

  @Test
  void theTablesOfEveryMigrationToolAreSkipped() {
    for (String name : List.of("DATABASECHANGELOG", "schema_migrations", "goose_db_version")) {
      assertThat(broken(Rules.primaryKeys(), keyed(name, "id int"))).contains("matched no table");
    }
  }
}
