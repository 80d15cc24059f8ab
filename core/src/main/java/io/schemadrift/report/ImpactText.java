package io.schemadrift.report;

import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.Impact;
import io.schemadrift.text.Printable;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Lays a report of consumers out as a tree of plain text. */
final class ImpactText {
  /** Lines below this depth are indented no further, and name the consumer above them instead. */
  private static final int DEEPEST = 12;

  private static final String GAP = "   ";
  private static final Set<ChangeType> TAKE_A_NAME_AWAY =
      EnumSet.of(
          ChangeType.COLUMN_REMOVED,
          ChangeType.COLUMN_RENAMED,
          ChangeType.TABLE_DROPPED,
          ChangeType.TABLE_RENAMED);

  private ImpactText() {}

  static String render(ImpactOutline outline) {
    List<String> lines = new ArrayList<>();
    for (ImpactOutline.Tree tree : outline.trees()) {
      lines.add(tree.title());
      tree.branches().forEach(branch -> lines.add(line(tree, branch)));
      tree.counted().ifPresent(count -> lines.add("  " + label(tree, Impact.RISKY) + count));
    }
    outline.rest().ifPresent(lines::add);
    if (!outline.unresolved().isEmpty()) {
      lines.addAll(
          List.of("", "Not understood, so at risk from any change to a table that they mention"));
      outline.unresolved().forEach(consumer -> lines.add("  " + consumer));
    }
    if (!outline.warnings().isEmpty()) {
      lines.addAll(List.of("", "Warnings"));
      outline.warnings().forEach(warning -> lines.add("  " + warning));
    }
    return lines.stream().map(line -> Printable.line(line) + "\n").collect(Collectors.joining());
  }

  private static String line(ImpactOutline.Tree tree, ImpactOutline.Branch branch) {
    AffectedConsumer consumer = branch.consumer();
    boolean placed = branch.depth() > 0 && branch.depth() < DEEPEST;
    return "  ".repeat(1 + Math.min(branch.depth(), DEEPEST))
        + label(tree, consumer.impact())
        + consumer.name()
        + consumer.location().map(place -> GAP + place).orElse("")
        + consumer.via().filter(name -> !placed).map(name -> GAP + "via " + name).orElse("")
        + (goesWithoutSaying(tree, consumer) ? "" : GAP + consumer.reason());
  }

  private static String label(ImpactOutline.Tree tree, Impact impact) {
    return "%-10s".formatted(tree.labelOf(impact));
  }

  private static boolean goesWithoutSaying(ImpactOutline.Tree tree, AffectedConsumer consumer) {
    return tree.labelOf(consumer.impact()) == Label.BREAKING
        && TAKE_A_NAME_AWAY.contains(tree.change().type());
  }
}
