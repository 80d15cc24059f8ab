package io.schemadrift.jdbc.mysql.dialect;

import io.schemadrift.follow.spi.RefusedException;
import io.schemadrift.jdbc.ddl.Spellings;
import io.schemadrift.model.Column;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Generation;
import io.schemadrift.model.Nullability;
import io.schemadrift.model.SqlSyntax;
import io.schemadrift.model.TypeFact;
import io.schemadrift.model.sql.Quotes;
import io.schemadrift.model.sql.SqlDialect;
import io.schemadrift.model.sql.SqlToken;
import io.schemadrift.model.sql.SqlTokenizer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Writes all of a column's definition after its name, since {@code MODIFY} drops what it omits. */
final class ColumnText {
  private static final Pattern CLOCK = Pattern.compile("(?i)current_timestamp(\\(\\d*\\))?");
  private static final Pattern CONSTANT =
      Pattern.compile(
          "(?i)-?[\\d.]+(e[+-]?\\d+)?|true|false|0x\\p{XDigit}*|[bx]?'(?:[^']++|'')*+'");

  private ColumnText() {}

  static String of(Column column) {
    DataType type = column.type();
    List<String> parts = new ArrayList<>(List.of(spelling(type)));
    type.collation().value().ifPresent(name -> parts.add("COLLATE " + SqlSyntax.MYSQL.name(name)));
    parts.add(column.nullability() == Nullability.REQUIRED ? "NOT NULL" : "NULL");
    String srid = type.facts().getOrDefault(TypeFact.SRID, "any");
    if (!srid.equals("any")) {
      parts.add("SRID " + srid);
    }
    if (!column.defaultValue().isKnown()) {
      throw cannotRestate("its default");
    }
    column.defaultValue().value().ifPresent(sql -> parts.add("DEFAULT " + defaultValue(sql, type)));
    column.generation().value().ifPresent(generation -> parts.add(generation(generation, type)));
    // A comment cannot be hexadecimal. At worst, a session's mode doubles a backslash in it.
    column
        .comment()
        .value()
        .ifPresent(text -> parts.add("COMMENT " + SqlSyntax.MYSQL.string(text)));
    return String.join(" ", parts);
  }

  private static String spelling(DataType type) {
    if (type.labels().isEmpty()) {
      return type.spelling();
    } else if (!type.labels().stream().allMatch(ColumnText::isPlainLabel)) {
      throw cannotRestate("a label");
    }
    return type.kind().name().toLowerCase(Locale.ROOT)
        + Spellings.list(type.labels(), Quotes::string);
  }

  /** What a backslash means depends on the session, and the catalog shows an emoji as "?". */
  static boolean isPlainLabel(String label) {
    return !label.contains("\\") && isInCatalogsRange(label);
  }

  static boolean isInCatalogsRange(String text) {
    return text.codePoints().allMatch(Character::isBmpCodePoint);
  }

  private static String defaultValue(String sql, DataType type) {
    if (CLOCK.matcher(sql).matches() && type.kind() == DataType.Kind.TIMESTAMP) {
      return clock(type);
    }
    boolean constant = CONSTANT.matcher(sql).matches();
    if (constant && type.hasTimeZone()) {
      throw cannotRestate("its default, which depends on the session's time zone,");
    }
    // MariaDB stores an expression as text, and would write the first form without its escapes.
    return constant && !RowSizes.isStoredApart(type)
        ? inAnyMode(sql, "_utf8mb4 X'%s'")
        : "(" + inAnyMode(sql, "CONVERT(X'%s' USING utf8mb4)") + ")";
  }

  /** Standard SQL, with its strings in hexadecimal where a backslash could be read as an escape. */
  private static String inAnyMode(String sql, String hexForm) {
    StringBuilder text = new StringBuilder();
    int copied = 0;
    for (SqlToken token : SqlTokenizer.tokenize(sql, SqlDialect.PLAIN)) {
      if (token.kind() == SqlToken.Kind.STRING && token.text().contains("\\")) {
        String bytes = HexFormat.of().formatHex(token.text().getBytes(StandardCharsets.UTF_8));
        text.append(sql, copied, token.start()).append(hexForm.formatted(bytes));
        copied = token.end();
      }
    }
    return text.append(sql, copied, sql.length()).toString();
  }

  private static String generation(Generation generation, DataType type) {
    return switch (generation.kind()) {
      case IDENTITY_BY_DEFAULT -> "AUTO_INCREMENT";
      case ON_UPDATE -> "ON UPDATE " + clock(type);
      default -> throw cannotRestate("its expression");
    };
  }

  private static String clock(DataType type) {
    return "CURRENT_TIMESTAMP(" + type.precision().orElse(0) + ")";
  }

  private static RefusedException cannotRestate(String part) {
    return new RefusedException(
        "the column must be declared again, and " + part + " cannot be", "Change it by hand.");
  }
}
