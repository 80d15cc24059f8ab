package io.schemadrift.tool.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.schemadrift.text.Secrets;
import io.schemadrift.tool.connect.Environment;
import io.schemadrift.tool.text.ToolException;
import io.schemadrift.tool.text.Words;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The bearer tokens that may use the API, and what each may do. */
public final class Tokens {
  /** The variable that lists them. */
  public static final String VARIABLE = "SCHEMADRIFT_TOKENS";

  private static final String FORM =
      "Give token:scope, separated by commas, with the scopes read-only, read-write and admin";

  /** Hiding anything shorter would garble messages, none of which quotes a token anyway. */
  private static final int SHORTEST_HIDDEN = 8;

  enum Access {
    READ_ONLY,
    READ_WRITE,
    ADMIN
  }

  private final Map<String, Access> byToken = new LinkedHashMap<>();

  /** Reads {@link #VARIABLE}, and refuses to go without a token. */
  public Tokens(Environment environment) {
    List<String> items =
        Arrays.stream(environment.get(VARIABLE).orElse("").split(","))
            .map(String::strip)
            .filter(item -> !item.isEmpty())
            .toList();
    if (items.isEmpty()) {
      throw new ToolException(
          "Nothing is served without a token, and " + VARIABLE + " has none. " + FORM);
    }
    for (String item : items) {
      add(item, "Entry " + (byToken.size() + 1) + " of " + VARIABLE, environment.secrets());
    }
  }

  private void add(String item, String where, Secrets secrets) {
    int colon = item.lastIndexOf(':');
    String token = item.substring(0, Math.max(colon, 0)).strip();
    String scope = item.substring(colon + 1).strip();
    Access access =
        Arrays.stream(Access.values())
            .filter(each -> Words.of(each).equalsIgnoreCase(scope))
            .findAny()
            .orElse(null);
    if (access == null || token.isEmpty()) {
      throw new ToolException(where + " lacks a token or a known scope. " + FORM);
    }
    if (!token.matches("\\p{Graph}+")) {
      throw new ToolException(where + " has a space or a character outside ASCII in its token");
    }
    if (byToken.put(token, access) != null) {
      throw new ToolException(where + " repeats an earlier token");
    }
    if (token.length() >= SHORTEST_HIDDEN) {
      secrets.add(token);
    }
  }

  /** Compares with every token, each in a time that depends only on the offered one's length. */
  Optional<Access> accessOf(String token) {
    byte[] offered = token.getBytes(UTF_8);
    Access granted = null;
    for (Map.Entry<String, Access> known : byToken.entrySet()) {
      if (MessageDigest.isEqual(offered, known.getKey().getBytes(UTF_8))) {
        granted = known.getValue();
      }
    }
    return Optional.ofNullable(granted);
  }
}
