package io.schemadrift.expect.golden;

import static io.schemadrift.diff.Sketch.column;
import static io.schemadrift.diff.Sketch.database;
import static io.schemadrift.diff.Sketch.name;
import static io.schemadrift.diff.Sketch.snapshot;
import static io.schemadrift.diff.Sketch.table;
import static io.schemadrift.expect.SchemaAssertions.assertThatSchema;
import static io.schemadrift.expect.SchemaAssertionsTest.failure;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.Differ;
import io.schemadrift.diff.Impact;
import io.schemadrift.expect.DriftGate;
import io.schemadrift.expect.SnapshotAssert;
import io.schemadrift.fleet.Fleet;
import io.schemadrift.json.SchemaJson;
import io.schemadrift.model.Column;
import io.schemadrift.model.ColumnProfile;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Fact;
import io.schemadrift.model.Generation;
import io.schemadrift.model.Index;
import io.schemadrift.model.Observed;
import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.Warning;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GoldenFileTest {
  private static final Snapshot SHOP = database(table("orders", "id int!", "email text"));

  private Path file;

  @BeforeEach
  void nameAFile(@TempDir Path directory) {
    file = directory.resolve("new/schema.json");
  }

  private Snapshot update(Snapshot snapshot) {
    System.setProperty("schemadrift.updateGolden", "true");
    try {
      assertThatSchema(snapshot).matchesGoldenFile(file);
    } finally {
      System.clearProperty("schemadrift.updateGolden");
    }
    return SchemaJson.readSnapshot(file);
  }

  private String mismatch(Snapshot snapshot) {
    return failure(() -> assertThatSchema(snapshot).matchesGoldenFile(file));
  }

  @Test
  void aMissingFileSaysHowToCreateIt() {
    assertThat(mismatch(SHOP))
        .isEqualTo(
            "The golden file %s does not exist.\nTo create it, run the test with -Dschemadrift.updateGolden=true, and commit the file.",
            file);
    assertThat(file).doesNotExist();
  }

  @Test
  void aFileHoldsTheFactsThatItRead() {
    Column.Builder id = column("id int");
    Snapshot withFacts =
        database(table("t").column(id.build()).knows(Fact.NO_DEFAULT, Fact.REPLICA_IDENTITY));
    Snapshot changed =
        database(
            table("t")
                .column(id.fact(Fact.NO_DEFAULT, Fact.YES).build())
                .knows(Fact.NO_DEFAULT)
                .fact(Fact.REPLICA_IDENTITY, "full"));
    update(database(table("t", "id int")));
    assertThatSchema(changed).matchesGoldenFile(file);

    update(withFacts);
    assertThat(mismatch(changed))
        .contains("replica identity from default to full", "not even null");
  }

  @Test
  void aChangeFailsUntilTheFileIsUpdated() {
    update(SHOP);
    Snapshot changed = database(table("orders", "id int!", "email text", "note text"));
    assertThat(mismatch(changed))
        .isEqualTo(
            """
            The schema differs from the golden file %s:
              - app.orders: column note added: text
            If that is intended, run the test with -Dschemadrift.updateGolden=true, and commit the file.\
            """,
            file);
    SnapshotAssert schema = assertThatSchema(changed);
    schema.matchesGoldenFile(file, Differ.builder().ignore(ChangeType.COLUMN_ADDED).build());
    update(changed);
    assertThat(schema.matchesGoldenFile(file)).isSameAs(schema);
  }

  @Test
  void neitherARenameNorAScopeNorAnEngineHidesAMismatch() {
    update(
        database(table("orders", "id int!", "email text"), table("z"))
            .restrict(Scope.include("o*")));
    assertThat(mismatch(database(table("orders", "id int!", "e_mail text")))).contains("e_mail");
    assertThat(mismatch(database(table("order", "id int!", "email text")))).contains("app.order:");
    assertThat(mismatch(SHOP.toBuilder().table(table("z").build()).build()))
        .contains("app.z: table created");
    assertThat(mismatch(Snapshot.of(table("orders", "id int!", "email text").build())))
        .contains("The file is of engine, but the schema is of no engine");
    assertThat(mismatch(database(table("orders").unknownColumns())))
        .contains("its columns could not be read");
  }

  /** One schema, with everything that may vary derived from {@code run}. */
  private static Snapshot instance(int run, String newline) {
    String db = "db" + run;
    DataType struct =
        DataType.structOf(column("x int #" + run).build()).toBuilder().identity(db).build();
    String text = "'a" + newline + "b'";
    Table.Builder orders =
        table(db + ".orders #" + run, "id int! #" + run)
            .column(
                column("n int!")
                    .defaultValue("nextval('seq" + run + "')")
                    .generation(Generation.of(Generation.Kind.SERIAL))
                    .build())
            .column(column("d text").defaultValue(text).comment(text).build())
            .column(
                column("g text").generation(Generation.of(Generation.Kind.STORED, text)).build())
            .column(column("p int").profile(ColumnProfile.builder(run, 0).build()).build())
            .column(Column.of("list", DataType.arrayOf(struct)))
            .column(Column.of("map", DataType.mapOf(struct, struct)))
            .constraint(Constraint.check("d <> " + text).toBuilder().name("c" + run).build())
            .constraint(Constraint.foreignKey(List.of("id"), name(db + ".orders"), List.of("n")))
            .index(Index.builder().name("i" + run).column("id").predicate("d = " + text).build())
            .partitioning(Observed.of("list (" + text + ")"))
            .comment(text)
            .uuid(db)
            .trait(Table.Trait.NOT_SELECTABLE, run == 1);
    Table.Builder view =
        table(db + ".v")
            .kind(Table.Kind.VIEW)
            .viewDefinition(Observed.of("select 1 from `" + db + "`.`orders`"));
    return Snapshot.builder()
        .engine("engine")
        .database(db)
        .origin(db)
        .schemaless(true)
        .scope(Scope.include(db + ".*"))
        .warning(Warning.of(Warning.INVALID_INDEX, "i" + run))
        .table(orders.build())
        .table(view.build())
        .table(table(db + (run == 1 ? ".flyway_schema_history" : ".DATABASECHANGELOG")).build())
        .build();
  }

  @Test
  void theFileHoldsNothingThatVaries() throws IOException {
    update(instance(1, "\n"));
    String first = Files.readString(file);
    assertThatSchema(instance(2, "\r\n")).matchesGoldenFile(file);
    update(instance(2, "\r\n"));
    assertThat(Files.readString(file)).isEqualTo(first).doesNotContain("db1", "flyway", "seq1");
  }

  @Test
  void theFileHoldsEverythingElse() {
    Snapshot stable =
        snapshot(
                table("t", "a map<text,struct<x:int not null>>", "b int[]")
                    .column(column("c int").defaultValue("1").comment("note").build())
                    .column(
                        column("e int")
                            .defaultValue("2")
                            .generation(Generation.of(Generation.Kind.ON_UPDATE, "3"))
                            .build())
                    .column(
                        column("d int")
                            .generation(Generation.of(Generation.Kind.VIRTUAL, "c + 1"))
                            .build())
                    .constraint(Constraint.primaryKey("c"))
                    .constraint(Constraint.foreignKey(List.of("c"), name("u"), List.of("c")))
                    .unknownConstraints(Constraint.Kind.CHECK)
                    .index(Index.builder().column("d").predicate("d > 0").build())
                    .partitioning("range (c)")
                    .comment("table"),
                Table.builder(name("v")).kind(Table.Kind.VIEW).viewDefinition("app.t"))
            .schema("empty")
            .origin(null)
            .build();
    List<Table> marked =
        stable.tables().stream()
            .map(t -> t.toBuilder().trait(Table.Trait.GOLDEN, true).build())
            .toList();
    assertThat(update(stable)).isEqualTo(stable.toBuilder().tables(marked).build());
  }

  @Test
  void aSerialColumnThatLosesItsCounterIsAMismatch() {
    Column serial =
        column("n int")
            .defaultValue("nextval('t_n_seq')")
            .generation(Generation.of(Generation.Kind.SERIAL))
            .build();
    update(database(table("t").column(serial)));
    assertThat(mismatch(database(table("t", "n int")))).contains("column n changed default");
  }

  @Test
  void ofSeveralDatabasesOnlyTheOwnLosesItsName() {
    Snapshot.Builder two =
        snapshot(table("app.t"), table("shared.t")).schemaless(true).database("app");
    assertThat(update(two.build()).schemas()).containsExactly("main", "shared");
    assertThat(update(SHOP.toBuilder().schemaless(true).build()).schemas()).containsExactly("main");
    assertThat(update(two.schema("main").build()).schemas())
        .containsExactly("app", "main", "shared");
  }

  /** Through every way of comparing but the assertion, and with the file on either side. */
  private static void assertNoChange(Snapshot golden, Snapshot live) {
    Differ names = Differ.builder().compareNames().build();
    assertThat(names.diff(golden, live).changes()).isEmpty();
    assertThat(names.diff(live, golden).changes()).isEmpty();
    assertThat(names.diff(golden.table("orders"), live.table("orders")).changes()).isEmpty();
    assertThatSchema(live).matches(golden).matches(golden, names);
    DriftGate.failOn(Impact.SAFE).enforce(golden, live);
    assertThat(Fleet.builder().member("file", golden).member("live", live).build().odd()).isEmpty();
  }

  @Test
  void theFileShowsNoChangeAgainstAnyDatabaseOfItsDdl() {
    Snapshot golden = update(instance(1, "\r\n"));
    assertNoChange(golden, instance(1, "\r\n"));
    assertNoChange(golden, instance(2, "\n"));
  }

  @Test
  void theFileRecordsItsScope() {
    Snapshot live = instance(1, "\n").toBuilder().table(table("db1.locks").build()).build();
    Snapshot golden = update(live.restrict(Scope.all().exclude("db1.lock?")));
    assertThat(golden.scope()).isEqualTo(Scope.include("main.*").exclude("main.lock?"));
    assertNoChange(golden, live);
  }

  @Test
  void theOwnOfSeveralDatabasesIsFoundAgain() {
    Snapshot two =
        snapshot(table("app.orders"), table("shared.t")).schemaless(true).database("app").build();
    assertNoChange(update(two), two);
  }

  @Test
  void aChangeAgainstTheFileHasTheDatabasesOwnNames() {
    Snapshot live = instance(2, "\n");
    Table indexed =
        live.table("orders").toBuilder()
            .index(Index.builder().name("by_p").column("p").build())
            .build();
    Snapshot changed = live.toBuilder().tables(List.of(indexed, live.table("v"))).build();
    assertThat(
            DriftGate.failOn(Impact.SAFE)
                .using("db2.orders")
                .evaluate(update(instance(1, "\n")), changed)
                .changes())
        .singleElement()
        .satisfies(change -> assertThat(change.table()).contains(name("db2.orders")))
        .satisfies(change -> assertThat(change.index().flatMap(Index::name)).contains("by_p"));
  }

  @Test
  void aFileOfTheFirstReleaseIsKnownByWhatItLacks() {
    String unmarked =
        """
        {"format_version": 1, "engine": "engine", "tables": [{"schema": "app", "name": "orders",
          "columns": [{"name": "id", "type": "int", "nullable": false, "default": null}],
          "constraints": [{"kind": "primary_key", "columns": ["id"]}]}]}
        """;
    Snapshot live =
        snapshot(
                table("orders", "id int!").constraint(Constraint.primaryKey("id")),
                table("flyway_schema_history"))
            .database("shop")
            .build();
    assertNoChange(SchemaJson.readSnapshot(unmarked), live);
    for (String plain :
        List.of(
            unmarked.replace("\"tables\"", "\"database\": \"shop\", \"tables\""),
            unmarked.replace("\"kind\"", "\"name\": \"pk\", \"kind\""),
            unmarked.replace(", \"default\": null", ""))) {
      assertThat(failure(() -> assertThatSchema(live).matches(SchemaJson.readSnapshot(plain))))
          .contains("flyway_schema_history: table created");
    }
  }

  @Test
  void aFileAsWindowsSavesItStillMatches() throws IOException {
    update(SHOP);
    String text = Files.readString(file).replace("\n", "\r\n").replace("\"text\"", "\"TEXT\"");
    Files.writeString(file, "\uFEFF" + text, StandardCharsets.UTF_16LE);
    assertThatSchema(SHOP).matchesGoldenFile(file);
  }

  @Test
  void aFileThatCannotBeReadOrWrittenSaysWhy() throws IOException {
    update(SHOP);
    Files.writeString(file, "{\"format_version\": 1,\n\"tables\": 7}");
    assertThat(mismatch(SHOP)).contains("at tables", "To write it anew, run the test with");
    file = file.resolve("below-a-file.json");
    assertThatThrownBy(() -> update(SHOP)).hasMessageContaining("Cannot create the directory");
  }

  @Test
  void migrationsThatMadeNoTableNeverMakeAFile() {
    assertThat(failure(() -> update(database(table("flyway_schema_history")))))
        .isEqualTo(
            "Nothing was compared. The snapshot has no table but those of Flyway or Liquibase");
    assertThat(file).doesNotExist();
  }

  @Test
  void aFileHoldsTheTablesOfOtherMigrationTools() {
    assertThat(update(database(table("schema_migrations", "version text"))).tables()).hasSize(1);
  }
}
