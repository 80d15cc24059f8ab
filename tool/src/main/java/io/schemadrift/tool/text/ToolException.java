package io.schemadrift.tool.text;

import java.io.UncheckedIOException;
import java.util.NoSuchElementException;

/** A failure whose message tells the user the cause, so that it needs no stack trace. */
public final class ToolException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** A failure with nothing behind it. */
  public ToolException(String message) {
    super(message);
  }

  /** A failure whose cause only {@code --stack-trace} shows. */
  public ToolException(String message, Throwable cause) {
    super(message, cause);
  }

  /** What to tell the user of any failure. */
  public static String describe(Throwable failure) {
    boolean worded =
        failure.getClass().getName().startsWith("io.schemadrift.")
            || failure instanceof IllegalArgumentException
            || failure instanceof UncheckedIOException
            || failure instanceof NoSuchElementException;
    return worded && failure.getMessage() != null ? failure.getMessage() : failure.toString();
  }
}
