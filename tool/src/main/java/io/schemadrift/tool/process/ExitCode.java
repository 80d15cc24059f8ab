package io.schemadrift.tool.process;

/** What the process ends with. */
public final class ExitCode {
  public static final int NO_DRIFT = 0;
  public static final int DRIFT = 1;
  public static final int ERROR = 2;

  private ExitCode() {}
}
