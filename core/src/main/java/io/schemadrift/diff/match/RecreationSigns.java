package io.schemadrift.diff.match;

import io.schemadrift.diff.match.Match.Grounds;
import io.schemadrift.diff.options.IdentityTrust;
import io.schemadrift.diff.options.IdentityTrust.Proof;
import io.schemadrift.model.Column;
import io.schemadrift.model.Table;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds out whether a table that kept its name was dropped and created again. */
final class RecreationSigns {
  /** Dropping several columns and adding them back would give a new order too, but is rare. */
  private static final double CONFIDENCE_FROM_ORDER = 0.9;

  private RecreationSigns() {}

  static Recreation read(TablePair pair, Optional<ColumnTree> columns, DiffRun run) {
    Table after = pair.after();
    // Two tables that only a schema mapping or the caller has paired were never one.
    boolean oneAsset = pair.before().name().equals(after.name()) && after.kind() != Table.Kind.VIEW;
    if (run.declarations().isRebuilt(after)) {
      return rebuilt(null);
    }
    if (pair.proof() == Proof.DIFFERENT) {
      return rebuilt(oneAsset ? Grounds.OTHER_IDENTITY : null);
    }
    return oneAsset && orderIsEvidence(pair, run)
        ? columns.map(tree -> fromOrder(tree.pairing().matches())).orElse(Recreation.NONE)
        : Recreation.NONE;
  }

  private static boolean orderIsEvidence(TablePair pair, DiffRun run) {
    return pair.proof() == Proof.NONE
        && pair.strictness().sameEngine()
        && run.sameDatabaseName()
        && run.options().identityTrust() != IdentityTrust.NEVER
        && pair.before().origin().equals(pair.after().origin())
        && pair.before().has(Table.Trait.FIXED_COLUMN_ORDER)
        && pair.after().has(Table.Trait.FIXED_COLUMN_ORDER);
  }

  private static Recreation fromOrder(List<Match<Column>> survivors) {
    int[] places = survivors.stream().mapToInt(Match::afterIndex).toArray();
    BitSet moved = Moves.movedAmong(places);
    if (moved.isEmpty()) {
      return Recreation.NONE;
    }
    int last = Arrays.stream(places).max().orElseThrow();
    // A lone column that jumped to the end is what DROP COLUMN and ADD COLUMN leave behind.
    if (moved.cardinality() == 1 && moved.get(last) && places[places.length - 2] != last) {
      Match<Column> column =
          survivors.stream().filter(match -> match.afterIndex() == last).findFirst().orElseThrow();
      return new Recreation(
          false, Optional.empty(), Map.of(column, inferred("it went to the end of the table")));
    }
    return rebuilt(inferred("its columns are in another order"));
  }

  private static Grounds inferred(String observation) {
    return new Grounds(
        CONFIDENCE_FROM_ORDER, List.of(observation + ", and the engine cannot reorder columns"));
  }

  private static Recreation rebuilt(@Nullable Grounds reported) {
    return new Recreation(true, Optional.ofNullable(reported), Map.of());
  }
}
