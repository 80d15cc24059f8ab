package io.schemadrift.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FingerprintTest {
  private static final Column ID =
      Column.builder("id", DataType.parse("int")).nullable(false).build();
  private static final Column NOTE = Column.of("note", DataType.parse("text"));

  private static Table.Builder table() {
    return Table.builder(TableName.of("s", "t"))
        .mayHideColumns()
        .columns(List.of(ID, NOTE))
        .constraint(Constraint.primaryKey("id"))
        .index(Index.on("note"));
  }

  private static Table.Builder with(Column.Builder note) {
    return table().columns(List.of(ID, note.build()));
  }

  private static List<String> fingerprints(Table.Builder... tables) {
    return Stream.of(tables).map(table -> table.build().fingerprint()).toList();
  }

  @Test
  void isTheHashOfTheEncodingThatTheManualShows() throws Exception {
    String page = Files.readString(Path.of("../docs/reference/file-formats.md"));
    String encoding = page.split("```text test=FingerprintTest\n", -1)[1].split("\n", -1)[0];
    byte[] hash = MessageDigest.getInstance("SHA-256").digest(encoding.getBytes(UTF_8));

    assertThat(table().build().fingerprint()).isEqualTo(HexFormat.of().formatHex(hash));
  }

  /** Fingerprints are stored, so they may not change. */
  @Test
  void version1IsPinned() {
    assertThat(table().build().fingerprint())
        .isEqualTo("52aaaf1f07ea6c64a4ead567510a22f3590186df5a0ee86e0fe09ed7ef3956c2");
  }

  @Test
  void everyPartOfTheStructureChangesIt() {
    DataType collated = DataType.builder("text").collation(Observed.of("C")).build();

    assertThat(
            fingerprints(
                table(),
                table().kind(Table.Kind.VIEW),
                table().columns(List.of(NOTE, ID)),
                table().columns(List.of()),
                table().unknownColumns(),
                table().comment("x"),
                table().viewDefinition("x"),
                table().partitioning("x"),
                table().constraint(Constraint.unique("a", "b")),
                table().constraint(Constraint.unique("ab")),
                table().constraint(Constraint.check("x")),
                table().indexes(List.of(Index.on("note").toBuilder().unique(true).build())),
                table().indexes(List.of(Index.on("note").toBuilder().predicate("x").build())),
                with(NOTE.toBuilder().name("Note")),
                with(NOTE.toBuilder().type(DataType.parse("varchar"))),
                with(NOTE.toBuilder().type(collated)),
                with(NOTE.toBuilder().type(DataType.builder("text").labels(List.of("x")).build())),
                with(NOTE.toBuilder().type(DataType.domain("text", collated, List.of()))),
                with(NOTE.toBuilder().type(DataType.structOf(ID))),
                with(NOTE.toBuilder().type(DataType.structOf(NOTE))),
                with(NOTE.toBuilder().nullable(true)),
                with(NOTE.toBuilder().defaultValue("x")),
                with(NOTE.toBuilder().comment("x")),
                with(NOTE.toBuilder().generation(Generation.of(Generation.Kind.STORED, "x")))))
        .doesNotHaveDuplicates();
  }

  @Test
  void learningToReadASpellingDoesNot() {
    for (String spelling : List.of("enum('a')", "struct<a:int>", "int[]", "text collate nocase")) {
      DataType unread = DataType.builder(spelling, DataType.Kind.OTHER).build();
      assertThat(with(NOTE.toBuilder().type(DataType.parse(spelling))).build().fingerprint())
          .isEqualTo(with(NOTE.toBuilder().type(unread)).build().fingerprint());
    }
  }

  @Test
  void namesAndIdentitiesDoNot() {
    Constraint named = Constraint.primaryKey("id").toBuilder().name("pk").build();

    assertThat(
            fingerprints(
                table().name(TableName.of("other", "name")),
                table().identity("1").uuid("u").engine("h2").origin("o"),
                table().trait(Table.Trait.NOT_SELECTABLE, true).columnOrder(ColumnOrder.FREE),
                table().constraints(List.of(named)),
                table().indexes(List.of(Index.on("note").toBuilder().name("ix").build())),
                with(NOTE.toBuilder().identity("2").formerNames(List.of("memo")).noDefault())))
        .containsOnly(table().build().fingerprint());
  }

  @Test
  void norDoesTheNameOfASerialsSequenceOrOfATableThatRefersToItself() {
    List<Table.Builder> tables =
        Stream.of("a", "b")
            .map(name -> TableName.of(name, name))
            .map(
                name ->
                    with(NOTE.toBuilder()
                            .generation(Generation.of(Generation.Kind.SERIAL))
                            .defaultValue("nextval('" + name + "_seq')"))
                        .name(name)
                        .constraint(Constraint.foreignKey(List.of("note"), name, List.of("id"))))
            .toList();

    assertThat(tables.get(0).build().fingerprint()).isEqualTo(tables.get(1).build().fingerprint());
  }
}
