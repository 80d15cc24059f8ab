package io.schemadrift.sql.parse;

/** A statement that is not understood. Its message is the cause, in a phrase. */
public final class Unparsed extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final int line;

  public Unparsed(String cause, int line) {
    super(cause, null, false, false);
    this.line = line;
  }

  public String reason() {
    return String.valueOf(getMessage());
  }

  public int line() {
    return line;
  }
}
