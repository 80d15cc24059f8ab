package io.schemadrift.tool;

/** What the process ends with. */
final class ExitCode {
  static final int NO_DRIFT = 0;
  static final int DRIFT = 1;
  static final int ERROR = 2;

  private ExitCode() {}
}
