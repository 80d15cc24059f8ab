package io.schemadrift.diff.match;

import java.util.Iterator;
import java.util.List;
import java.util.function.BiPredicate;

/** Compares lists by a relation that is looser than equality. */
public final class Lists {
  private Lists() {}

  /** Whether the lists are equally long and related item by item. */
  public static <A, B> boolean pairwise(List<A> first, List<B> second, BiPredicate<A, B> related) {
    if (first.size() != second.size()) {
      return false;
    }
    for (int i = 0; i < first.size(); i++) {
      if (!related.test(first.get(i), second.get(i))) {
        return false;
      }
    }
    return true;
  }

  /** Takes related items out of both lists, one for one. */
  public static <A, B> void cancel(List<A> first, List<B> second, BiPredicate<A, B> related) {
    for (Iterator<A> items = first.iterator(); items.hasNext(); ) {
      A item = items.next();
      for (int i = 0; i < second.size(); i++) {
        if (related.test(item, second.get(i))) {
          second.remove(i);
          items.remove();
          break;
        }
      }
    }
  }
}
