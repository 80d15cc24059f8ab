package io.schemadrift.consumers.judge;

import io.schemadrift.consumers.spi.ColumnRef;
import io.schemadrift.model.names.Names;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * Why a consumer cannot run, or is not understood.
 *
 * @param name what it fails over, or null if that is no single name
 */
public record Fault(String cause, @Nullable String name, int line) implements Serializable {
  /** Whether the coming or going of this column may be what it fails over. */
  boolean mayBeOver(ColumnRef column) {
    return name == null || Names.fold(name).equals(Names.fold(column.name()));
  }
}
