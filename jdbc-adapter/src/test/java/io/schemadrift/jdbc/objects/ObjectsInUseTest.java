package io.schemadrift.jdbc.objects;

import static io.schemadrift.expect.SchemaAssertions.assertThatDiff;
import static io.schemadrift.expect.SchemaAssertions.assertThatSchema;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.schemadrift.diff.ChangeSelector;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Differ;
import io.schemadrift.diff.Impact;
import io.schemadrift.expect.DriftGate;
import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.jdbc.fixtures.EmbeddedDatabases;
import io.schemadrift.jdbc.fixtures.TestDatabase;
import io.schemadrift.jdbc.h2.H2Test;
import io.schemadrift.model.ObjectAttribute;
import io.schemadrift.model.ObjectKind;
import io.schemadrift.model.SchemaObject;
import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Warning;
import io.schemadrift.monitor.FeedEntry;
import io.schemadrift.monitor.History;
import io.schemadrift.monitor.Monitor;
import io.schemadrift.monitor.Refresh;
import io.schemadrift.report.DiffReport;
import io.schemadrift.source.SnapshotSource;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Objects in scopes, reports, assertions, gates and monitors. */
class ObjectsInUseTest {
  private static final String OTHER_SECRET =
      "CREATE ALIAS stamp AS $$ String stamp(String text) {\n  return text + \"key-two\";\n} $$";

  private TestDatabase database;
  private Snapshot before;

  @BeforeEach
  void createShop() throws SQLException {
    database =
        H2Test.inMemory("")
            .run(
                "CREATE SCHEMA lib",
                "CREATE SEQUENCE lib.order_ids",
                "CREATE SEQUENCE spare_ids",
                OTHER_SECRET.replace("two", "one"),
                "CREATE TABLE orders (id BIGINT DEFAULT NEXT VALUE FOR lib.order_ids, CONSTRAINT one_each UNIQUE (id))",
                "CREATE TABLE notes (text VARCHAR(9))",
                "CREATE INDEX by_text ON notes (text)",
                "CREATE FORCE TRIGGER audit AFTER INSERT ON orders CALL 'shop.Audit'");
    before = database.snapshot();
  }

  @AfterEach
  void close() throws SQLException {
    database.close();
  }

  private Diff after(String... ddl) throws SQLException {
    return Differ.standard().diff(before, database.run(ddl).snapshot());
  }

  private List<String> objectsIn(Scope scope) {
    Snapshot snapshot = database.snapshot(scope);
    assertThat(snapshot.objects()).isEqualTo(before.restrict(scope).objects());
    return snapshot.objects().stream().map(SchemaObject::name).toList();
  }

  @Test
  void aTableBringsWhatItUsesAndASchemaAllThatItHas() {
    assertThat(objectsIn(Scope.include("public.orders"))).containsExactly("ORDER_IDS", "AUDIT");
    assertThat(objectsIn(Scope.include("public.notes"))).isEmpty();
    assertThat(objectsIn(Scope.include("public.*").exclude("orders")))
        .containsExactly("SPARE_IDS", "STAMP");
  }

  @Test
  void anObjectThatGoesOutOfUseWasNotDropped() throws SQLException {
    Scope scope = Scope.include("public.orders");
    database.run("ALTER TABLE orders ALTER id DROP DEFAULT");

    assertThatDiff(Differ.standard().diff(before.restrict(scope), database.snapshot(scope)))
        .hasExactly("column_default_changed orders.id");
  }

  @Test
  void anObjectThatIsStillNamedWasDropped() throws SQLException {
    try (TestDatabase duck =
        EmbeddedDatabases.duckDb()
            .run(
                "CREATE MACRO rate() AS 2",
                "CREATE MACRO tax(n) AS n * rate()",
                "CREATE MACRO gross(n) AS n + tax(n)",
                "CREATE VIEW prices AS SELECT gross(1) AS price")) {
      Scope scope = Scope.include("main.prices");
      Snapshot whole = duck.snapshot(scope);
      Snapshot broken = duck.run("DROP MACRO tax").snapshot(scope);

      assertThat(Differ.standard().diff(whole, broken).changes())
          .filteredOn(change -> change.type().isOfObject())
          .map(Object::toString)
          .containsExactly("main: function tax(any) dropped");
    }
  }

