package io.schemadrift.tool.manual;

import static java.util.regex.Pattern.DOTALL;
import static java.util.regex.Pattern.MULTILINE;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** A Markdown file. */
record Page(Path file, String text) {
  private static final Pattern FENCE =
      Pattern.compile("^( *)(`{3,}|~{3,})([^\n]*)\n(.*?)^ *\\2$", DOTALL | MULTILINE);
  private static final Pattern HEADING = Pattern.compile("^#+ (.*)", MULTILINE);
  private static final Pattern LINK =
      Pattern.compile("\\]\\(([^)\\s]*)[^)]*\\)|(?:src|href)=\"([^\"]*)\"");

  static Page read(Path file) {
    return new Page(file, Repository.read(file));
  }

  List<Block> blocks() {
    return FENCE.matcher(text).results().map(this::block).toList();
  }

  private Block block(MatchResult fence) {
    int line = (int) text.substring(0, fence.start()).lines().count() + 1;
    return new Block(line, fence.group(3).strip(), fence.group(4).indent(-fence.group(1).length()));
  }

  /** The links and images that lead to no file of the repository, or to no heading in it. */
  List<String> brokenLinks() {
    return LINK.matcher(prose().replaceAll("`[^`\n]*`", ""))
        .results()
        .map(link -> Objects.requireNonNullElse(link.group(1), link.group(2)))
        .filter(link -> !link.matches("https?:.*") && !resolves(link))
        .toList();
  }

  private boolean resolves(String link) {
    String[] parts = link.split("#", 2);
    Path target = parts[0].isEmpty() ? file : file.resolveSibling(parts[0]);
    return Files.exists(target) && (parts.length == 1 || read(target).anchors().contains(parts[1]));
  }

  /** As GitHub makes them, which numbers a heading that is repeated. */
  private List<String> anchors() {
    List<String> anchors = new ArrayList<>();
    for (MatchResult heading : HEADING.matcher(prose()).results().toList()) {
      String name =
          heading.group(1).toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-');
      String anchor = name;
      for (int n = 1; anchors.contains(anchor); n++) {
        anchor = name + "-" + n;
      }
      anchors.add(anchor);
    }
    return anchors;
  }

  private String prose() {
    return FENCE.matcher(text).replaceAll("");
  }

  @Override
  public String toString() {
    return Repository.name(file);
  }
}
