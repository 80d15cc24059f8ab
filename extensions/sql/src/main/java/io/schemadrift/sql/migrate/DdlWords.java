package io.schemadrift.sql.migrate;

import io.schemadrift.model.sql.SqlToken;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The words with which DDL starts, and by which statements are told apart without a semicolon. */
final class DdlWords {
  static final Set<String> RELATIONS = Set.of("table", "tables", "view");
  static final Set<String> MODIFIERS =
      Set.of(
          "or",
          "replace",
          "materialized",
          "foreign",
          "online",
          "ignore",
          "temp",
          "temporary",
          "global",
          "local",
          "unlogged",
          "cached",
          "memory",
          "virtual",
          "external",
          "transient",
          "dynamic",
          "iceberg",
          "secure");

  /** What else can be altered or renamed, by its first word. */
  static final Set<String> OTHER_KINDS =
      Set.of(
          """
          aggregate collation constraint conversion data database domain event file function group
          index language macro masking operator pipe policy procedural procedure publication role
          routine row rule sequence server stage statistics stream subscription tablespace tag task
          text trigger type user warehouse"""
              .split("\\s+", -1));

  private DdlWords() {}

  /** Statements also follow {@code THEN} or {@code BEGIN}, and in SQL Server simply each other. */
  static List<List<SqlToken>> split(Words whole) {
    List<SqlToken> tokens = whole.all();
    List<List<SqlToken>> parts = new ArrayList<>();
    boolean listsTables =
        whole.peek(0).is("alter")
            && (whole.peek(1).is("publication") || whole.peek(1).is("extension"));
    int start = 0;
    for (int i = 1; i < tokens.size() && !listsTables; i++) {
      if (startsStatement(whole, i)) {
        parts.add(tokens.subList(start, i));
        start = i;
      }
    }
    parts.add(tokens.subList(start, tokens.size()));
    return parts;
  }

  private static boolean startsStatement(Words words, int at) {
    SqlToken token = words.peek(at);
    if (!token.isWord()) {
      return isSpRename(token);
    }
    return switch (token.lower()) {
      case "alter", "create", "drop" ->
          words.isAt(afterModifiers(words, at + 1), RELATIONS) || words.peek(at + 1).is("schema");
      case "rename" -> words.peek(at + 1).is("table");

      default -> isSpRename(token);
    };
  }

  static boolean isSpRename(SqlToken token) {
    return token.isName() && token.lower().equals("sp_rename");
  }

  static int afterModifiers(Words words, int from) {
    int at = from;
    while (words.isAt(at, MODIFIERS)) {
      at++;
    }
    return at;
  }
}
