package io.schemadrift.sql.run;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns Liquibase's formatted SQL into a plain script, and keeps every line in its place. */
final class ChangeSets {
  private static final Pattern HEADER =
      Pattern.compile("(?i)\\uFEFF?\\s*+--\\s*+liquibase formatted sql");
  private static final Pattern CHANGE_SET = Pattern.compile("(?i)\\s*+--\\s*+changeset\\s.*");

  /** To MySQL, {@code --rollback} is no comment. */
  private static final Pattern DIRECTIVE = Pattern.compile("(?i)\\uFEFF?\\s*+--[a-z].*");

  private ChangeSets() {}

  /** The text without the change sets that are for other engines than {@code dbms}. */
  static String plain(String text, String dbms) {
    if (!HEADER.matcher(text).lookingAt()) {
      return text;
    }
    StringBuilder plain = new StringBuilder();
    boolean runs = true;
    String delimiter = ";";
    for (String line : text.lines().toList()) {
      if (CHANGE_SET.matcher(line).matches()) {
        runs =
            isFor(attribute(line, "dbms").orElse("all"), dbms)
                && !attribute(line, "ignore").orElse("").equalsIgnoreCase("true");
        delimiter =
            attribute(line, "endDelimiter").orElse(";").replace("\\n", "").replace("\\", "");
        // The last statement of a change set needs no delimiter.
        plain.append(';');
      } else if (runs && !DIRECTIVE.matcher(line).matches()) {
        String code = line.stripTrailing();
        boolean ends =
            !delimiter.isEmpty()
                && !delimiter.equals(";")
                && code.endsWith(delimiter)
                && !code.endsWith("*/");
        plain.append(ends ? code.substring(0, code.length() - delimiter.length()) + ";" : line);
      }
      plain.append('\n');
    }
    return plain.toString();
  }

  private static boolean isFor(String engines, String dbms) {
    List<String> named = List.of(engines.toLowerCase(Locale.ROOT).split(",\\s*", -1));
    return !named.contains("!" + dbms)
        && (named.contains(dbms)
            || named.contains("all")
            || named.stream().allMatch(name -> name.startsWith("!")));
  }

  private static Optional<String> attribute(String line, String name) {
    Matcher found = Pattern.compile("(?i)\\s" + name + ":(?:\"([^\"]*)\"|(\\S+))").matcher(line);
    return found.find()
        ? Optional.of(found.group(found.group(1) != null ? 1 : 2))
        : Optional.empty();
  }
}
