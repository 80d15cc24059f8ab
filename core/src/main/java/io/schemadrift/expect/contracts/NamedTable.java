package io.schemadrift.expect.contracts;

import io.schemadrift.expect.ExpectedSchema;
import io.schemadrift.model.TableName;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Takes apart the name that a contract gives its table. */
public final class NamedTable {
  /** Stands for the table of a contract that names none. */
  public static final TableName NONE = TableName.of("", "");

  private static final String PART = "(\"(?:[^\"]|\"\")*+\"|[^.\"]++)";
  private static final Pattern NAME = Pattern.compile("(?:" + PART + "\\.)?" + PART);

  private NamedTable() {}

  public static TableName of(ExpectedSchema contract) {
    return contract.table().map(NamedTable::parse).orElse(NONE);
  }

  /** The reverse of {@link TableName#toString}. Without a schema, that part is empty. */
  public static TableName parse(String name) {
    Matcher parts = NAME.matcher(name);
    return parts.matches()
        ? TableName.of(parts.group(1) == null ? "" : bare(parts.group(1)), bare(parts.group(2)))
        : TableName.of("", name);
  }

  private static String bare(String part) {
    return part.startsWith("\"")
        ? part.substring(1, part.length() - 1).replace("\"\"", "\"")
        : part;
  }
}
