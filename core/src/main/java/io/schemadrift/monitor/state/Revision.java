package io.schemadrift.monitor.state;

import io.schemadrift.json.tree.Vocabulary;
import io.schemadrift.model.Table;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One asset's table on either side of one scan. */
public record Revision(@Nullable Table before, @Nullable Table after) {
  public String objectType() {
    Table table = after != null ? after : Objects.requireNonNull(before);
    return Vocabulary.wordFor(table.kind());
  }
}
