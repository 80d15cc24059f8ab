package io.schemadrift.expect;

import static io.schemadrift.diff.Sketch.database;
import static io.schemadrift.diff.Sketch.diff;
import static io.schemadrift.diff.Sketch.name;
import static io.schemadrift.diff.Sketch.table;
import static io.schemadrift.expect.SchemaAssertions.assertThatDiff;
import static io.schemadrift.expect.SchemaAssertions.assertThatSchema;
import static io.schemadrift.expect.SchemaAssertions.assertThatTable;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Differ;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.Index;
import io.schemadrift.model.Observed;
import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

public class SchemaAssertionsTest {
  private static final Snapshot SHOP =
      database(
          table("ORDERS #1", "ID int!", "CUSTOMER int", "CODE text", "DAY date")
              .constraint(Constraint.primaryKey("ID"))
              .constraint(Constraint.unique("CODE", "DAY"))
              .constraint(Constraint.check("ID > 0"))
              .constraint(Constraint.foreignKey(List.of("CUSTOMER"), name("people"), List.of()))
              .index(Index.on("DAY", "CUSTOMER"))
              .index(Index.builder().unique(true).column("DAY").build())
              .index(Index.builder().unique(true).column("CODE").predicate("ID > 9").build()),
          table("people #2", "id int"));

  public static String failure(Executable assertion) {
    return assertThrows(AssertionError.class, assertion).getMessage();
  }

  @Test
  void whatHoldsPassesAndChains() {
    SnapshotAssert schema = assertThatSchema(SHOP);
    assertThat(
            schema
                .hasTable("app.people")
                .hasTable("people", ExpectedSchema.builder().field("id").build())
                .hasNoTable("invoices")
                .hasNoTable("other.people")
                .satisfies(all -> all.hasTable("orders"))
                .matches(SHOP))
        .isSameAs(schema);
    TableAssert orders = assertThatTable(SHOP.table("orders"));
    assertThat(
            orders
                .hasColumn("id")
                .hasColumn("id", FieldType.INTEGRAL)
                .hasColumn("id", "integer")
                .hasNotNullColumn("id")
                .hasNullableColumn("code")
                .hasNoColumn("ssn")
                .hasPrimaryKey("id")
                .hasUniqueKey("id")
                .hasUniqueKey("day", "code")
                .hasUniqueKey("day")
                .hasIndex("day", "customer")
                .hasIndex("code", "day")
                .hasForeignKey(List.of("customer"), "PEOPLE"))
        .isSameAs(orders);
  }

  @Test
  void aGroupListsEveryMismatch() {
    assertThat(
            failure(
                () ->
                    assertThatSchema(SHOP)
                        .satisfies(
                            schema ->
                                schema
                                    .hasTable("peple")
                                    .hasNoTable("orders")
                                    .hasTable("people", ExpectedSchema.builder().build())
                                    .hasTable("people", table -> table.hasIndex("id"))
                                    .hasTable(
                                        "orders",
                                        table ->
                                            table
                                                .hasColumn("id", "bigint")
                                                .hasColumn("code", FieldType.DATE)
                                                .hasNullableColumn("id")
                                                .hasNotNullColumn("day")
                                                .hasNoColumn("day")
                                                .hasColumn("customer_id")
                                                .hasColumn("xy")
                                                .hasPrimaryKey("code")))))
        .isEqualTo(
            """
            12 mismatches:
              - There is no table peple. Nearest: app.people, app.ORDERS
              - There should be no table orders, but there is [app.ORDERS]
              - app.people: The contract asks for nothing
              - app.people: There is no index [id]. It has no key or index
              - app.ORDERS: The field [id] should be bigint, but is int
              - app.ORDERS: The field [code] should be Date, but is String: text
              - app.ORDERS: The field [id] should be nullable, but is not null
              - app.ORDERS: The field [day] should be not null, but is nullable
              - app.ORDERS: The forbidden field [DAY] is present
              - app.ORDERS: There is no column customer_id. Is it now CUSTOMER?
              - app.ORDERS: There is no column xy. Nearest: DAY, ID, CODE
              - app.ORDERS: The primary key should be [code], but is [ID]\
            """);
  }

  @Test
  void outsideAGroupTheFirstMismatchIsThrown() {
    TableAssert orders = assertThatTable(SHOP.table("orders"));
    assertThat(failure(() -> orders.hasUniqueKey("code").hasColumn("x")))
        .isEqualTo(
            "app.ORDERS: There is no unique key [code]. It has primary key (ID); unique (CODE, DAY);"
                + " foreign key (CUSTOMER) references app.people; index (DAY, CUSTOMER);"
                + " unique index (CODE) where ID > 9; unique index (DAY)");
    assertThat(failure(() -> orders.hasUniqueKey("day", "customer"))).contains("no unique key");
    assertThat(failure(() -> orders.hasUniqueKey("customer"))).contains("no unique key");
    assertThat(failure(() -> orders.hasIndex("customer", "day"))).contains("no index");
    assertThat(failure(() -> orders.hasForeignKey(List.of("id"), "people")))
        .contains("no foreign key [id] to people");
    assertThat(failure(() -> orders.hasForeignKey(List.of("customer"), "orders")))
        .contains("no foreign key");
  }

