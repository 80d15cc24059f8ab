package io.schemadrift.benchmarks.startup;

import java.sql.DriverManager;
import java.sql.SQLException;

/** The floor of a start: opens a database, and closes it. */
public final class OpenOnly {
  private OpenOnly() {}

  public static void main(String[] url) throws SQLException {
    DriverManager.getConnection(url[0]).close();
  }
}
