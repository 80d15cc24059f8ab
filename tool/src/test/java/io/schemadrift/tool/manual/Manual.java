package io.schemadrift.tool.manual;

import java.util.Optional;

/** Gives a test the blocks of the manual that it is to compare. */
public final class Manual {
  private Manual() {}

  /** The text of the block that has {@code test=MARK} on its fence, in a page under docs/. */
  public static String block(String page, String mark) {
    return Page.read(Repository.ROOT.resolve("docs").resolve(page)).blocks().stream()
        .filter(block -> block.attribute("test").equals(Optional.of(mark)))
        .findFirst()
        .orElseThrow(() -> new AssertionError(page + " has no block with test=" + mark))
        .text();
  }
}
