package io.schemadrift.consumers.judge;

import io.schemadrift.consumers.spi.Binding;
import io.schemadrift.consumers.spi.ColumnRef;
import io.schemadrift.diff.Impact;
import io.schemadrift.model.TableName;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The marks that the hits on a view or a model leave on its result. */
final class Outflow {
  private record Flow(Mark.Kind kind, @Nullable ColumnRef column, int change) {}

  private final Node node;
  private final @Nullable TableName result;
  private final Usage before;
  private final Usage after;
  private final Set<Flow> flows = new LinkedHashSet<>();

  Outflow(Node node, Usage after) {
    this.node = node;
    this.after = after;
    result = node.consumer().produces().orElse(null);
    before = node.usage();
  }

  void whole(Hit hit) {
    Mark.Kind kind = hit.impact() == Impact.BREAKING ? Mark.Kind.BROKEN : Mark.Kind.ALTERED;
    flows.add(new Flow(kind, null, hit.cause().place()));
  }

  /** Follows a mark on a column to the columns of the result that are made from it. */
  void follow(Mark mark, ColumnRef column) {
    if (result == null) {
      return;
    }
    int change = mark.cause().place();
    boolean came = mark.kind() == Mark.Kind.CAME;
    Usage user = came ? after : before;
    boolean filters =
        user.of(mark.table())
            .touching(column)
            .filter(uses -> uses.has(Binding.Use.FILTERED))
            .isPresent();
    if (filters || user.outputs.isEmpty()) {
      flows.add(new Flow(Mark.Kind.ALTERED, null, change));
    }
    for (Usage.Output output : user.outputs) {
      String name = output.column().name();
      for (ColumnRef source : output.sources()) {
        if (!source.holds(column) && !column.holds(source)) {
          continue;
        }
        List<String> path = new ArrayList<>(List.of(name));
        boolean nested = output.copied() && !column.holds(source);
        if (nested) {
          path.addAll(column.path().subList(source.path().size(), column.path().size()));
        }
        boolean reshaped = mark.reshapes() && (nested || lacks(came ? before : after, name));
        flows.add(
            new Flow(
                reshaped ? mark.kind() : Mark.Kind.ALTERED, ColumnRef.of(result, path), change));
      }
    }
  }

  private static boolean lacks(Usage usage, String output) {
    return usage.outputs.stream().noneMatch(other -> other.column().name().equals(output));
  }

  /** The marks, each on the way by which its change hit the consumer. */
  List<Mark> marks(Map<Integer, Hit> hits) {
    List<Mark> marks = new ArrayList<>();
    for (Flow flow : flows) {
      Hit hit = hits.get(flow.change());
      if (result != null && hit != null) {
        marks.add(new Mark(flow.kind(), result, flow.column(), hit.cause().through(node.name())));
      }
    }
    return marks;
  }
}
