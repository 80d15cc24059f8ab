package io.schemadrift.fleet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.schemadrift.diff.Change;
import io.schemadrift.diff.ChangeSelector;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.Differ;
import io.schemadrift.diff.Impact;
import io.schemadrift.expect.DriftGate;
import io.schemadrift.model.Column;
import io.schemadrift.model.DataType;
import io.schemadrift.model.ObjectKind;
import io.schemadrift.model.SchemaObject;
import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import io.schemadrift.model.Warning;
import io.schemadrift.report.FleetReport;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FleetTest {
  private static Table table(String schema, String name, String columns) {
    Table.Builder table = Table.builder(TableName.of(schema, name)).engine("postgresql");
    for (String column : columns.split(" ", -1)) {
      table.column(Column.builder(column, DataType.parse("text")).nullable(true).build());
    }
    return table.build();
  }

  /** The schemas t0, t1 and so on, each with a table of these columns or with none. */
  private static Snapshot tenants(String... columns) {
    Snapshot.Builder snapshot = Snapshot.builder().engine("postgresql");
    for (int i = 0; i < columns.length; i++) {
      snapshot.schema("t" + i);
      if (!columns[i].isEmpty()) {
        snapshot.table(table("t" + i, "customers", columns[i]));
      }
    }
    return snapshot.build();
  }

  private static Fleet fleet(String... columns) {
    return Fleet.ofSchemas(tenants(columns), "t*");
  }

  private static Fleet fleet(Differ.Builder differ, String... columns) {
    return Fleet.builder().schemas(tenants(columns), "t*").differ(differ.build()).build();
  }

  @Test
  void namesTheStraggler() {
    String[] columns = new String[200];
    Arrays.fill(columns, "id phone");
    columns[188] = "id";
    Fleet fleet = fleet(columns);

    assertThat(fleet.basis()).isEqualTo(Fleet.Basis.MAJORITY);
    assertThat(FleetReport.text(fleet))
        .isEqualTo(
            """
            199 are alike; t188 lacks customers.phone

            t188, against t0
              BREAKING  lacks customers.phone
            """);
    assertThat(fleet.diff().changes())
        .map(Change::toString)
        .containsExactly("t188.customers: column phone removed");
  }

  @Test
  void saysWhenThereIsNoMajority() {
    assertThat(fleet("a", "a b", "a b", "a c").summary())
        .startsWith(
            "No majority: 2 of 4 are alike, with the reference t1; t0 lacks customers.b; t3");
    assertThat(fleet("a b", "a", "a", "a b").summary())
        .isEqualTo(
            "No majority: a tie at 2 of 4, so the first, t0, is the reference; t1 and t2 lack customers.b");
    assertThat(fleet("", "a").reference()).isEqualTo("t1");
  }

  @Test
  void aNamedReferenceBeatsTheMajority() {
    Fleet fleet = Fleet.builder().schemas(tenants("a", "a", "a b"), "*").reference("t2").build();

    assertThat(fleet.summary())
        .isEqualTo("No other is like the reference t2; t0 and t1 lack customers.b");
  }

  @Test
  void emptySchemasProveNothing() {
    Fleet fleet = fleet("", "");

    assertThat(fleet.summary()).isEqualTo("Nothing was compared");
    assertThat(DriftGate.failOn(Impact.SAFE).evaluate(fleet.diff()).passed()).isFalse();
  }

  @Test
  void theDiffersOptionsDecideTheMajority() {
    assertThat(
            fleet(Differ.builder().ignoreColumns("*", "x_*"), "a", "a", "a b x_1", "a b x_2", "a b")
                .summary())
        .isEqualTo("3 are alike; t0 and t1 lack customers.b");
    assertThat(fleet(Differ.builder().ignoreCase(), "a", "A").odd()).isEmpty();
    assertThat(fleet(Differ.builder().ignore(ChangeType.COLUMN_MOVED), "a b", "b a").odd())
        .isEmpty();
    assertThat(fleet(Differ.builder().ignoreColumns("t2.*", "own"), "a", "a", "a own").odd())
        .isEmpty();
  }

  @Test
  void aWaiverHoldsOnlyForTheTenantThatItNames() {
    Differ.Builder differ =
        Differ.builder()
            .waive(ChangeSelector.any().inTables("t3.*"), "leaves in May")
            .waive(ChangeSelector.any().inTables("t9.*"), "a typo");
    Fleet fleet = fleet(differ, "a b", "a b", "a b", "a", "a");

    assertThat(fleet.summary())
        .isEqualTo("3 are alike; t3 lacks customers.b (waived); t4 lacks customers.b");
    assertThat(DriftGate.failOn(Impact.SAFE).evaluate(fleet.diff()).changes())
        .map(Change::schema)
        .containsExactly("t4");
    assertThat(fleet.warnings()).singleElement().asString().contains("t9.*", "matches nothing");
  }

  @Test
  void aTableThatTheScopeHidesInTheReferenceIsNotExtraElsewhere() {
    Snapshot.Builder snapshot = tenants("a", "a").toBuilder().scope(Scope.all().exclude("t0.log"));
    snapshot.table(table("t0", "log", "a")).table(table("t1", "log", "a"));

    assertThat(Fleet.ofSchemas(snapshot.build(), "t*").odd()).isEmpty();
  }

  @Test
  void aNarrowMemberIsWarnedOfAndHidesNothingAmongTheRest() {
    Fleet.Builder members = Fleet.builder();
    for (String name : List.of("narrow", "a", "b", "c")) {
      Snapshot.Builder database = Snapshot.builder().schemaless(true).database(name);
      database.scope(name.equals("narrow") ? Scope.include("customers") : Scope.all());
      database.table(table(name, "customers", "id"));
      database.table(table(name, "log", name.equals("c") ? "id" : "id at"));
      database.object(SchemaObject.builder(ObjectKind.SEQUENCE, name, "ids").build());
      members.member(name, database.build());
    }

    assertThat(members.build().summary()).isEqualTo("3 are alike; c lacks log.at");
    assertThat(members.reference("a").build().warnings())
        .singleElement()
        .asString()
        .contains(Warning.SCOPE_NARROWED, "(in narrow)");
  }

  @Test
  void whatCouldNotBeReadIsOneWarningThatNamesItsMembers() {
    Snapshot.Builder snapshot = tenants("a", "a", "a").toBuilder();
    snapshot.table(table("t0", "v", "a"));
    List.of("t1", "t2")
        .forEach(schema -> snapshot.table(Table.builder(TableName.of(schema, "v")).build()));

    assertThat(Fleet.ofSchemas(snapshot.build(), "t*").warnings())
        .singleElement()
        .asString()
        .contains(Warning.COLUMNS_UNKNOWN, "(in t1 and t2)");
  }

  @Test
  void aMappedSchemaCountsInEitherDirection() {
    Fleet.Builder members = Fleet.builder().differ(Differ.builder().mapSchema("a", "b").build());
    List<String> schemas = List.of("b", "a", "b");
    for (int i = 0; i < schemas.size(); i++) {
      members.member("db" + i, Snapshot.of(table(schemas.get(i), "t", "x")));
    }

    assertThat(members.build().summary()).isEqualTo("All 3 are alike");
    assertThat(members.differ(Differ.standard()).build().odd().get(0).differences())
        .containsExactlyInAnyOrder(
            "lacks schema b", "has an extra schema a", "lacks table b.t", "has an extra table t");
  }

  @Test
  void theGroupsAreThoseOfComparingEveryPair() {
    Random random = new Random(17);
    List<String> shapes = List.of("", "a", "a b", "b a", "a c", "a b c", "a x_1", "a b x_2", "c");
    Differ.Builder differ = Differ.builder().ignoreColumns("*", "x_*");
    for (int round = 0; round < 50; round++) {
      String[] columns =
          random
              .ints(2 + random.nextInt(150), 0, shapes.size())
              .mapToObj(shapes::get)
              .toArray(String[]::new);
      Map<String, Set<String>> expected = new HashMap<>();
      for (int i = 0; i < columns.length; i++) {
        expected
            .computeIfAbsent(columns[i].replaceAll(" x_.", ""), shape -> new HashSet<>())
            .add("t" + i);
      }
      Fleet fleet = fleet(differ, columns);

      assertThat(
              Stream.concat(Stream.of(fleet.alike()), fleet.odd().stream().map(FleetGroup::members))
                  .map(Set::copyOf))
          .containsExactlyInAnyOrderElementsOf(expected.values());
      assertThat(expected.values()).allMatch(group -> group.size() <= fleet.alike().size());
    }
  }

  @Test
  void aThousandMembersThatAllDifferGiveAShortReport() {
    Snapshot.Builder snapshot = Snapshot.builder();
    for (int i = 0; i < 1000; i++) {
      Column tenant =
          Column.builder("tenant", DataType.parse("text")).defaultValue("'t" + i + "'").build();
      snapshot.table(table("t" + i, "customers", "id").toBuilder().column(tenant).build());
    }
    Fleet fleet = Fleet.ofSchemas(snapshot.build(), "*");

    assertThat(fleet.odd()).hasSize(999);
    assertThat(fleet.summary()).endsWith("; 997 more differ in 997 other ways");
    assertThat(FleetReport.text(fleet)).hasSizeLessThan(2000).contains("and 989 more groups, of t");
    assertThat(FleetReport.markdown(fleet)).hasSizeLessThan(2500);
  }

  @Test
  void namesStayText() {
    Fleet fleet =
        Fleet.builder()
            .member("a", table("", "a", "id"))
            .member("b", table("", "b", "id"))
            .member("<b>\033[2J", table("", "c", "id *x|\ny"))
            .build();

    assertThat(FleetReport.text(fleet))
        .doesNotContain("\033")
        .hasLineCount(4)
        .contains("extra column *x|\\ny");
    assertThat(FleetReport.markdown(fleet)).doesNotContain("<b>", "\033").contains("\\*x\\|");
  }

  @Test
  void refusesWhatIsNoFleet() {
    Snapshot two = tenants("a", "a");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Fleet.ofSchemas(two, "x*"))
        .withMessage("No schema matches x*. Nearest: t0, t1");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Fleet.ofSchemas(two, "t1"))
        .withMessage("A fleet needs two members or more, but has only t1");
    assertThatIllegalArgumentException()
        .isThrownBy(Fleet.builder().schemas(two, "*").reference("t7")::build)
        .withMessage("The reference t7 is no member. Nearest: t0, t1");
    assertThatIllegalArgumentException()
        .isThrownBy(
            Fleet.builder().schemas("a", two, "*").schemas("b", two, "*").reference("t1")::build)
        .withMessage("The reference t1 could be any of a/t1 and b/t1");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Fleet.builder().member("a", two).member("a", two))
        .withMessage("Two members are named a");
    assertThatIllegalArgumentException()
        .isThrownBy(Fleet.builder().member("a", two).member("b", table("", "b", "a"))::build)
        .withMessageStartingWith("a has 2 tables");
  }

  @Test
  void isAValue() throws Exception {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(fleet("a", "a", "b"));
    }

    assertThat(new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject())
        .isEqualTo(fleet("a", "a", "b"))
        .hasSameHashCodeAs(fleet("a", "a", "b"))
        .isNotEqualTo(fleet("a", "a", "c"));
  }
}
