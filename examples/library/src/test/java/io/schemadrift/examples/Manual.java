package io.schemadrift.examples;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Gives a test the blocks of the manual that it is to compare. */
public final class Manual {
  private Manual() {}

  /** The text of the block that has {@code test=MARK} on its fence, in a page under docs/. */
  public static String block(String page, String mark) throws IOException {
    Matcher block =
        Pattern.compile("(?ms)^```\\w+ test=" + Pattern.quote(mark) + "\n(.*?)^```$")
            .matcher(Files.readString(Path.of("../../docs", page)).replace("\r\n", "\n"));
    if (!block.find()) {
      throw new AssertionError(page + " has no block with test=" + mark);
    }
    return block.group(1);
  }
}
