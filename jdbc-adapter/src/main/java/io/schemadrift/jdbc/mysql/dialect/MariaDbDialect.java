package io.schemadrift.jdbc.mysql.dialect;

import io.schemadrift.follow.spi.Dependent;
import io.schemadrift.follow.spi.TargetTable;
import io.schemadrift.model.Column;
import java.util.List;

/** Writes DDL for MariaDB, where it differs from MySQL. */
public final class MariaDbDialect extends MySqlDialect {
  private static final long serialVersionUID = 1;

  @Override
  public String engine() {
    return "mariadb";
  }

  @Override
  String exactCollation() {
    return "utf8mb4_nopad_bin";
  }

  /** A check that was declared with its column would be lost. */
  @Override
  List<String> modify(TargetTable table, Column column) {
    table.requireNo(column, Dependent.CHECK);
    return super.modify(table, column);
  }
}
