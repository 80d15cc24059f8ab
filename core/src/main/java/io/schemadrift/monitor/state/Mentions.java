package io.schemadrift.monitor.state;

import io.schemadrift.model.names.Names;

/** Whether SQL text may name something. It errs towards yes, and so needs no parser. */
public final class Mentions {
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
    if (word.isEmpty()) {
      return true;
    }
    for (int at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + 1)) {
      if (!isWordPart(at - 1) && !isWordPart(at + word.length())) {
        return true;
      }
    }
    return false;
  }

  private boolean isWordPart(int index) {
    return index >= 0
        && index < text.length()
        && (Character.isLetterOrDigit(text.charAt(index)) || text.charAt(index) == '_');
  }
}
