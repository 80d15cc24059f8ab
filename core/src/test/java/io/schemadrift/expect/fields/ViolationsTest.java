package io.schemadrift.expect.fields;

import static io.schemadrift.diff.Sketch.column;
import static io.schemadrift.diff.Sketch.name;
import static io.schemadrift.diff.Sketch.table;
import static io.schemadrift.expect.ExpectedField.forbidden;
import static io.schemadrift.expect.ExpectedField.optional;
import static io.schemadrift.expect.ExpectedField.required;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.schemadrift.expect.ExpectedField;
import io.schemadrift.expect.ExpectedSchema;
import io.schemadrift.expect.FieldType;
import io.schemadrift.expect.SchemaBreachException;
import io.schemadrift.expect.Violation;
import io.schemadrift.model.Column;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Table;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ViolationsTest {
  private static ExpectedSchema.Builder contract(ExpectedField... fields) {
    ExpectedSchema.Builder contract = ExpectedSchema.builder();
    List.of(fields).forEach(contract::field);
    return contract;
  }

  private static ExpectedSchema.Builder closed(ExpectedField... fields) {
    return contract(fields).allowOtherFields(false);
  }

  private static List<String> check(ExpectedSchema.Builder contract, String... columns) {
    return check(contract, table("t", columns));
  }

  private static List<String> check(ExpectedSchema.Builder contract, Table.Builder table) {
    return contract.build().violations(table.build()).stream().map(Violation::toString).toList();
  }

  @Test
  void enforceThrowsWithEveryViolation() {
    ExpectedSchema contract =
        closed(
                forbidden("ssn"),
                required("id").nullable(false),
                required("total").ofType(FieldType.FRACTIONAL),
                required("customer_id"))
            .requireOrder(true)
            .primaryKey("id")
            .build();
    Table orders =
        table("orders", "total text", "id int", "customerId int", "ssn text")
            .constraint(Constraint.primaryKey("total", "id"))
            .build();

    SchemaBreachException breach =
        catchThrowableOfType(SchemaBreachException.class, () -> contract.enforce(orders));

    assertThat(breach)
        .hasMessage(
            """
            app.orders breaks its contract:
              - The required field [customer_id] is not present. Is it now [customerId]?
              - The unexpected field [customerId] is present
              - The field [total] should be Fractional, but is String: text
              - The forbidden field [ssn] is present
              - The field [id] should be not null, but is nullable
              - The fields should be in the order [id, total], but are in the order [total, id]
              - The primary key should be [id], but is [total, id]\
            """);
    assertThat(breach.violations())
        .isEqualTo(contract.violations(orders))
        .extracting(violation -> violation.field().orElse("-"))
        .containsExactly("customer_id", "customerId", "total", "ssn", "id", "-", "-");
    assertThat(breach.violations().get(0).suggestion()).contains("customerId");
    assertThat(breach.changes()).isEmpty();
  }

  @Test
  void enforceRefusesOnlyAContractThatAsksForNothing() {
    Table table = table("t", "a int").constraint(Constraint.primaryKey("a")).build();
    contract(required("a")).build().enforce(table);
    contract().primaryKey("A").build().enforce(table);
    closed().build().enforce(table("empty").build());
    assertThatThrownBy(() -> contract().build().enforce(table))
        .hasMessage("The contract for app.t asks for nothing");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          int           | INTEGER               | true
          varchar(20)   | CHARACTER VARYING(20) | true
          text          | CHARACTER VARYING     | true
          int[]         | array<integer>        | true
          struct<a:int> | ROW(A INTEGER)        | true
          GEOMETRY      | public.geometry       | true
          timestamp     | timestamp(3)          | true
          time(6)       | time                  | true
          time(3)[]     | time[]                | false
          timestamp(3)  | timestamp             | false
          int           | bigint                | false
          varchar(20)   | varchar(21)           | false
          timestamp     | timestamptz           | false
          enum('a')     | enum('a','b')         | false
          struct<a:int> | struct<a:int,b:int>   | false
          struct<a:int> | struct<b:int>         | false
          geometry      | geography             | false
          """)
  void anExactTypeIsComparedByWhatItHolds(String declared, String actual, boolean same) {
    assertThat(check(contract(required("a").ofExactType(declared)), "a " + actual))
        .isEqualTo(
            same
                ? List.of()
                : List.of("The field [a] should be " + declared + ", but is " + actual));
  }

  @Test
  void whatTheSourceDoesNotSayIsNotTakenOnTrust() {
    Table.Builder declared = Table.builder(name("t")).column(Column.of("a", DataType.parse("int")));
    assertThat(check(contract(required("a").nullable(true)).primaryKey("a"), declared))
        .containsExactly(
            "The field [a] should be nullable, but the source does not say whether it is",
            "The primary key should be [a], but the source does not say what it is");
  }

  @Test
  void anOptionalFieldIsCheckedOnlyIfItIsThere() {
    ExpectedSchema.Builder contract = closed(optional("a").ofType(FieldType.DATE));
    assertThat(check(contract)).isEmpty();
    assertThat(check(contract, "a date")).isEmpty();
    assertThat(check(contract, "a int")).hasSize(1);
  }

  @Test
  void caseTwinsAreNeverConfused() {
    assertThat(check(closed(required("id")), "ID int", "id int"))
        .containsExactly("The unexpected field [ID] is present");
    assertThat(check(contract(required("Id")), "ID int", "id int"))
        .containsExactly(
            "The required field [Id] is not present. [ID, id] differ only in case: name one of them exactly");
    assertThat(check(contract(required("id"), required("ID")), "ID int"))
        .containsExactly("The required field [id] is not present");
    assertThat(check(contract(forbidden("ssn")), "ssn int", "SSN int")).hasSize(2);
    assertThat(check(contract(forbidden("ssn"), required("SSN")), "SSN int")).isEmpty();
    assertThat(check(contract(optional("Id").nullable(false)), "ID int!", "id int")).hasSize(1);
  }

  @Test
  void nestedFieldsAreNamedByPath() {
    ExpectedSchema.Builder contract =
        closed(
            required("address.zip").ofType(FieldType.STRING),
            required("items.element.sku"),
            required("geo"));
    assertThat(
            check(
                contract,
                "ADDRESS struct<ZIP:text>",
                "items array<struct<sku:int>>",
                "geo struct<x:int>"))
        .isEmpty();
    assertThat(
            check(
                contract,
                "address struct<zip_code:text>",
                "items array<struct<sku:int,n:struct<m:int>>>",
                "geo int"))
        .containsExactly(
            "The required field [address.zip] is not present. Is it now [address.zip_code]?",
            "The unexpected field [address.zip_code] is present",
            "The unexpected field [items.element.n] is present");
    assertThat(check(closed(required("m.value")), "m map<text,int>")).isEmpty();
    assertThat(check(closed(required("a.b.c")), "a struct<b:struct<>>"))
        .containsExactly("The required field [a.b.c] is not present");
  }

  @Test
  void forbiddingANestedFieldDoesNotCloseItsStruct() {
    assertThat(check(closed(required("a"), forbidden("a.ssn")), "a struct<x:int,ssn:int>"))
        .containsExactly("The forbidden field [a.ssn] is present");
  }

  @Test
  void aRequiredFieldOfAnAbsentOptionalOneIsNotMissing() {
    ExpectedSchema.Builder contract = contract(optional("a"), required("A.b"), required("ab"));
    assertThat(check(contract, "ab int")).isEmpty();
    assertThat(check(contract, "ab int", "a struct<z:int>"))
        .containsExactly("The required field [A.b] is not present");
    assertThat(check(contract)).containsExactly("The required field [ab] is not present");
    assertThat(check(contract(required("a"), required("a.b")))).hasSize(2);
  }

  @Test
  void aColumnWithADotWinsOverAPathUnlessThatIsQuoted() {
    ExpectedField column = required("a.b").ofType(FieldType.DATE);
    ExpectedField nested = required("\"a\".\"b\"").ofType(FieldType.INTEGRAL);
    assertThat(check(closed(column, nested), "a struct<b:int>", "a.b date")).isEmpty();
    assertThat(check(closed(column, nested), "a.b date", "a struct<b:int>")).isEmpty();
    assertThat(check(contract(forbidden("\"a\".\"b\"")), "a.b date", "a struct<b:int>"))
        .containsExactly("The forbidden field [\"a\".\"b\"] is present");
  }

  @Test
  void orderIsRelativeAndAmongSiblings() {
    ExpectedSchema.Builder contract =
        contract(required("s.x"), required("a"), optional("b"), required("s"), required("s.y"))
            .requireOrder(true);
    assertThat(check(contract, "z int", "a int", "k int", "s struct<x:int,y:int>")).isEmpty();
    assertThat(check(contract, "a int", "s struct<y:int,x:int>"))
        .containsExactly(
            "The fields should be in the order [s.x, s.y], but are in the order [s.y, s.x]");
  }

  private static String suggestion(ExpectedField missing, Table.Builder table) {
    return contract(missing, optional("kept_name")).build().violations(table.build()).stream()
        .flatMap(violation -> violation.suggestion().stream())
        .findFirst()
        .orElse("none");
  }

  @Test
  void aMissingFieldSuggestsItsLikelyNewName() {
    assertThat(suggestion(required("email"), table("t", "phone text", "email_address text")))
        .isEqualTo("email_address");
    assertThat(suggestion(required("revenue"), table("t", "cost int"))).isEqualTo("none");
    assertThat(suggestion(required("name"), table("t", "kept_name text"))).isEqualTo("none");
    assertThat(suggestion(required("zip"), table("t", "address struct<zip:text>")))
        .isEqualTo("address.zip");
    assertThat(suggestion(required("zip"), table("t", "address struct<zip_code:text>")))
        .isEqualTo("none");
    assertThat(suggestion(required("address.zip"), table("t", "address_zip text")))
        .isEqualTo("address_zip");
    assertThat(
            suggestion(
                required("total").ofType(FieldType.FRACTIONAL),
                table("t", "total_text text", "total_real real")))
        .isEqualTo("total_real");
    assertThat(
            suggestion(
                required("revenue"),
                table("t", "revenue_eur int")
                    .column(column("sales int").formerNames(List.of("revenue")).build())))
        .isEqualTo("sales");
  }

  @Test
  void namesFromACatalogStayOnOneLine() {
    Table table = table("t", "a\n\u001b[2J int").build();
    assertThat(closed().build().evaluate(table).orElseThrow().message())
        .isEqualTo("Unexpected fields [a\\n\\u001b[2J] are present");
    assertThat(closed().build().violations(table).get(0).message()).doesNotContain("\n");
  }
}