  @Test
  void namesInABodyFollowAMappedSchema() {
    Function<String, Snapshot> tenant =
        schema ->
            Snapshot.builder()
                .engine("postgresql")
                .schema(schema)
                .object(
                    SchemaObject.builder(ObjectKind.FUNCTION, schema, "next_id")
                        .signature("")
                        .definition("SELECT nextval('" + schema + ".ids')")
                        .attribute(ObjectAttribute.OPTIONS, "search_path=" + schema + ", public")
                        .build())
                .build();

    assertThatDiff(
            Differ.builder().mapSchema("a", "b").build().diff(tenant.apply("a"), tenant.apply("b")))
        .hasNoChanges();
  }

  @Test
  void aRefreshOfOneTableTellsOfWhatItUses() throws SQLException {
    try (Monitor monitor = Monitor.builder("shop", JdbcSource.of(database.connection())).build()) {
      monitor.refresh();
      database.run("ALTER SEQUENCE lib.order_ids INCREMENT BY 50", "DROP SEQUENCE spare_ids");

      assertThat(monitor.refresh(Refresh.of("orders")).entries())
          .map(FeedEntry::objectName)
          .containsExactly("ORDER_IDS");
    }
  }

  @Test
  void aSchemaWithOnlyObjectsIsCompared() {
    Snapshot lib = database.snapshot(Scope.include("lib.*"));

    assertThat(Differ.standard().diff(lib, lib).warnings()).isEmpty();
    assertThat(Differ.warnings(lib)).isEmpty();
  }

  @Test
  void aSkippedKindIsNotComparedAndItsLossIsAWarning() throws SQLException {
    database.run("DROP TRIGGER audit");
    Snapshot skipped =
        JdbcSource.builder(database.connection())
            .skipObjects(ObjectKind.TRIGGER)
            .build()
            .snapshot();
    Diff diff = Differ.standard().diff(before, skipped);

    assertThat(diff.changes()).isEmpty();
    assertThat(diff.warnings()).map(Warning::code).containsExactly(Warning.BECAME_UNKNOWN);
  }

  @Test
  void objectsAreNotComparedBetweenEngines() {
    Snapshot other =
        Snapshot.builder()
            .engine("sqlite")
            .schema("PUBLIC")
            .objects(before.objectKinds(), List.of())
            .build();

    assertThat(Differ.standard().diff(before, other).changes())
        .isNotEmpty()
        .noneMatch(change -> change.type().isOfObject());
  }

  @Test
  void namesAreComparedOnRequest() throws SQLException {
    assertThatDiff(
            after(
                "ALTER INDEX by_text RENAME TO by_word",
                "ALTER TABLE orders RENAME CONSTRAINT one_each TO once"))
        .hasNoChanges();

    assertThat(Differ.builder().compareNames().build().diff(before, database.snapshot()).changes())
        .map(Object::toString)
        .containsExactly(
            "PUBLIC.NOTES: index BY_TEXT renamed to BY_WORD",
            "PUBLIC.ORDERS: constraint ONE_EACH renamed to ONCE");
  }

  @Test
  void aReportShowsTheChangedLinesAndADescriptionNone() throws SQLException {
    Diff diff = after("DROP ALIAS stamp", OTHER_SECRET);

    assertThat(DiffReport.text(diff))
        .contains("- return text + \"key-one\";\n", "+ return text + \"key-two\";\n")
        .doesNotContain("String stamp");
    assertThat(DiffReport.markdown(diff))
        .contains("```diff\n- return text + \"key-one\";\n+ return text + \"key-two\";\n```");
    assertThat(diff.toString())
        .isEqualTo("PUBLIC: function STAMP(character varying) changed: body");
  }

  @Test
  void aBodyThatTheAccountMayNotSeeIsUnknownWithAWarning() throws SQLException {
    database.run(
        "CREATE USER guest PASSWORD 'guest'",
        "GRANT SELECT ON SCHEMA public TO guest",
        "DROP ALIAS stamp",
        OTHER_SECRET);
    try (Connection guest =
        DriverManager.getConnection(database.url().replaceFirst(";.*", ""), "guest", "guest")) {
      Diff diff = Differ.standard().diff(before, JdbcSource.of(guest).snapshot());

      assertThat(diff.changes()).isEmpty();
      assertThat(diff.warnings()).map(Warning::code).contains(Warning.BODIES_UNKNOWN);
    }
  }