  @Test
  void aGroupThatEndedLeavesNothingBehind() {
    TableAssert orders = assertThatTable(SHOP.table("orders"));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> orders.satisfies(table -> table.hasColumn("x").hasPrimaryKey()));
    orders.hasColumn("id");
    assertThat(failure(() -> orders.hasIndex("x"))).startsWith("app.ORDERS: There is no index");
  }

  @Test
  void whatCouldNotBeSeenFails() {
    TableAssert unread = assertThatTable(Table.builder(name("t")).build());
    assertThat(failure(() -> unread.hasNoColumn("a")))
        .isEqualTo("app.t: The columns could not be read, so nothing was checked");
    assertThat(failure(() -> unread.hasIndex("a")))
        .isEqualTo("app.t: The source does not say whether it has the index [a]");
    assertThat(failure(() -> assertThatSchema(SHOP.restrict(Scope.include("pubic.*")))))
        .isEqualTo("Nothing was compared. The snapshot has no table in its scope: [pubic.*]");
    SnapshotAssert narrow = assertThatSchema(SHOP.restrict(Scope.include("app.p*")));
    narrow.hasNoTable("app.parts").hasNoTable("app.\"parts\"").hasNoTable("par*");
    assertThat(failure(() -> narrow.hasNoTable("peo*"))).contains("there is [app.people]");
    assertThat(failure(() -> narrow.hasNoTable("app.\"people\"")))
        .contains("there is [app.people]");
    assertThat(failure(() -> narrow.hasNoTable("orders")))
        .isEqualTo("The table orders lies outside the snapshot's scope: [app.p*]");
    assertThat(failure(() -> narrow.hasNoTable("other.parts"))).contains("outside");
    assertThat(failure(() -> narrow.matches(SHOP))).contains("leaves out app.ORDERS");
  }

  @Test
  void snapshotsMatchWhateverTheirIdentities() {
    Snapshot expected = database(table("t #1", "a int #1"));
    SnapshotAssert changed = assertThatSchema(database(table("t #7", "a text #3", "b int #4")));
    assertThatSchema(database(table("t #7", "a int #3"))).matches(expected);
    assertThat(failure(() -> changed.matches(expected)))
        .isEqualTo(
            """
            The schema differs from the expected one:
              - app.t: column a changed type from int to text
              - app.t: column b added: int\
            """);
    changed.matches(
        expected,
        Differ.builder()
            .separateDatabases()
            .ignore(ChangeType.COLUMN_ADDED, ChangeType.COLUMN_TYPE_CHANGED)
            .build());
  }

  @Test
  void aSnapshotThatLostSightOfSomethingDoesNotMatch() {
    SnapshotAssert broken = assertThatSchema(database(table("t").unknownColumns()));
    Snapshot declared = Snapshot.of(table("t", "a int").build());
    assertThat(failure(() -> broken.matches(declared)))
        .endsWith("app.t: its columns could not be read");
    assertThat(failure(() -> broken.matches(database(table("t", "a int")))))
        .endsWith(":\n  - app.t: its columns could not be read");
    broken.matches(Snapshot.of(table("t").unknownColumns().build()));
    assertThatSchema(database(table("t", "a int").comment(Observed.unknown()))).matches(declared);
  }

  @Test
  void aDiffIsJudgedForEachAudience() {
    DiffAssert none = assertThatDiff(diff(table("t", "a int"), table("t", "a int")));
    DiffAssert wider = assertThatDiff(diff(table("t", "a int"), table("t", "a bigint")));
    DiffAssert required = assertThatDiff(diff(table("t", "a int"), table("t", "a int!")));
    DiffAssert removed = assertThatDiff(diff(table("t", "a int"), table("t")));

    assertThat(none.hasNoChanges().hasExactly()).isSameAs(none);
    assertThat(wider.breaksNothing().breaksNoReaders().breaksNoWriters()).isSameAs(wider);
    required.breaksNoReaders();
    assertThat(failure(wider::hasNoChanges)).startsWith("Expected no change:\n  - app.t: column a");
    assertThat(failure(required::breaksNoWriters)).contains("a became required");
    assertThat(failure(required::breaksNothing)).contains("breaks readers or writers:");
    assertThat(failure(removed::breaksNoReaders)).doesNotContain("writers");
  }

  @Test
  void everyAssertionFailsOnADiffThatComparedNothing() {
    DiffAssert nothing = assertThatDiff(Differ.standard().diff(database(), database()));
    assertThat(failure(nothing::hasNoChanges)).contains("Nothing was compared");
    assertThat(failure(nothing::breaksNoReaders)).contains("Nothing was compared");
    assertThat(failure(nothing::hasExactly)).contains("Nothing was compared");
  }

  @Test
  void exactlyTheseChanges() {
    DiffAssert diff =
        assertThatDiff(
            Differ.standard()
                .diff(
                    database(table("t"), table("b.t")),
                    database(table("t", "x int"), table("b.t", "x int"), table("c.u"))));
    diff.hasExactly("column_added T.X", "column_added APP.t.x", "table_added u", "schema_added c");
    assertThat(
            failure(
                () ->
                    diff.hasExactly(
                        "column_added b.t.x",
                        "column_removed t.x",
                        "column_added t.y",
                        "table_created c.u",
                        "table_created u",
                        "schema_added c")))
        .isEqualTo(
            """
            The changes are not the expected ones:
              - missing: column_removed t.x
              - missing: column_added t.y
              - missing: table_created u
              - unexpected: column_added app.t.x (column x added: int)\
            """);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> diff.hasExactly("column_added"))
        .withMessageContaining("such as \"column_added orders.note\"");
  }

  @Test
  void anExactNameTakesItsOwnTwin() {
    Diff twins = diff(table("t"), table("t", "x int", "X int"));
    for (String name : List.of("t.X", "app.t.X")) {
      assertThat(failure(() -> assertThatDiff(twins).hasExactly("column_added " + name)))
          .endsWith("unexpected: column_added app.t.x (column x added: int)");
    }
  }
}
