package io.schemadrift.monitor.state;

import io.schemadrift.diff.Change;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.Differ;
import io.schemadrift.model.Fact;
import io.schemadrift.model.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The changes of a table that was recorded as dropped and is there again. */
public final class Comeback {
  private static final List<String> EVIDENCE = List.of("an earlier scan found it dropped");

  private Comeback() {}

  /** The recreation, and then how the table differs from the one that was dropped. */
  public static List<Change> changes(Table dropped, Table returned, Differ differ) {
    List<Change> changes = new ArrayList<>(List.of(recreation(dropped, returned, differ)));
    for (Change change : asRebuilt(dropped, returned, differ)) {
      if (change.type() != ChangeType.TABLE_RECREATED) {
        changes.add(
            change.tableAfter().isPresent()
                ? change.toBuilder().tables(dropped, returned).build()
                : change);
      }
    }
    return changes;
  }

  /**
   * The recreation, with the differ's waivers and impacts. It stands even if the differ leaves
   * recreations out, since the feed's last word would otherwise be the drop.
   */
  static Change recreation(Table dropped, Table returned, Differ differ) {
    // A differ calls neither a plain view nor a table of another kind recreated, so it is asked
    // about a stand-in that has the same name and the same audiences.
    Table.Kind kind = returned.kind().isView() ? Table.Kind.MATERIALIZED_VIEW : Table.Kind.TABLE;
    Table standIn =
        Table.builder(returned.name())
            .kind(kind)
            .fact(Fact.TAKES_WRITES, dropped.facts().get(Fact.TAKES_WRITES))
            .build();
    return judged(standIn, differ)
        .or(() -> judged(standIn, Differ.standard()))
        .orElseThrow()
        .toBuilder()
        .tables(dropped, returned)
        .confidence(1)
        .evidence(EVIDENCE)
        .build();
  }

  private static Optional<Change> judged(Table standIn, Differ differ) {
    return asRebuilt(standIn, standIn, differ).stream().findFirst();
  }

  /** With other ids the differ knows of the rebuild on any engine. */
  private static List<Change> asRebuilt(Table dropped, Table returned, Differ differ) {
    return differ
        .diff(
            dropped.toBuilder().name(returned.name()).uuid("dropped").build(),
            returned.toBuilder().uuid("returned").build())
        .changes();
  }
}
