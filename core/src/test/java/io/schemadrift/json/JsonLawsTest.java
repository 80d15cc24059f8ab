package io.schemadrift.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import io.schemadrift.diff.Diff;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.source.SnapshotException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class JsonLawsTest {
  private static final ObjectMapper SORTING =
      new ObjectMapper().enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS);

  @Property(seed = "1", tries = 500)
  void snapshotsRoundTripToTheSameBytes(@ForAll long seed) {
    Snapshot snapshot = new OddValues(seed).snapshot();
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    SchemaJson.write(snapshot, bytes);

    Snapshot again = SchemaJson.readSnapshot(new ByteArrayInputStream(bytes.toByteArray()));

    assertThat(again).isEqualTo(snapshot).hasSameHashCodeAs(snapshot);
    assertThat(SchemaJson.write(again)).isEqualTo(bytes.toString(UTF_8));
  }

  @Property(seed = "2", tries = 300)
  void diffsRoundTrip(@ForAll long seed) {
    Diff diff = new OddValues(seed).diff();

    assertThat(SchemaJson.readDiff(SchemaJson.write(diff))).isEqualTo(diff);
  }

  @Property(seed = "3", tries = 300)
  void tablesRoundTripWithTheirFingerprint(@ForAll long seed) {
    OddValues values = new OddValues(seed);
    Table table = values.table(values.tableName());

    Table again = SchemaJson.readTable(SchemaJson.write(table));

    assertThat(again).isEqualTo(table);
    assertThat(again.fingerprint()).isEqualTo(table.fingerprint());
  }

  @Property(seed = "4", tries = 150)
  void theOrderOfKeysDoesNotMatter(@ForAll long seed) throws IOException {
    OddValues values = new OddValues(seed);
    Snapshot snapshot = values.snapshot();
    Diff diff = values.diff();

    assertThat(SchemaJson.readSnapshot(sorted(SchemaJson.write(snapshot)))).isEqualTo(snapshot);
    assertThat(SchemaJson.readDiff(sorted(SchemaJson.write(diff)))).isEqualTo(diff);
  }

  @Property(seed = "5", tries = 200)
  void noStartOfAFileReadsAsASnapshot(@ForAll long seed) {
    String json = SchemaJson.write(new OddValues(seed).snapshot()).strip();
    String start = json.substring(0, new Random(seed).nextInt(1, json.length()));

    assertThatThrownBy(() -> SchemaJson.readSnapshot(start))
        .isInstanceOf(SnapshotException.class)
        .hasMessageMatching(".*line \\d+.*(truncated|invalid JSON).*");
  }

  @Property(seed = "6", tries = 500)
  void aDamagedFileReadsOrFailsWithItsPlace(@ForAll long seed) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    SchemaJson.write(new OddValues(seed).snapshot(), out);
    byte[] bytes = out.toByteArray();
    Random random = new Random(seed);
    bytes[random.nextInt(bytes.length)] = (byte) random.nextInt(256);

    try {
      Snapshot read = SchemaJson.readSnapshot(new ByteArrayInputStream(bytes));
      assertThat(SchemaJson.readSnapshot(SchemaJson.write(read))).isEqualTo(read);
    } catch (SnapshotException e) {
      assertThat(e)
          .hasMessageMatching(
              "Cannot read the snapshot: (line \\d+, column \\d+|at \\S|\"\\w+\" is missing|it is not a)\\P{Cc}*");
    }
  }

  @Property(seed = "7", tries = 50)
  void javaSerializationKeepsSnapshotsAndDiffs(@ForAll long seed) throws Exception {
    OddValues values = new OddValues(seed);
    List<Object> shipped = List.of(values.snapshot(), values.diff());
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(shipped);
    }

    Object arrived =
        new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();

    assertThat(arrived).isEqualTo(shipped);
  }

  static String sorted(String json) throws IOException {
    return SORTING.writeValueAsString(SORTING.readValue(json, Object.class));
  }
}
