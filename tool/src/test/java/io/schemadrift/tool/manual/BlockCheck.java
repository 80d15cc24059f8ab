package io.schemadrift.tool.manual;

import static java.util.stream.Collectors.joining;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds the blocks of a page that nothing holds to the code. A block's fence says what does:
 *
 * <ul>
 *   <li>{@code console}: the {@link Shell} runs it.
 *   <li>{@code file=NAME}: the shell writes it to that file, for a command to use.
 *   <li>{@code from=PATH}: it is an excerpt of that file of the repository.
 *   <li>{@code test=NAME} or {@code test=NAME#LABEL}: that test class or script compares it.
 *   <li>{@code java}: it is an excerpt of one example.
 *   <li>{@code xml}: it lists dependencies that the build has too.
 *   <li>{@code sh}: it holds {@link BuildCommands}.
 * </ul>
 */
final class BlockCheck {
  private static final Pattern IMPORT = Pattern.compile("(?m)^import .*;$");
  private static final Pattern COORDINATE =
      Pattern.compile("<(groupId|artifactId|version)>([^<]*)<");
  private static final List<String> EXAMPLES =
      Repository.files("examples/.*\\.java").stream()
          .map(file -> withoutSpace(Repository.read(file)))
          .toList();

  private final Page page;

  private BlockCheck(Page page) {
    this.page = page;
  }

  static List<String> faults(Page page) {
    BlockCheck check = new BlockCheck(page);
    return page.blocks().stream()
        .flatMap(block -> check.faults(block).map(why -> page + ":" + block.line() + ": " + why))
        .toList();
  }

  private Stream<String> faults(Block block) {
    return block
        .attribute("file")
        .map(name -> file(block, name))
        .or(() -> block.attribute("from").map(path -> excerpt(block, path)))
        .or(() -> block.attribute("test").map(this::tested))
        .orElseGet(() -> byLanguage(block));
  }

  private static Stream<String> byLanguage(Block block) {
    return switch (block.language()) {
      case "console" -> unless(block.text().startsWith("$ "), "it does not start with a command");
      case "java" -> example(block.text());
      case "xml" -> dependencies(block.text());
      case "sh" -> BuildCommands.faults(block.text());
      default -> Stream.of("nothing checks it: give its fence file=, from= or test=");
    };
  }

  private Stream<String> file(Block block, String name) {
    String others =
        page.blocks().stream()
            .filter(other -> !other.equals(block))
            .filter(
                other -> other.language().equals("console") || other.attribute("file").isPresent())
            .map(Block::text)
            .collect(joining());
    return unless(
        others.contains(name.split("/", 2)[0]), "no command uses " + name + " or its folder");
  }

  private static Stream<String> excerpt(Block block, String path) {
    Path file = Repository.ROOT.resolve(path);
    return unless(
        Files.isRegularFile(file)
            && withoutSpace(Repository.read(file)).contains(withoutSpace(block.text())),
        "it does not stand in " + path);
  }

  /** A mark is unique, so a test that asks for it by name cannot get another block. */
  private Stream<String> tested(String mark) {
    if (page.blocks().stream().filter(b -> b.attribute("test").equals(Optional.of(mark))).count()
        > 1) {
      return Stream.of("another block has test=" + mark + " too: add a #label");
    }
    String name = Pattern.quote(mark.split("#", 2)[0]);
    Pattern literal = Pattern.compile("(\"|test=)" + Pattern.quote(mark) + "(?![\\w#-])");
    return unless(
        Repository.files(".*/src/test/.*/" + name + "\\.java|scripts/" + name).stream()
            .map(Repository::read)
            .filter(source -> source.contains(page.file().getFileName().toString()))
            .anyMatch(source -> literal.matcher(source).find()),
        "no test of that name asks this page for " + mark);
  }

  private static Stream<String> example(String code) {
    List<String> parts =
        Stream.concat(
                IMPORT.matcher(code).results().map(line -> line.group()),
                Stream.of(IMPORT.matcher(code).replaceAll("")))
            .map(BlockCheck::withoutSpace)
            .toList();
    return unless(
        EXAMPLES.stream().anyMatch(example -> parts.stream().allMatch(example::contains)),
        "no file under examples/ has this code and its imports");
  }

  private static Stream<String> dependencies(String xml) {
    if (!xml.strip().matches("(?s)<dependenc\\w+>.*</dependenc\\w+>")) {
      return Stream.of("it is no list of dependencies: give its fence file=, from= or test=");
    }
    String poms = Repository.text("(.*/)?pom\\.xml");
    return COORDINATE
        .matcher(xml)
        .results()
        .filter(coordinate -> !poms.contains(">" + coordinate.group(2) + "<"))
        .map(coordinate -> "no POM has the " + coordinate.group(1) + " " + coordinate.group(2));
  }

  private static Stream<String> unless(boolean holds, String fault) {
    return holds ? Stream.empty() : Stream.of(fault);
  }

  private static String withoutSpace(String code) {
    return code.replaceAll("\\s+", "");
  }
}
