package io.schemadrift.expect.support;

import static io.schemadrift.diff.Sketch.column;
import static io.schemadrift.diff.Sketch.database;
import static io.schemadrift.diff.Sketch.name;
import static io.schemadrift.diff.Sketch.snapshot;
import static io.schemadrift.diff.Sketch.table;
import static io.schemadrift.expect.SchemaAssertions.assertThatSchema;
import static io.schemadrift.expect.SchemaAssertionsTest.failure;
import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.diff.Differ;
import io.schemadrift.expect.Tolerance;
import io.schemadrift.model.Column;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Generation;
import io.schemadrift.model.ObjectAttribute;
import io.schemadrift.model.ObjectKind;
import io.schemadrift.model.SchemaObject;
import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The examples hold the verdicts on types to real Hibernate. These are the rest. */
class SupportsTest {
  private static final Generation IDENTITY = Generation.of(Generation.Kind.IDENTITY_BY_DEFAULT);

  private static String unsupported(Snapshot migrated, Snapshot entities, Tolerance... tolerated) {
    return failure(() -> assertThatSchema(migrated).supports(entities, tolerated));
  }

  private static Snapshot of(Column.Builder column) {
    return database(table("t").column(column.build()));
  }

  private static Snapshot of(String column) {
    return of(column(column));
  }

