package io.schemadrift.report;

import io.schemadrift.diff.Impact;
import io.schemadrift.text.Printable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Draws the ways from changes to consumers as a Mermaid flowchart, in a fenced block. */
final class MermaidGraph {
  // Mermaid draws nothing for more than 500 edges or 50,000 characters.
  private static final int MOST_EDGES = 200;
  private static final int MOST_CHARACTERS = 40_000;
  private static final int LONGEST_LABEL = 120;

  /**
   * All but letters, digits and what joins them. Even in quotes, Mermaid reads {@code direction TB}
   * as a statement, and its Markdown reads {@code www.} as a link.
   */
  private static final Pattern MARKUP =
      Pattern.compile(
          "[^\\p{L}\\p{N} ._]|(?<![\\p{L}\\p{N}])[._]|[._](?![\\p{L}\\p{N}])|(?<=direction) |(?<=(?i:www))\\.");

  private final StringBuilder text = new StringBuilder("```mermaid\nflowchart LR\n");
  private final Map<String, String> ids = new HashMap<>();
  private final Set<String> edges = new HashSet<>();

  /** Each consumer's worst impact, by the changes that are not waived. */
  private final Map<String, Impact> worst;

  private MermaidGraph(Map<String, Impact> worst) {
    this.worst = worst;
  }

  static String render(List<ImpactOutline.Tree> trees) {
    MermaidGraph graph =
        new MermaidGraph(
            trees.stream()
                .filter(tree -> !tree.isWaived())
                .flatMap(tree -> tree.branches().stream().map(ImpactOutline.Branch::consumer))
                .collect(
                    Collectors.toMap(
                        AffectedConsumer::name,
                        AffectedConsumer::impact,
                        (one, other) -> one.isAtLeast(other) ? one : other)));
    boolean whole = graph.draw(trees);
    return graph.text
        + "  classDef breaking stroke:#cf222e,stroke-width:3px\n"
        + "  classDef risky stroke:#bf8700,stroke-dasharray:4\n```\n"
        + (whole ? "" : "\nThe graph is cut short. The tables list every consumer.\n");
  }

  /** Whether all of it fitted. */
  private boolean draw(List<ImpactOutline.Tree> trees) {
    for (int i = 0; i < trees.size(); i++) {
      String change = "change" + i;
      List<ImpactOutline.Branch> branches = trees.get(i).branches();
      for (int j = 0; j < branches.size(); j++) {
        if (edges.size() >= MOST_EDGES || text.length() > MOST_CHARACTERS) {
          return false;
        }
        if (j == 0) {
          text.append("  %s([\"%s\"])\n".formatted(change, label(trees.get(i).title())));
        }
        AffectedConsumer consumer = branches.get(j).consumer();
        String from = consumer.via().map(this::node).orElse(change);
        String arrow =
            switch (trees.get(i).labelOf(consumer.impact())) {
              case BREAKING -> " -->|breaks| ";
              case WAIVED -> " -.->|waived| ";
              default -> " -.->|may break| ";
            };
        String edge = "  " + from + arrow + node(consumer.name()) + "\n";
        if (edges.add(edge)) {
          text.append(edge);
        }
      }
    }
    return true;
  }

  private String node(String consumer) {
    String id = ids.get(consumer);
    if (id == null) {
      id = "consumer" + ids.size();
      ids.put(consumer, id);
      Impact impact = worst.get(consumer);
      String style = impact == null ? "" : ":::" + Outline.word(impact);
      text.append("  %s[\"%s\"]%s\n".formatted(id, label(consumer), style));
    }
    return id;
  }

  /** A long label loses its middle, since its end may say that it is a guess. */
  private static String label(String plain) {
    String line = Printable.line(plain);
    if (line.codePointCount(0, line.length()) > LONGEST_LABEL) {
      line =
          line.substring(0, line.offsetByCodePoints(0, LONGEST_LABEL / 2))
              + "..."
              + line.substring(line.offsetByCodePoints(line.length(), -LONGEST_LABEL / 2));
    }
    return MARKUP.matcher(line).replaceAll(found -> "#" + found.group().codePointAt(0) + ";");
  }
}
