package io.schemadrift.report;

import static io.schemadrift.report.MarkdownReport.escape;

import io.schemadrift.consumers.Unresolved;
import io.schemadrift.diff.Impact;
import java.util.ArrayList;
import java.util.List;

/** Lays a report of consumers out as GitHub-flavoured Markdown. */
final class ImpactMarkdown {
  private ImpactMarkdown() {}

  static String render(ImpactOutline outline) {
    List<String> blocks = new ArrayList<>();
    if (outline.trees().stream().anyMatch(tree -> !tree.branches().isEmpty())) {
      blocks.add(MermaidGraph.render(outline.trees()));
    }
    outline.trees().forEach(tree -> blocks.add(table(tree)));
    outline.rest().ifPresent(rest -> blocks.add("**" + rest + "**\n"));
    if (!outline.unresolved().isEmpty()) {
      blocks.add(unresolved(outline.unresolved()));
    }
    return String.join("\n", blocks) + MarkdownReport.warnings(outline.warnings());
  }

  private static String table(ImpactOutline.Tree tree) {
    StringBuilder text = new StringBuilder("### " + escape(tree.title()) + "\n\n");
    text.append("| Consumer | Impact | Via | Where | Why |\n|---|---|---|---|---|\n");
    for (ImpactOutline.Branch branch : tree.branches()) {
      AffectedConsumer consumer = branch.consumer();
      text.append(
          row(
              escape(consumer.name()),
              cell(tree, consumer.impact()),
              escape(consumer.via().orElse("")),
              escape(consumer.location().orElse("")),
              escape(consumer.reason())));
    }
    tree.counted()
        .ifPresent(count -> text.append(row(count, cell(tree, Impact.RISKY), "", "", "")));
    return text.toString();
  }

  private static String unresolved(List<Unresolved> consumers) {
    StringBuilder text = new StringBuilder("### Not understood\n\n");
    text.append("These are at risk from any change to a table that they mention.\n\n");
    text.append("| Consumer | Where | Cause |\n|---|---|---|\n");
    for (Unresolved consumer : consumers) {
      text.append(
          row(
              escape(consumer.name()),
              escape(consumer.location().orElse("")),
              escape(consumer.cause())));
    }
    return text.toString();
  }

  private static String cell(ImpactOutline.Tree tree, Impact impact) {
    return tree.isWaived() ? "waived" : cell(impact);
  }

  static String cell(Impact impact) {
    return impact == Impact.BREAKING ? "**breaking**" : Outline.word(impact);
  }

  static String row(String... cells) {
    return "| " + String.join(" | ", cells) + " |\n";
  }
}