  @Test
  void assertionsFindObjectsAndNameTheNearest() {
    assertThatSchema(before)
        .hasSequence("order_ids")
        .hasSequence("lib.order_ids")
        .hasTrigger("orders", "audit")
        .hasFunction("stamp(character varying)");

    assertThatThrownBy(() -> assertThatSchema(before).hasSequence("order_id"))
        .hasMessageContainingAll("There is no sequence order_id", "ORDER_IDS");
    assertThatThrownBy(() -> assertThatSchema(before).hasTrigger("notes.audit"))
        .isInstanceOf(AssertionError.class);
    assertThatThrownBy(() -> assertThatSchema(before).hasObject(ObjectKind.GRANT, "guest"))
        .hasMessageContaining("does not say");
  }

  @Test
  void aGoldenFileHoldsObjects(@TempDir Path folder) throws Exception {
    Path golden = folder.resolve("golden.json");
    System.setProperty("schemadrift.updateGolden", "true");
    try {
      assertThatSchema(before).matchesGoldenFile(golden);
    } finally {
      System.clearProperty("schemadrift.updateGolden");
    }
    assertThatSchema(database.snapshot()).matchesGoldenFile(golden);

    assertThat(Files.readString(golden)).doesNotContain("used_by");
    assertThatThrownBy(
            () ->
                assertThatSchema(database.run("DROP TRIGGER audit").snapshot())
                    .matchesGoldenFile(golden))
        .hasMessageContaining("trigger AUDIT dropped");
  }

  @Test
  void aGateFeelsWhatItsTableUsesAndHeedsWaivers() throws SQLException {
    Diff diff = after("ALTER SEQUENCE lib.order_ids INCREMENT BY 50", "DROP SEQUENCE spare_ids");
    Differ waiving =
        Differ.builder()
            .waive(ChangeSelector.of(ChangeType.OBJECT_DROPPED).inTables("spare_*"), "unused")
            .build();

    assertThatDiff(diff).hasExactly("object_changed lib.order_ids", "object_dropped spare_ids");
    assertThat(DriftGate.failOn(Impact.RISKY).using("orders", "id").evaluate(diff).changes())
        .hasSize(1);
    assertThat(DriftGate.failOn(Impact.RISKY).using("notes").evaluate(diff).passed()).isTrue();
    assertThat(DriftGate.failOn(Impact.BREAKING).evaluate(diff).passed()).isFalse();
    assertThat(
            DriftGate.failOn(Impact.BREAKING)
                .differ(waiving)
                .evaluate(before, database.snapshot())
                .passed())
        .isTrue();
  }

  @Test
  void aBaselineRemembersAKindThatCouldNotBeRead(@TempDir Path folder) throws SQLException {
    Path baseline = folder.resolve("baseline.json");
    DriftGate gate = DriftGate.failOn(Impact.BREAKING);
    gate.enforceAndRecord(baseline, before);
    gate.enforceAndRecord(
        baseline,
        before.withObjectsOf(List.of(ObjectKind.TRIGGER)).toBuilder()
            .warning(Warning.of(Warning.OBJECTS_UNKNOWN, "refused"))
            .build());
    database.run("DROP SEQUENCE spare_ids");

    assertThatThrownBy(() -> gate.enforceAndRecord(baseline, database.snapshot()))
        .hasMessageContaining("sequence SPARE_IDS dropped");
  }

  @Test
  void aMonitorGainsObjectsWithoutAChangeAndThenRecordsTheirs() throws SQLException {
    History history = History.inMemory();
    AtomicReference<List<ObjectKind>> read = new AtomicReference<>(List.of());
    SnapshotSource source = scope -> database.snapshot(scope).withObjectsOf(read.get());
    try (Monitor monitor = Monitor.builder("shop", source).history(history).pinned(true).build()) {
      monitor.refresh();
      read.set(List.of(ObjectKind.values()));
      assertThat(monitor.refresh().entries()).isEmpty();
      database.run("DROP SEQUENCE spare_ids", "DROP TRIGGER audit");

      List<FeedEntry> entries = monitor.refresh().entries();
      assertThat(entries)
          .map(entry -> entry.objectType() + " " + entry.objectName())
          .containsExactly("sequence SPARE_IDS", "trigger AUDIT");
      assertThat(entries).map(entry -> entry.assetId().isPresent()).containsExactly(false, true);
    }
    try (Monitor reopened = Monitor.builder("shop", source).history(history).pinned(true).build()) {
      assertThat(reopened.refresh().entries()).isEmpty();
      assertThat(reopened.refresh().outstanding().changes()).hasSize(2);
      database.run("CREATE SEQUENCE spare_ids");
      assertThat(reopened.refresh().outstanding().changes()).hasSize(1);
    }
  }
}
