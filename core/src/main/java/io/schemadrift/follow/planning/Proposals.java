package io.schemadrift.follow.planning;

import io.schemadrift.diff.Change;
import io.schemadrift.diff.wording.Guesses;
import io.schemadrift.follow.spi.RefusedException;
import io.schemadrift.model.TableName;
import io.schemadrift.model.sql.Quotes;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Words a guessed rename, with the flags and methods that confirm and deny it. */
final class Proposals {
  private static final Pattern PLAIN_NAME = Pattern.compile("\\w+");

  private Proposals() {}

  static RefusedException ofTable(Change rename, TableName before) {
    return proposal(rename, "Table", pattern(before) + "=" + pattern(rename.table().orElseThrow()));
  }

  static RefusedException ofColumn(Change rename, List<String> before) {
    return proposal(
        rename,
        "Column",
        "%s:%s=%s"
            .formatted(
                pattern(rename.table().orElseThrow()),
                exact(String.join(".", before), before),
                exact(String.join(".", rename.columnPath()), rename.columnPath())));
  }

  private static RefusedException proposal(Change rename, String what, String value) {
    String argument = value.matches("[\\w.:=]+") ? value : "'" + value.replace("'", "'\\''") + "'";
    return new RefusedException(
        "it is " + Guesses.caveat(rename).orElseThrow(),
        "Confirm it with --rename-%1$s %2$s or deny it with --never-rename-%1$s %2$s (in Java, the differ's rename%3$s or neverRename%3$s)"
            .formatted(what.toLowerCase(Locale.ROOT), argument, what));
  }

  private static String pattern(TableName name) {
    String table = exact(name.table(), List.of(name.table()));
    return name.schema().isEmpty()
        ? table
        : exact(name.schema(), List.of(name.schema())) + "." + table;
  }

  private static String exact(String text, List<String> names) {
    return names.stream().allMatch(PLAIN_NAME.asMatchPredicate()) ? text : Quotes.name(text);
  }
}
