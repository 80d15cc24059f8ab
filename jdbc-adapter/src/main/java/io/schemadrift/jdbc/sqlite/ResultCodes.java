package io.schemadrift.jdbc.sqlite;

import java.sql.SQLException;

/** Tells SQLite's failures apart. Its driver gives no SQL state. */
final class ResultCodes {
  private static final int PRIMARY_CODE = 0xff;
  private static final int ERROR = 1;
  private static final int BUSY = 5;
  private static final int LOCKED = 6;

  private ResultCodes() {}

  /** Whether a table, column, function or module is missing, and the database itself is sound. */
  static boolean isUnresolved(SQLException failure) {
    return (failure.getErrorCode() & PRIMARY_CODE) == ERROR;
  }

  /** SQLite's own words, which the driver puts in brackets after the code's. */
  static String message(SQLException failure) {
    return String.valueOf(failure.getMessage())
        .replaceFirst("(?s)^\\[\\w+] [^(]*\\((.*)\\)$", "$1");
  }

  static boolean isLocked(SQLException failure) {
    int code = failure.getErrorCode() & PRIMARY_CODE;
    return code == BUSY || code == LOCKED;
  }
}
