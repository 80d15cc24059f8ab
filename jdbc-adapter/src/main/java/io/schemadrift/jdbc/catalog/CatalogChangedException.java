package io.schemadrift.jdbc.catalog;

import java.sql.SQLTransientException;
import org.jspecify.annotations.Nullable;

/** DDL ran during a read, so the source is to read again. */
public final class CatalogChangedException extends SQLTransientException {
  private static final long serialVersionUID = 1;

  /** For a change that a reader noticed. */
  public CatalogChangedException() {
    this(null);
  }

  /** For a change that made a query fail. */
  public CatalogChangedException(@Nullable Throwable cause) {
    super("the schema kept changing while it was read, as it does during a migration", cause);
  }

  /** A value that can be missing only because its object was dropped during the read. */
  public static <T> T unlessPresent(@Nullable T value) throws CatalogChangedException {
    if (value == null) {
      throw new CatalogChangedException();
    }
    return value;
  }
}
