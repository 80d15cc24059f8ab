package io.schemadrift.formats.avro;

import static io.schemadrift.formats.avro.AvroSchemasTest.fixed;
import static io.schemadrift.formats.avro.AvroSchemasTest.holding;
import static io.schemadrift.formats.avro.AvroSchemasTest.labels;
import static io.schemadrift.formats.avro.AvroSchemasTest.record;
import static org.apache.avro.Schema.Type.ARRAY;
import static org.apache.avro.Schema.Type.BOOLEAN;
import static org.apache.avro.Schema.Type.BYTES;
import static org.apache.avro.Schema.Type.DOUBLE;
import static org.apache.avro.Schema.Type.ENUM;
import static org.apache.avro.Schema.Type.FIXED;
import static org.apache.avro.Schema.Type.FLOAT;
import static org.apache.avro.Schema.Type.INT;
import static org.apache.avro.Schema.Type.LONG;
import static org.apache.avro.Schema.Type.MAP;
import static org.apache.avro.Schema.Type.NULL;
import static org.apache.avro.Schema.Type.RECORD;
import static org.apache.avro.Schema.Type.STRING;
import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.diff.LoadCheck;
import io.schemadrift.diff.LoadProblem;
import io.schemadrift.formats.Tables;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.Schema.Field;
import org.apache.avro.SchemaCompatibility;
import org.apache.avro.SchemaCompatibility.SchemaCompatibilityType;
import org.junit.jupiter.api.Test;

/** Holds {@link LoadCheck} against Avro's own verdict on a writer's and a reader's schema. */
class AvroCompatibilityTest {
  /** Within each of these, no two types are among those on which the two differ on purpose. */
  private static final List<List<Schema.Type>> PALETTES =
      List.of(
          List.of(BOOLEAN, INT, LONG, STRING, FIXED),
          List.of(BOOLEAN, FLOAT, DOUBLE, BYTES, ENUM),
          List.of(INT, DOUBLE, ENUM, FIXED),
          List.of(INT, LONG));

  @Test
  void bothAgreeOnAThousandPairs() {
    int compatible = 0;
    int pairs = 0;
    for (int seed = 0; pairs < 1_000; seed++) {
      Schema writer = new Draw(seed, 0).root();
      Schema reader = new Draw(seed, 4 + seed % 3 * 4).root();
      if (!writer.toString().equals(reader.toString())) {
        LoadCheck check = check(writer, reader).ignoring(LoadProblem.Kind.EXTRA_COLUMN);
        assertThat(check.fits())
            .as("seed %d%n%s%n%s%n%s", seed, writer, reader, check)
            .isEqualTo(avroReads(writer, reader));
        compatible += check.fits() ? 1 : 0;
        pairs++;
      }
    }
    assertThat(compatible).isBetween(250, 750);
  }

  @Test
  void avroAcceptsLossesThatALoadCheckReports() {
    Schema withFallback = Schema.createEnum("E", null, null, List.of("A"), "A");
    List<List<Schema>> pairs =
        List.of(
            columns(Schema.create(INT), Schema.create(FLOAT)),
            columns(Schema.create(LONG), Schema.create(FLOAT)),
            columns(Schema.create(LONG), Schema.create(DOUBLE)),
            columns(Schema.create(STRING), Schema.create(BYTES)),
            columns(Schema.create(BYTES), Schema.create(STRING)),
            columns(labels("E", "A", "B"), withFallback),
            columns(
                LogicalTypes.timestampMicros().addToSchema(Schema.create(LONG)),
                LogicalTypes.timestampMillis().addToSchema(Schema.create(LONG))),
            List.of(holding(Schema.create(INT)), record("R")));
    for (List<Schema> pair : pairs) {
      assertThat(avroReads(pair.get(0), pair.get(1))).as("%s", pair).isTrue();
      assertThat(check(pair.get(0), pair.get(1)).fits()).as("%s", pair).isFalse();
    }
  }

  @Test
  void avroRefusesRowsThatFit() {
    List<List<Schema>> pairs =
        List.of(
            List.of(record("R"), record("Other")),
            List.of(
                record("R"), holding(Schema.createUnion(Schema.create(NULL), Schema.create(INT)))),
            columns(labels("E", "A"), Schema.create(STRING)),
            columns(fixed(4), Schema.create(BYTES)),
            columns(
                Schema.create(INT), LogicalTypes.decimal(12, 2).addToSchema(Schema.create(BYTES))));
    for (List<Schema> pair : pairs) {
      assertThat(avroReads(pair.get(0), pair.get(1))).as("%s", pair).isFalse();
      assertThat(check(pair.get(0), pair.get(1)).fits()).as("%s", pair).isTrue();
    }
  }

