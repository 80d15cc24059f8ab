package io.schemadrift.contracts.odcs;

import io.schemadrift.contracts.tree.Value;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Fills in {@code ${NAME}} and {@code ${NAME:-default}}, which version 3.2 allows in any text. */
record Variables(Map<String, String> environment) {
  private static final Pattern REFERENCE = Pattern.compile("\\$\\{(\\w++)(?::-([^${}]*+))?}");

  Value fill(Value value) {
    return value.holding(
        REFERENCE
            .matcher(value.text().orElse(""))
            .replaceAll(reference -> Matcher.quoteReplacement(valueOf(reference, value))));
  }

  private String valueOf(MatchResult reference, Value source) {
    String set = environment.getOrDefault(reference.group(1), "");
    if (set.isEmpty() && reference.group(2) == null) {
      throw source.error(
          "the environment variable " + reference.group(1) + " is not set, and has no default");
    }
    return set.isEmpty() ? reference.group(2) : set;
  }
}
