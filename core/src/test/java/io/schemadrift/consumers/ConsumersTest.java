package io.schemadrift.consumers;

import static io.schemadrift.diff.Impact.BREAKING;
import static io.schemadrift.diff.Impact.RISKY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.schemadrift.diff.Change;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Differ;
import io.schemadrift.model.Column;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ConsumersTest {
  private static final Column ID = column("id", "int");
  private static final Column NAME = column("name", "text");
  private static final Column FAX = column("fax", "text");
  private static final Table CUSTOMERS = table("customers", ID, NAME, FAX);

  private static Column column(String name, String type) {
    return Column.builder(name, DataType.parse(type)).nullable(true).noDefault().build();
  }

  private static Table table(String name, Column... columns) {
    return Table.builder(TableName.of("public", name)).columns(List.of(columns)).build();
  }

  private static Diff diff(Table before, Table... after) {
    return Differ.builder().build().diff(Snapshot.of(before), Snapshot.of(after));
  }

  private static Diff to(Column... columns) {
    return diff(CUSTOMERS, table("customers", columns));
  }

  private static Consumer reader(String name, String table, String... columns) {
    return Consumer.builder(name).reads(table, columns).build();
  }

  @Test
  void namesOnlyTheConsumersOfWhatChangedWorstFirst() {
    Consumers mine =
        Consumers.of(
            reader("ids", "customers", "id"),
            reader("names", "customers", "name"),
            reader("faxes", "PUBLIC.Customers", "FAX"),
            reader("elsewhere", "other.customers", "fax"));

    assertThat(mine.affectedBy(to(column("id", "bigint"), NAME)))
        .extracting(Affected::name, Affected::impact)
        .containsExactly(tuple("faxes", BREAKING), tuple("ids", RISKY));
  }

  @Test
  void tellsWhichChangesTouchNothing() {
    Consumers mine = Consumers.of(reader("ids", "customers", "id"));

    assertThat(mine.harmlessIn(to(column("id", "bigint"), NAME)))
        .extracting(Change::type)
        .containsExactly(ChangeType.COLUMN_REMOVED);
  }

  @Test
  void aReaderOfAllColumnsMissesAnyAndIgnoresANewOne() {
    Consumers mine = Consumers.of(reader("export", "customers"));

    assertThat(mine.affectedBy(to(ID, NAME)))
        .extracting(Affected::impact)
        .containsExactly(BREAKING);
    assertThat(mine.affectedBy(to(ID, NAME, FAX, column("age", "int")))).isEmpty();
  }

  @Test
  void anInsertBreaksWhenAColumnThatItLacksIsRequired() {
    Consumers mine = Consumers.of(Consumer.builder("load").writes("customers", "id").build());
    Column required = FAX.toBuilder().nullable(false).build();

    assertThat(mine.affectedBy(to(ID, NAME, required)))
        .extracting(Affected::impact)
        .containsExactly(BREAKING);
    assertThat(mine.affectedBy(to(ID, NAME, FAX, required.toBuilder().name("age").build())))
        .extracting(Affected::impact)
        .containsExactly(BREAKING);
    assertThat(mine.affectedBy(to(ID, NAME, required.toBuilder().defaultValue("''").build())))
        .isEmpty();
  }

  @Test
  void aRiskFollowsTheLineageAndABreakReachesEveryReader() {
    Consumers mine =
        Consumers.of(
            reader("by key", "marts.dim", "key"),
            reader("by label", "marts.dim", "label"),
            Consumer.builder("dim")
                .output("marts.dim")
                .derives("key", "customers", "id")
                .derives("label", "customers", "name")
                .build());

    assertThat(mine.affectedBy(to(column("id", "bigint"), NAME, FAX)))
        .extracting(Affected::name, Affected::impact, Affected::via)
        .containsExactly(tuple("dim", RISKY, List.of()), tuple("by key", RISKY, List.of("dim")));
    assertThat(mine.affectedBy(to(ID, FAX)))
        .extracting(Affected::name, Affected::impact)
        .containsExactly(
            tuple("dim", BREAKING), tuple("by key", BREAKING), tuple("by label", BREAKING));
  }

  @Test
  void aNestedFieldIsFeltByThoseThatNameItOrHoldIt() {
    Table before = table("t", column("address", "struct<zip:string,city:string>"));
    Table after = table("t", column("address", "struct<city:string>"));
    Consumers mine =
        Consumers.of(
            reader("whole", "t", "address"),
            reader("zip", "t", "address.zip"),
            reader("city", "t", "address.city"));

    assertThat(mine.affectedBy(diff(before, after)))
        .extracting(Affected::name, Affected::impact)
        .containsExactly(tuple("zip", BREAKING), tuple("whole", RISKY));
  }

  @Test
  void aConsumerWithAProblemIsAtRiskFromAnyChangeOfItsTables() {
    Consumer unclear =
        Consumer.builder("report")
            .place("report.sql", 7)
            .problem("unexpected word")
            .use(Use.builder(Use.Kind.TABLE, CUSTOMERS.name()).build())
            .build();
    Consumers mine = Consumers.of(unclear);

    assertThat(mine.unresolved()).containsExactly(unclear);
    assertThat(mine.affectedBy(to(ID, NAME)).get(0).causes())
        .extracting(Cause::impact, Cause::reason, cause -> cause.line().orElseThrow())
        .containsExactly(tuple(RISKY, "it is not understood: unexpected word", 7));
    assertThat(mine.affectedBy(diff(table("other", ID), table("other", NAME)))).isEmpty();
  }

  @Test
  void aCycleEnds() {
    Consumers mine =
        Consumers.of(
            Consumer.builder("a").output("a").reads("b").build(),
            Consumer.builder("b").output("b").reads("a").reads("customers", "fax").build());

    assertThat(mine.affectedBy(to(ID, NAME))).extracting(Affected::name).containsExactly("b", "a");
  }

  @Test
  void aLongChainIsFollowedToItsEndAndSerializes() throws Exception {
    List<Consumer> chain = new ArrayList<>();
    for (int i = 0; i < 10_000; i++) {
      String source = i == 0 ? "customers" : "m" + (i - 1);
      chain.add(Consumer.builder("m" + i).output("m" + i).reads(source, "fax").build());
    }
    Affected last = Consumers.of(chain).affectedBy(to(ID, NAME)).get(9_999);

    assertThat(last.via()).hasSize(9_999).startsWith("m0", "m1");
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(last);
    }
    assertThat(new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject())
        .isEqualTo(last);
  }
}
