package io.schemadrift.follow.spi;

/** How a {@link TargetDialect} says that its engine cannot make a change safely. */
public final class RefusedException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final String reason;
  private final String suggestion;

  /**
   * A refusal.
   *
   * @param reason a phrase, such as "the view totals uses it"
   * @param suggestion a sentence that says what a person can do
   */
  public RefusedException(String reason, String suggestion) {
    super(reason);
    this.reason = reason;
    this.suggestion = suggestion;
  }

  /** Why the change cannot be made. */
  public String reason() {
    return reason;
  }

  /** What a person can do. */
  public String suggestion() {
    return suggestion;
  }
}
