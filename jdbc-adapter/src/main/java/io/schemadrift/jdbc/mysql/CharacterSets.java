package io.schemadrift.jdbc.mysql;

import io.schemadrift.model.DataType;
import io.schemadrift.model.Fact;
import io.schemadrift.model.TypeFact;

/** Which characters a collation's character set has, and how many bytes they take. */
final class CharacterSets {
  static final String UTF_8 = "1,3,4";

  private CharacterSets() {}

  static void addFacts(String collation, DataType.Builder type) {
    DataType plain = type.build();
    String name = collation.split("_", 2)[0];
    type.fact(
        TypeFact.REPERTOIRE,
        switch (name) {
          case "utf8mb4", "utf16", "utf16le", "utf32", "gb18030", "binary" -> null;
          case "utf8mb3", "ucs2" -> "bmp";
          default -> name;
        });
    if (plain.facts().containsKey(TypeFact.LENGTH_IN_BYTES)) {
      type.fact(TypeFact.LENGTH_IN_BYTES, widths(name));
    }
    if (!plain.labels().isEmpty() && collation.endsWith("_ci")) {
      type.fact(TypeFact.LABELS_IGNORE_CASE, Fact.YES);
    }
  }

  private static String widths(String characterSet) {
    return switch (characterSet) {
      case "utf8mb3", "utf8mb4" -> UTF_8;
      case "ucs2", "utf16", "utf16le" -> "2,2,4";
      case "utf32" -> "4,4,4";
      case "gb18030" -> "1,4,4";
      case "ujis", "eucjpms" -> "1,3,3";
      case "big5", "cp932", "euckr", "gb2312", "gbk", "sjis" -> "1,2,2";
      default -> "1,1,1";
    };
  }
}
