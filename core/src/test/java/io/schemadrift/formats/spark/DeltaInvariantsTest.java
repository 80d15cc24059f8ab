package io.schemadrift.formats.spark;

import static io.schemadrift.formats.Tables.facts;
import static io.schemadrift.formats.spark.DeltaSchemasTest.commit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.delta.kernel.internal.tablefeatures.TableFeatures;
import io.delta.kernel.types.ArrayType;
import io.delta.kernel.types.FieldMetadata;
import io.delta.kernel.types.IntegerType;
import io.delta.kernel.types.StructType;
import io.schemadrift.diff.Audience;
import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Differ;
import io.schemadrift.diff.Impact;
import io.schemadrift.formats.SchemaFormatException;
import io.schemadrift.formats.SparkSchemas;
import io.schemadrift.formats.Tables;
import io.schemadrift.model.Table;
import java.util.List;
import org.junit.jupiter.api.Test;

class DeltaInvariantsTest {
  private static final StructType PLAIN = new StructType().add("x", IntegerType.INTEGER);

  @Test
  void anInvariantIsACheckInACommitAndInABareSchema() throws Exception {
    StructType guarded = guarded(wrapped("x < 3"));
    assertThat(TableFeatures.hasInvariants(guarded)).isTrue();
    for (Diff added :
        List.of(diff(logged(PLAIN), logged(guarded)), diff(Tables.of(PLAIN), Tables.of(guarded)))) {
      assertThat(facts(added)).containsExactly("constraint_added");
      assertThat(added.changes().get(0).description()).isEqualTo("check x < 3 added");
      assertThat(added.impactOn(Audience.WRITERS)).isNotEqualTo(Impact.SAFE);
    }
    assertThat(facts(diff(Tables.of(guarded), Tables.of(PLAIN))))
        .containsExactly("constraint_removed");
    assertThat(facts(diff(logged(guarded), logged(guarded(wrapped("x < 9"))))))
        .containsExactly("constraint_removed", "constraint_added");
  }

  @Test
  void aBareSchemaSaysNothingOfTheChecksInTheLog() throws Exception {
    StructType guarded = guarded(wrapped("x < 3"));
    assertThat(logged(guarded).constraints()).hasSize(2);
    assertThat(diff(Tables.of(guarded), logged(guarded)).changes()).isEmpty();
    assertThat(diff(logged(guarded), Tables.of(guarded)).changes()).isEmpty();
    assertThat(facts(diff(Tables.of(PLAIN), logged(guarded)))).containsExactly("constraint_added");
  }

  @Test
  void invariantsAreReadAtAnyDepthAndAsPlainSql() {
    StructType schema =
        new StructType()
            .add("s", guarded(wrapped("s.x > 0")))
            .add("list", new ArrayType(guarded("size(list) > 0"), true));
    assertThat(Tables.of(schema).constraints())
        .extracting(check -> check.expression().orElseThrow())
        .containsExactly("s.x > 0", "size(list) > 0");
  }

  @Test
  void aMalformedInvariantNamesItsField() {
    for (String invariant : List.of("{\"expression\":", "{\"expression\":{}}", wrapped(" "))) {
      assertThatThrownBy(() -> Tables.of(guarded(invariant)))
          .isInstanceOf(SchemaFormatException.class)
          .hasMessageContaining("field x");
    }
  }

  @Test
  void aReaderVersionThatIsNotKnownIsRefusedOnAnyLine() throws Exception {
    String commit = commit("one", PLAIN);
    String protocol = "{\"protocol\":{\"minReaderVersion\":%d,\"minWriterVersion\":7}}";
    assertThat(SparkSchemas.table(Tables.NAME, commit + "\n" + protocol.formatted(3)))
        .isEqualTo(logged(PLAIN));
    for (String later :
        List.of(protocol.formatted(4) + "\n" + commit, commit + "\n" + protocol.formatted(4))) {
      assertThatThrownBy(() -> SparkSchemas.table(Tables.NAME, later))
          .isInstanceOf(SchemaFormatException.class)
          .hasMessageContaining("reader version from 1 to 3, but found 4");
    }
  }

  private static String wrapped(String sql) {
    return "{\"expression\":{\"expression\":\"" + sql + "\"}}";
  }

  private static StructType guarded(String invariant) {
    return new StructType()
        .add(
            "x",
            IntegerType.INTEGER,
            FieldMetadata.builder().putString("delta.invariants", invariant).build());
  }

  private static Table logged(StructType schema) throws Exception {
    return Tables.stored(SparkSchemas.table(Tables.NAME, commit("one", schema)));
  }

  private static Diff diff(Table before, Table after) {
    return Differ.standard().diff(before, after);
  }
}
