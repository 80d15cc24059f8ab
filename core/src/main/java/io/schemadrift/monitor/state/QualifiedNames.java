package io.schemadrift.monitor.state;

import io.schemadrift.model.TableName;
import org.jspecify.annotations.Nullable;

/** Spells {@code <monitor>.<database>.<schema>.<table>}. */
public record QualifiedNames(String monitor, @Nullable String database) {
  public String of(TableName table) {
    return prefix() + table;
  }

  public String ofSchema(String schema) {
    return schema.isEmpty() ? prefix().replaceFirst("\\.$", "") : prefix() + quoted(schema);
  }

  public String prefix() {
    return quoted(monitor) + "." + (database == null ? "" : quoted(database) + ".");
  }

  public String unquotedPrefix() {
    return monitor + "." + (database == null ? "" : database + ".");
  }

  private static String quoted(String part) {
    return TableName.of("", part).toString();
  }
}
