package io.schemadrift.json.codec;

import io.schemadrift.json.tree.Node;
import io.schemadrift.json.tree.Vocabulary;
import java.util.List;
import java.util.regex.Pattern;

/**
 * What a column can lack or not know. A table or struct lists those that were read, and for them a
 * column's silence means none.
 */
enum ColumnAspect {
  DEFAULT,
  GENERATION,
  COMMENT,
  COLLATION;

  private static final Vocabulary<ColumnAspect> WORDS =
      new Vocabulary<>("aspect of a column", ColumnAspect.class);

  /** Part of the file format. */
  private static final Pattern PLAIN_TEXT =
      Pattern.compile(
          "(?i)(?:char|character|character varying|varchar|text|tinytext|mediumtext|longtext|string)(?:\\(\\d+\\))?");

  static List<ColumnAspect> readAll(Node owner, String key) {
    return WORDS.readAll(owner, key);
  }

  /**
   * Whether {@link #COLLATION} applies to a column whose type is written as this string. The parser
   * is not asked: once it learned a text type, an old file's silence would turn from unknown to
   * none.
   */
  static boolean takesCollation(String spelling) {
    return PLAIN_TEXT.matcher(spelling).matches();
  }
}
