package io.schemadrift.sql.parse;

import java.util.regex.Pattern;

/** Bare words that an engine gives a value of its own. */
final class BuiltInValues {
  private static final Pattern WORDS =
      Pattern.compile(
          "current_(user|role|schema|catalog|path|date|time|timestamp|datetime)|(session_|system_)?user|local(time|timestamp)|utc_(date|time|timestamp)|sys(date|timestamp)|rownum|default|unknown|all|rowid|_rowid_|oid|ctid|tableoid|[xc](min|max)|_partition(time|date)|_table_suffix");

  private BuiltInValues() {}

  static boolean has(String lowerCaseWord) {
    return WORDS.matcher(lowerCaseWord).matches();
  }
}
