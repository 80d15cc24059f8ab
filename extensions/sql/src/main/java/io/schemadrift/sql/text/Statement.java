package io.schemadrift.sql.text;

import io.schemadrift.model.sql.SqlToken;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One statement of a script, without its delimiter.
 *
 * @param tokens at least one
 * @param start where its text starts, which may be in a comment before the first token
 * @param end where its text ends
 * @param isCommand whether it is a line for the client, such as psql's {@code \connect}
 * @param rows what follows a {@code COPY ... FROM stdin}, or null if there is no such whole block
 */
public record Statement(
    List<SqlToken> tokens, int start, int end, boolean isCommand, @Nullable String rows) {
  /** Whether its first tokens are these words or symbols. */
  public boolean startsWith(String... words) {
    for (int i = 0; i < words.length; i++) {
      if (i == tokens.size() || !tokens.get(i).is(words[i])) {
        return false;
      }
    }
    return true;
  }

  /** Whether its rows follow it in the script. */
  public boolean copiesFromScript() {
    return (startsWith("copy") || startsWith("\\", "copy"))
        && tokens.stream().anyMatch(token -> token.is("stdin"));
  }
}
