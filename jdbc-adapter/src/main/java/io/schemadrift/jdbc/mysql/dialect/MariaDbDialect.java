package io.schemadrift.jdbc.mysql.dialect;

import io.schemadrift.follow.spi.Dependent;
import io.schemadrift.follow.spi.RefusedException;
import io.schemadrift.follow.spi.TargetTable;
import io.schemadrift.model.Column;
import io.schemadrift.model.Fact;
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
    requireUnversioned(table);
    return super.modify(table, column);
  }

  @Override
  public List<String> addColumn(TargetTable table, Column column) {
    requireUnversioned(table);
    return super.addColumn(table, column);
  }

  @Override
  public List<String> renameColumn(TargetTable table, Column column, String name) {
    requireUnversioned(table);
    return super.renameColumn(table, column, name);
  }

  private static void requireUnversioned(TargetTable table) {
    if (table.table().facts().containsKey(Fact.SYSTEM_VERSIONING)) {
      throw new RefusedException(
          "the table is system-versioned, so its past rows would change too",
          "Change it by hand, with system_versioning_alter_history set to KEEP.");
    }
  }
}
