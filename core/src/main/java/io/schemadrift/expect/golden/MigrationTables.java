package io.schemadrift.expect.golden;

import io.schemadrift.model.TableName;
import java.util.Set;

/** Forwards to the list that the model keeps. */
public final class MigrationTables {
  public static final Set<String> NAMES = io.schemadrift.model.names.MigrationTables.NAMES;

  private MigrationTables() {}

  public static boolean contains(TableName table) {
    return io.schemadrift.model.names.MigrationTables.contains(table);
  }
}
