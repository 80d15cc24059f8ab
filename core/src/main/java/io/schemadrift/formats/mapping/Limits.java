package io.schemadrift.formats.mapping;

import io.schemadrift.json.tree.JsonReader;
import io.schemadrift.json.tree.JsonReader.Dialect;
import io.schemadrift.json.tree.Node;
import io.schemadrift.model.DataType;
import java.util.Locale;

/** How much a schema may hold. Whatever is within these limits fits a snapshot file. */
public final class Limits {
  public static final int BYTES = 256 << 20;
  public static final int JSON_VALUES = 2_000_000;

  /** A level of an Avro type takes up to four levels of JSON. */
  private static final int JSON_DEPTH = 500;

  public static final Dialect JSON = Dialect.lenient(BYTES, JSON_DEPTH, JSON_VALUES);

  public static final int STRING_LENGTH = JsonReader.LONGEST_STRING;
  public static final int DEFAULT_LENGTH = 1_000_000;
  public static final int TYPE_NAME_LENGTH = 10_000;

  /** Each use of a named Avro type counts, since a table holds a copy for each. */
  public static final int EXPANDED_FIELDS = 100_000;

  public static final int EXPANDED_TEXT = 20_000_000;

  static final String DEFAULT_TOO_LONG =
      past("the default is longer than the limit of %,d characters", DEFAULT_LENGTH);
  public static final String TOO_MANY_FIELDS =
      past(
          "with its named types written out, it has more than the limit of %,d fields",
          EXPANDED_FIELDS);
  public static final String TOO_MUCH_TEXT =
      past(
          "with its named types written out, it has more than the limit of %,d characters",
          EXPANDED_TEXT);

  private Limits() {}

  /** Refuses a type at this level, where a column's own type is at level 1. */
  public static void checkDepth(Node type, int depth) {
    if (depth > DataType.MAX_DEPTH) {
      throw type.error(
          past("the type nests deeper than the limit of %,d levels", DataType.MAX_DEPTH));
    }
  }

  /** The name of a type, without the spaces around it. */
  public static String typeName(Node name) {
    if (name.string().length() > TYPE_NAME_LENGTH) {
      throw name.error(
          past("the type's name is longer than the limit of %,d characters", TYPE_NAME_LENGTH));
    }
    if (name.string().isBlank()) {
      throw name.unexpected("a type");
    }
    return name.string().strip();
  }

  private static String past(String problem, int limit) {
    return problem.replace("%,d", String.format(Locale.ROOT, "%,d", limit));
  }
}
