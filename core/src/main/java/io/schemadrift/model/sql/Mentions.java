package io.schemadrift.model.sql;

import io.schemadrift.model.names.Names;
import java.util.regex.Pattern;

/** Whether SQL text may name something. It errs towards yes, and so needs no parser. */
public final class Mentions {
  private static final String WORD_PART = "[\\p{L}\\p{Nd}_]";

  private final String text;

  public Mentions(String sql) {
    text = plain(sql);
  }

  /** A quote within a name is doubled in SQL, so quotes of any kind only part words. */
  private static String plain(String text) {
    return Names.fold(text).replaceAll("[\"`'\\]]+", " ");
  }

  public boolean names(String name) {
    String word = plain(name).strip();
    String whole = "(?<!" + WORD_PART + ")" + Pattern.quote(word) + "(?!" + WORD_PART + ")";
    return word.isEmpty() || (text.contains(word) && Pattern.compile(whole).matcher(text).find());
  }
}
