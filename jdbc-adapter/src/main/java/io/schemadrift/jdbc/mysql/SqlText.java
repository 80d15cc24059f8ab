package io.schemadrift.jdbc.mysql;

import io.schemadrift.model.sql.Quotes;
import io.schemadrift.model.sql.SqlDialect;
import io.schemadrift.model.sql.SqlDialect.Flag;
import io.schemadrift.model.sql.SqlToken;
import io.schemadrift.model.sql.SqlTokenizer;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns the SQL that these servers print into text that does not depend on where it was made. */
final class SqlText {
  private static final Pattern CHARACTER_SET = Pattern.compile("(?<![\\w$])_(?!binary)[a-z0-9]+$");
  private static final Pattern BEFORE_A_TABLE =
      Pattern.compile("(?:from |join |(?:next|last|set)val\\()\\(*$");
  private static final Pattern QUALIFIED = Pattern.compile("(?<!\\.)(`_*`)\\.`_*`([.(])?");
  private static final int LOOK_BACK = 80;

  /** What looks like a comment in printed SQL is code for the versions that it names. */
  private static final SqlDialect PRINTED =
      SqlDialect.PLAIN.with(Flag.BACKSLASH_IN_STRINGS, Flag.NO_COMMENTS);

  private SqlText() {}

  /** A name without its quotes, if it has any. */
  static String unquoted(String name) {
    return name.startsWith("`") || name.startsWith("\"") ? quotedParts(name).get(0).text() : name;
  }

  /** The text with underscores for all that stands within quotes, so that it can be searched. */
  static String masked(String sql) {
    char[] masked = sql.toCharArray();
    quotedParts(sql).forEach(part -> Arrays.fill(masked, part.start() + 1, part.end() - 1, '_'));
    return new String(masked);
  }

  /** An expression or query with standard strings, and without the current database's name. */
  static String portable(String sql, Server server) {
    return withStandardStrings(sql.contains("`.`") ? withoutDatabase(sql, server) : sql);
  }

  /** Like {@link #portable}, for an expression in a table's definition. */
  static String expression(String stored, Server server) {
    // MySQL 8 and 9 escape these a second time, and show each byte of UTF-8 as a character.
    return portable(server.mariaDb() ? stored : decoded(unescaped(stored)), server);
  }

  static String unescaped(String text) {
    if (text.indexOf('\\') < 0) {
      return text;
    }
    StringBuilder plain = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char next = text.charAt(i);
      plain.append(next == '\\' && i + 1 < text.length() ? escaped(text.charAt(++i)) : next);
    }
    return plain.toString();
  }

  private static char escaped(char letter) {
    return switch (letter) {
      case '0' -> '\0';
      case 'n' -> '\n';
      case 'r' -> '\r';
      case 'Z' -> '\032';
      default -> letter;
    };
  }

  private static String decoded(String text) {
    if (text.chars().anyMatch(character -> character > 0xFF)) {
      return text;
    }
    try {
      ByteBuffer bytes = ByteBuffer.wrap(text.getBytes(StandardCharsets.ISO_8859_1));
      return StandardCharsets.UTF_8.newDecoder().decode(bytes).toString();
    } catch (CharacterCodingException notUtf8) {
      return text;
    }
  }

  /** An alias may have the database's name too, so a two-part name is judged by its place. */
  private static String withoutDatabase(String sql, Server server) {
    String masked = masked(sql);
    StringBuilder text = new StringBuilder();
    int copied = 0;
    Matcher name = QUALIFIED.matcher(masked);
    Matcher place = BEFORE_A_TABLE.matcher(masked);
    while (name.find()) {
      if (server.isCurrent(unquoted(sql.substring(name.start(), name.end(1))))
          && (name.group(2) != null
              || place.region(Math.max(0, name.start() - LOOK_BACK), name.start()).find())) {
        text.append(sql, copied, name.start());
        copied = name.end(1) + 1;
      }
    }
    return text.append(sql, copied, sql.length()).toString();
  }

  /** Also drops a string's character set, which is that of the session that ran the DDL. */
  private static String withStandardStrings(String sql) {
    if (sql.indexOf('\'') < 0) {
      return sql;
    }
    StringBuilder text = new StringBuilder();
    int copied = 0;
    for (SqlToken part : quotedParts(sql)) {
      if (part.kind() == SqlToken.Kind.STRING && part.end() <= sql.length()) {
        text.append(CHARACTER_SET.matcher(sql.substring(copied, part.start())).replaceFirst(""));
        text.append(Quotes.string(unescaped(part.text())));
        copied = part.end();
      }
    }
    return text.append(sql, copied, sql.length()).toString();
  }

  /** The strings and quoted names. One that the server cut short ends just past the text. */
  private static List<SqlToken> quotedParts(String sql) {
    return SqlTokenizer.tokenize(sql + " ", PRINTED).stream()
        .filter(
            token ->
                token.kind() == SqlToken.Kind.STRING || token.kind() == SqlToken.Kind.QUOTED_NAME)
        .toList();
  }
}
