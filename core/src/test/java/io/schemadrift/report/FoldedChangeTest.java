package io.schemadrift.report;

import static io.schemadrift.diff.Sketch.column;
import static io.schemadrift.diff.Sketch.database;
import static io.schemadrift.diff.Sketch.table;
import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.diff.Audience;
import io.schemadrift.diff.Change;
import io.schemadrift.diff.ChangeSelector;
import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Differ;
import io.schemadrift.diff.Impact;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.Index;
import io.schemadrift.model.ObjectKind;
import io.schemadrift.model.SchemaObject;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class FoldedChangeTest {
  private static Snapshot tenants(int count, Function<String, Table.Builder> table) {
    return database(
        IntStream.rangeClosed(1, count)
            .mapToObj("t%03d"::formatted)
            .map(table)
            .toArray(Table.Builder[]::new));
  }

  private static Table.Builder customers(String schema) {
    return table(schema + ".customers #" + schema, "id int #1", "fax text #2")
        .index(Index.on("id"));
  }

  private static Table.Builder withPhone(String schema) {
    return customers(schema).column(column("phone text #3").build());
  }

  private static Diff migration(int count, Function<String, Table.Builder> after) {
    return Differ.standard()
        .diff(tenants(count, FoldedChangeTest::customers), tenants(count, after));
  }

  private static List<Integer> sizes(List<Change> changes) {
    return FoldedChange.fold(changes, List.of()).stream().map(one -> one.changes().size()).toList();
  }

  @Test
  void oneMigrationOfManyTenantsIsOneLineThatNamesTheStraggler() {
    Function<String, Table.Builder> after = t -> t.equals("t188") ? customers(t) : withPhone(t);
    Diff diff = migration(200, after);
    DiffReport report = DiffReport.of(diff).stragglersAmong(tenants(200, after).tables());
    assertThat(report.text())
        .isEqualTo(
            """
            199 changes in 199 tables: 199 safe

            *.customers in 199 schemas (t001, t002, t003 and 196 more)
              SAFE      column phone added: text
                        not in t188
            """);
    assertThat(report.markdown())
        .endsWith(
            """
            ### \\*.customers in 199 schemas (t001, t002, t003 and 196 more)

            | Change | Readers | Writers |
            |---|---|---|
            | column phone added: text (not in t188) | safe | safe |
            """);
    assertThat(DiffReport.text(diff)).containsOnlyOnce("phone").doesNotContain("not in");
  }

  static Stream<Function<String, Table.Builder>> migrations() {
    Function<String, Function<String, Table.Builder>> fax =
        sketch ->
            t -> customers(t).columns(List.of(column("id int #1").build(), column(sketch).build()));
    return Stream.of(
        FoldedChangeTest::withPhone,
        t -> customers(t).columns(List.of(column("id int #1").build())),
        fax.apply("telefax text #2"),
        fax.apply("fax varchar(9) #2"),
        fax.apply("fax text! #2"),
        t -> customers(t).comment("People"),
        t -> customers(t).name(TableName.of(t, "clients")),
        t -> customers(t).constraint(Constraint.unique("fax")),
        t -> customers(t).index(Index.on("fax")),
        t -> customers(t).indexes(List.of()));
  }

  @ParameterizedTest
  @MethodSource("migrations")
  void aSchemaThatGotTheChangeEarlierIsNoStraggler(Function<String, Table.Builder> migrated) {
    Snapshot before = tenants(5, t -> t.equals("t001") ? migrated.apply(t) : customers(t));
    Snapshot after = tenants(5, t -> t.equals("t004") ? customers(t) : migrated.apply(t));
    assertThat(FoldedChange.fold(Differ.standard().diff(before, after).changes(), after.tables()))
        .singleElement()
        .satisfies(
            one -> {
              assertThat(one.schemas()).containsExactly("t002", "t003", "t005");
              assertThat(one.stragglers()).containsExactly("t004");
            });
  }

  @Test
  void aNamesakeInAnUnrelatedSchemaIsNoStraggler() {
    List<Table> now = new ArrayList<>(tenants(3, FoldedChangeTest::withPhone).tables());
    now.addAll(
        database(
                table("billing.customers", "id int", "card text", "plan text"),
                table("billing.cards", "id int"),
                table("billing.plans", "id int"),
                table("old.customers", "id int", "telex text", "pager text"))
            .tables());
    assertThat(FoldedChange.fold(migration(3, FoldedChangeTest::withPhone).changes(), now))
        .flatMap(FoldedChange::stragglers)
        .containsExactly("old");
  }

  @Test
  void twoSchemasAreListedOneByOne() {
    assertThat(DiffReport.text(migration(2, FoldedChangeTest::withPhone)))
        .contains("t001.customers\n", "t002.customers\n");
  }

  @Test
  void aKeyIntoAnotherTenantIsAnotherChange() {
    Diff diff =
        migration(
            4,
            t ->
                customers(t)
                    .constraint(
                        Constraint.foreignKey(
                            List.of("id"),
                            TableName.of(t.equals("t004") ? "t001" : t, "people"),
                            List.of("id"))));
    assertThat(FoldedChange.fold(diff.changes(), List.of()))
        .map(FoldedChange::toString)
        .containsExactly(
            "*.customers in 3 schemas (t001, t002, t003): foreign key (id) references *.people (id) added",
            "t004.customers: foreign key (id) references t001.people (id) added");
  }

  @Test
  void whatTheWordsLeaveOutCountsToo() {
    assertThat(sizes(migration(4, t -> customers(t).comment("x".repeat(200) + t)).changes()))
        .containsExactly(1, 1, 1, 1);
    Snapshot created = tenants(4, t -> t.equals("t002") ? withPhone(t) : customers(t));
    Snapshot empty = created.toBuilder().tables(List.of()).build();
    assertThat(sizes(Differ.standard().diff(empty, created).changes())).containsExactly(3, 1);
  }

  @Test
  void aSchemasNameInDataIsData() {
    Diff diff =
        migration(
            3,
            t ->
                customers(t)
                    .column(column("host text #3").defaultValue("'" + t + ".example'").build()));
    assertThat(sizes(diff.changes())).containsExactly(1, 1, 1);
  }

  @Test
  void anotherVerdictOrWaiverStaysApart() {
    List<Change> changes =
        new ArrayList<>(
            Differ.builder()
                .waive(ChangeSelector.any().inTables("t001.*"), "a trial")
                .build()
                .diff(
                    tenants(5, FoldedChangeTest::customers),
                    tenants(5, FoldedChangeTest::withPhone))
                .changes());
    changes.set(4, changes.get(4).toBuilder().impact(Audience.READERS, Impact.RISKY, "").build());
    assertThat(sizes(changes)).containsExactly(1, 3, 1);
  }

  @Test
  void aChangeThatAFeedHoldsTwiceIsSaidTwice() {
    List<Change> once = migration(3, FoldedChangeTest::withPhone).changes();
    assertThat(sizes(Stream.concat(once.stream(), once.stream()).toList())).containsExactly(3, 3);
  }

  @Test
  void bodiesThatAreNotShownStillTellChangesApart() {
    Function<Function<String, String>, Snapshot> withFunctions =
        body -> {
          Snapshot.Builder all = tenants(4, FoldedChangeTest::customers).toBuilder();
          for (String t : List.of("t001", "t002", "t003", "t004")) {
            all.object(
                SchemaObject.builder(ObjectKind.FUNCTION, t, "f")
                    .definition(body.apply(t))
                    .build());
          }
          return all.build();
        };
    Diff diff =
        Differ.standard()
            .diff(
                withFunctions.apply(t -> "select 1"),
                withFunctions.apply(t -> t.equals("t004") ? "select 2" : "select " + t + ".key()"));
    assertThat(DiffReport.text(diff)).contains("+ select *.key()", "+ select 2");
    assertThat(DiffReport.of(diff).withoutBodies().text())
        .contains("\n3 schemas (t001, t002, t003)\n", "\nschema t004\n")
        .doesNotContain("select");
  }
}