  private static List<Schema> columns(Schema writer, Schema reader) {
    return List.of(holding(writer), holding(reader));
  }

  private static LoadCheck check(Schema writer, Schema reader) {
    return LoadCheck.of(Tables.of(writer), Tables.of(reader));
  }

  private static boolean avroReads(Schema writer, Schema reader) {
    return SchemaCompatibility.checkReaderWriterCompatibility(reader, writer).getType()
        == SchemaCompatibilityType.COMPATIBLE;
  }

  /**
   * Draws a schema in which each choice depends on the seed and its place alone, so that two draws
   * differ only in the given percentage of choices.
   */
  private record Draw(int seed, int percentChanged) {
    Schema root() {
      return record("R", 0);
    }

    private int choose(String place, int choices) {
      SplittableRandom random = new SplittableRandom(Objects.hash(seed, place));
      int usual = random.nextInt(choices);
      return random.nextInt(100) < percentChanged ? random.nextInt(choices) : usual;
    }

    private Schema record(String place, int depth) {
      Schema record = Schema.createRecord(place, null, null, false);
      List<Field> fields = new ArrayList<>();
      for (int i = 0; i < 3; i++) {
        if (choose(place + i + "present", 3) > 0) {
          fields.add(choose(place + i + "first", 2) * fields.size(), field(place + "_" + i, depth));
        }
      }
      if (choose(place + "recursive", 4) == 0) {
        fields.add(
            new Field(
                "next",
                Schema.createUnion(Schema.create(NULL), record),
                null,
                Field.NULL_DEFAULT_VALUE));
      }
      record.setFields(fields);
      return record;
    }

    private Field field(String place, int depth) {
      Schema type = type(place, depth + 1);
      Object fallback =
          type.isNullable() || choose(place + "default", 2) == 0 ? valueOf(type) : null;
      int naming = choose(place + "name", 3);
      Field field = new Field(naming == 0 ? place : place + "new", type, null, fallback);
      if (naming == 1) {
        field.addAlias(place);
      }
      return field;
    }

    private Schema type(String place, int depth) {
      List<Schema.Type> kinds = PALETTES.get(seed % PALETTES.size());
      if (depth < 3) {
        kinds = Stream.concat(kinds.stream(), Stream.of(RECORD, ARRAY, MAP)).toList();
      }
      List<Schema> branches = new ArrayList<>();
      if (choose(place + "null", 3) == 0) {
        branches.add(Schema.create(NULL));
      }
      int first = choose(place + "kind", kinds.size());
      branches.add(branch(kinds.get(first), place, depth));
      int second = choose(place + "union", 3 * kinds.size());
      if (second < kinds.size() && second != first) {
        branches.add(branch(kinds.get(second), place, depth));
      }
      return branches.size() == 1 ? branches.get(0) : Schema.createUnion(branches);
    }

    private Schema branch(Schema.Type kind, String holder, int depth) {
      String place = holder + kind.getName();
      return switch (kind) {
        case RECORD -> record(place, depth);
        case ARRAY -> Schema.createArray(type(place, depth + 1));
        case MAP -> Schema.createMap(type(place, depth + 1));
        case FIXED -> Schema.createFixed(place, null, null, 1 + choose(place + "size", 2));
        case ENUM ->
            Schema.createEnum(
                place,
                null,
                null,
                List.of("A", "B", "C").subList(0, 1 + choose(place + "labels", 3)));
        default -> Schema.create(kind);
      };
    }

    /** A valid default, or null where a record makes that too much trouble. */
    private static Object valueOf(Schema type) {
      return switch (type.getType()) {
        case UNION -> valueOf(type.getTypes().get(0));
        case NULL -> Field.NULL_DEFAULT_VALUE;
        case BOOLEAN -> true;
        case INT, LONG -> 1;
        case FLOAT, DOUBLE -> 1.5;
        case STRING, BYTES, ENUM -> "A";
        case FIXED -> "A".repeat(type.getFixedSize());
        case ARRAY -> List.of();
        case MAP -> Map.of();
        case RECORD -> null;
      };
    }
  }
}