  @Test
  void everyProblemIsListed() {
    Snapshot entities =
        database(table("orders", "id int!", "note text", "qty bigint"), table("people", "id int"));
    Snapshot migrated =
        database(
            table("orders", "id int", "notes text", "qty int", "code text!"),
            table("persons", "id int"));
    assertThat(unsupported(migrated, entities))
        .isEqualTo(
            """
            The schema does not support a program written for the expected one:
              - app.orders.code: the program leaves it out, but it is required and has no default
              - app.orders.note: the column is missing. Nearest: notes, code
              - app.orders.qty: not every value of bigint fits int
              - app.people: the table is missing. Nearest: app.persons, app.orders""");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          varchar(255)   | varchar(100)  | SMALLER_SIZES
          varchar(255)[] | varchar(9)[]  | SMALLER_SIZES
          numeric(38,2)  | numeric(12,2) | SMALLER_SIZES
          float8         | numeric(12,2) | SMALLER_SIZES
          timestamp(6)   | timestamp(0)  | SMALLER_SIZES
          int            | int!          | NOT_NULL
          timestamptz    | timestamp     | TIME_ZONES
          timestamptz    | timestamp(3)  |
          timestamp      | date          |
          numeric(38,2)  | int           |
          text           | enum('a')     |
          enum('a','bb') | varchar(1)    |
          enum('a','b')  | enum('a')     |
          """)
  void aToleranceLetsOnlyItsOwnKindPass(String attribute, String column, String needed) {
    for (Tolerance tolerance : Tolerance.values()) {
      if (tolerance.name().equals(needed)) {
        assertThatSchema(of("a " + column)).supports(of("a " + attribute), tolerance);
      } else {
        assertThat(unsupported(of("a " + column), of("a " + attribute), tolerance))
            .contains("app.t.a: ");
      }
    }
  }

  @Test
  void entitiesThatRefuseNullByACheckNeverSendIt() {
    Snapshot checked = database(table("t", "a int").constraint(Constraint.check("a IS NOT NULL")));
    assertThatSchema(checked).supports(checked);
    assertThatSchema(of("a int!")).supports(checked);
  }

  @Test
  void aBitIsABoolean() {
    assertThatSchema(of("a boolean")).supports(of("a bit(1)"));
    assertThat(unsupported(of("a boolean"), of("a bit(2)"))).contains("app.t.a: ");
  }

  @Test
  void aReferenceToAnIdentityNeedsOnlyToBeAsWideAsThatIs() {
    assertThatSchema(family("int", "int")).supports(family("bigint", "bigint"));
    assertThat(unsupported(family("bigint", "int"), family("bigint", "bigint")))
        .endsWith("expected one:\n  - app.child.parent_id: not every value of bigint fits int");
  }

  private static Snapshot family(String id, String reference) {
    return family(id, reference, Constraint.Action.NO_ACTION);
  }

  private static Snapshot family(String id, String reference, Constraint.Action onDelete) {
    Constraint key = Constraint.foreignKey(List.of("parent_id"), name("parent"), List.of("id"));
    return database(
        table("parent").column(column("id " + id + "!").generation(IDENTITY).build()),
        table("child", "parent_id " + reference)
            .constraint(key.toBuilder().onDelete(onDelete).build()));
  }

  @Test
  void whatTheEntitiesLeaveToTheDatabaseMustBeDoneThere() {
    Snapshot cascading = family("int", "int", Constraint.Action.CASCADE);
    assertThatSchema(cascading).supports(cascading).supports(family("int", "int"));
    assertThat(unsupported(family("int", "int"), cascading))
        .contains("app.child: the program counts on foreign key");

    Snapshot computed = of(column("a int").generation(Generation.of(Generation.Kind.STORED, "1")));
    assertThatSchema(computed).supports(computed);
    assertThat(unsupported(of("a int"), computed)).endsWith("which does not generate it");

    assertThatSchema(of("a int")).supports(of(column("a int").defaultValue("0")));
    assertThat(unsupported(of("a int!"), of(column("a int!").defaultValue("0"))))
        .endsWith("its default 0, but it has none");
    assertThat(unsupported(of("a date"), of(column("a date").defaultValue("current_date"))))
        .contains("its default");
  }

  @Test
  void aViewOnlyHasToGiveItsValues() {
    Snapshot view = database(table("t", "a varchar(5)!", "b int!").kind(Table.Kind.VIEW));
    assertThatSchema(view).supports(of("a varchar(255)")).supports(view);
    assertThat(unsupported(view, of("a int"))).contains("different kinds of value");
    assertThat(unsupported(database(table("u", "a int")), view))
        .contains("app.t: the table is missing");
  }

  @Test
  void aDifferMapsSchemasAndIgnoresColumns() {
    Snapshot entities =
        withSequence(snapshot(table("model.t", "a int", "total int")), "model", "50");
    Snapshot migrated = withSequence(snapshot(table("t", "a int", "tenant int!")), "app", "50");
    assertThat(unsupported(migrated, entities))
        .contains("model.t: the table is missing. Nearest: app.t");
    assertThatSchema(migrated)
        .supports(
            entities,
            Differ.builder()
                .mapSchema("model", "app")
                .ignoreColumns("t", "total", "tenant")
                .build());
  }

  @Test
  void twoSchemasThatWereReadApartArePaired() {
    Snapshot both = database(table("model.t", "a int"), table("t", "a bigint"));
    assertThatSchema(both.restrict(Scope.include("app.*")))
        .supports(both.restrict(Scope.include("model.*")));
  }

  private static Snapshot withSequence(Snapshot.Builder snapshot, String schema, String step) {
    return snapshot
        .object(
            SchemaObject.builder(ObjectKind.SEQUENCE, schema, "ids")
                .attribute(ObjectAttribute.STEP, step)
                .build())
        .build();
  }

  @Test
  void nothingPassesUnread() {
    Snapshot entities = of("a int");
    assertThat(unsupported(database(table("t").unknownColumns()), entities))
        .endsWith("the columns of app.t are unknown");
    assertThat(unsupported(entities, database(table("flyway_schema_history", "a int"))))
        .contains("Nothing was compared");
    assertThat(
            unsupported(
                database(table("t", "a int"), table("u", "a int")).restrict(Scope.include("u")),
                entities))
        .contains("outside what was read");
    assertThat(unsupported(entities, withSequence(entities.toBuilder(), "app", "1")))
        .endsWith("app.ids: the sequence lies outside what was read of the schema");
    assertThat(
            unsupported(
                database(table("t", "a int").column(Column.of("b", DataType.parse("int")))),
                entities))
        .endsWith("whether it needs a value could not be read");
  }

  @Test
  void aCheckOnTheLengthIsASize() {
    Snapshot migrated = checked("a text", "char_length(a) < 11");
    assertThat(unsupported(migrated, of("a varchar(11)")))
        .endsWith("app.t.a: a check refuses the longest values of varchar(11)");
    assertThat(unsupported(migrated, checked("a text", "length(a) <= 20"))).contains("longest");
    assertThatSchema(migrated)
        .supports(migrated)
        .supports(of("a varchar(10)"))
        .supports(checked("a varchar(255)", "length(a) <= 10"))
        .supports(of("a text"), Tolerance.SMALLER_SIZES);
    assertThatSchema(checked("a text", "length(a) > 2")).supports(of("a text"));
  }

  private static Snapshot checked(String column, String condition) {
    return database(table("t", column).constraint(Constraint.check(condition)));
  }
}
