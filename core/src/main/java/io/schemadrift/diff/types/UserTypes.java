package io.schemadrift.diff.types;

import io.schemadrift.diff.match.Lists;
import io.schemadrift.diff.types.TypeShift.Effect;
import io.schemadrift.model.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;

/**
 * What it takes SQL to tell about the types that users define.
 *
 * @param same whether an earlier and a later condition mean the same
 * @param renamed whether an earlier and a later spelling are of one type that was renamed
 */
public record UserTypes(
    BiPredicate<String, String> same, Cover cover, BiPredicate<String, String> renamed) {
  /** Tells what follows from a domain's checks. */
  public interface Cover {
    /** Whether {@code domain} refuses every value that a check of {@code itsDomain} refuses. */
    boolean test(DataType domain, String check, DataType itsDomain);
  }

  /** For a caller that asks only whether the checks are the same. */
  public static UserTypes by(BiPredicate<String, String> same) {
    return new UserTypes(same, (domain, check, itsDomain) -> false, (was, is) -> false);
  }

  void compareChecks(DataType before, DataType after, TypeShift shift) {
    List<String> dropped = new ArrayList<>(before.checks());
    List<String> added = new ArrayList<>(after.checks());
    Lists.cancel(dropped, added, same);
    shift.addIf(
        !dropped.stream().allMatch(check -> cover.test(after, check, before)), Effect.WIDENED);
    shift.addIf(
        !added.stream().allMatch(check -> cover.test(before, check, after)), Effect.NARROWED);
  }
}
