package io.schemadrift.diff.match;

import static io.schemadrift.diff.Sketch.database;
import static io.schemadrift.diff.Sketch.facts;
import static io.schemadrift.diff.Sketch.name;
import static io.schemadrift.diff.Sketch.table;
import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Differ;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.Warning;
import java.util.List;
import org.junit.jupiter.api.Test;

class UnusedMappingTest {
  private static final Snapshot BEFORE = database(table("t", "a int", "b int"));
  private static final Snapshot AFTER = database(table("t", "a int"));

  private static Differ mapping(String from, String to) {
    return Differ.builder().mapSchema(from, to).build();
  }

  private static List<String> unused(Diff diff) {
    return diff.warnings().stream()
        .filter(warning -> warning.code().equals(Warning.UNUSED_DECLARATION))
        .map(Warning::message)
        .toList();
  }

  @Test
  void aMistypedNameWarnsAndHidesNoBreak() {
    Diff diff = mapping("stagin", "app").diff(BEFORE, AFTER);
    assertThat(facts(diff)).containsExactly("column_removed t.b");
    assertThat(unused(diff))
        .containsExactly(
            "The mapping of schema stagin to app matches nothing: the earlier side has no schema stagin");
    assertThat(unused(mapping("app", "prd").diff(BEFORE, AFTER)))
        .singleElement()
        .asString()
        .endsWith("the later side has no schema prd");
    assertThat(unused(mapping("x", "y").diff(BEFORE.table("t"), AFTER.table("t")))).hasSize(1);
  }

  @Test
  void overTimeOnlyAMappingOfTwoAbsentSchemasWarns() {
    assertThat(unused(mapping("x", "y").diffOverTime(BEFORE, AFTER))).hasSize(1);
    assertThat(unused(mapping("old", "app").diffOverTime(BEFORE, AFTER))).isEmpty();
    assertThat(unused(mapping("app", "next").diffOverTime(BEFORE, AFTER))).isEmpty();
  }

  @Test
  void aSchemaThatIsOnlyReferredToCounts() {
    for (String schema : List.of("dev", "DEV")) {
      assertThat(unused(mapping(schema, "prod").diff(referring("dev"), viewing("prod")))).isEmpty();
    }
  }

  private static Snapshot referring(String schema) {
    return database(
        table("t", "a int")
            .constraint(Constraint.foreignKey(List.of("a"), name(schema + ".u"), List.of("a"))));
  }

  private static Snapshot viewing(String schema) {
    return database(
        table("v", "a int").kind(Table.Kind.VIEW).viewDefinition("select a from " + schema + ".u"));
  }
}
