package io.schemadrift.contracts.dbt;

import io.schemadrift.contracts.tree.Value;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Fills in the templates that need no dbt: a literal, {@code var} and {@code env_var}, with
 * defaults and the filters that change only case or type. What any other gives is unknown.
 */
final class Jinja {
  /** For a manifest, in which dbt has filled in all templates. */
  static final Jinja NONE = new Jinja(name -> Optional.empty(), Map.of());

  private static final int LONGEST_TEMPLATE = 1_000;
  private static final Pattern TEMPLATE = Pattern.compile("\\{\\{-?(.*?)-?}}", Pattern.DOTALL);
  private static final Pattern FILTERED = Pattern.compile("(.*)\\|\\s*(\\w+)", Pattern.DOTALL);
  private static final Pattern LITERAL =
      Pattern.compile("'([^']*)'|\"([^\"]*)\"|((?i:true|false)|\\d+)");
  private static final Pattern CALL =
      Pattern.compile(
          "(var|env_var)\\s*\\(\\s*['\"]([^'\"]+)['\"]\\s*(?:,\\s*(?:default\\s*=)?([^()]*(?:\\(.*\\))?\\s*))?\\)",
          Pattern.DOTALL);

  private final Function<String, Optional<String>> variables;
  private final Map<String, String> environment;

  Jinja(Function<String, Optional<String>> variables, Map<String, String> environment) {
    this.variables = variables;
    this.environment = environment;
  }

  /** The value with its templates filled in. It is absent if one of them is unknown. */
  Value render(Value value) {
    String text = value.text().orElse("");
    if (!isTemplate(text)) {
      return value;
    }
    if (text.length() > LONGEST_TEMPLATE) {
      return value.holding(null);
    }
    StringBuilder filled = new StringBuilder();
    Matcher template = TEMPLATE.matcher(text);
    while (template.find()) {
      Optional<String> result = evaluate(template.group(1).strip());
      if (result.isEmpty()) {
        return value.holding(null);
      }
      template.appendReplacement(filled, Matcher.quoteReplacement(result.get()));
    }
    String result = template.appendTail(filled).toString();
    return value.holding(isTemplate(result) ? null : result);
  }

  private static boolean isTemplate(String text) {
    return text.contains("{{") || text.contains("{%");
  }

  private Optional<String> evaluate(String expression) {
    Matcher literal = LITERAL.matcher(expression);
    if (literal.matches()) {
      return Optional.of(
          literal.group(3) != null ? expression : expression.substring(1, expression.length() - 1));
    }
    Matcher filtered = FILTERED.matcher(expression);
    if (filtered.matches()) {
      return evaluate(filtered.group(1).strip()).flatMap(text -> filter(filtered.group(2), text));
    }
    Matcher call = CALL.matcher(expression);
    // dbt too keeps a secret out of everything but profiles and packages.
    if (!call.matches() || call.group(2).startsWith("DBT_ENV_SECRET")) {
      return Optional.empty();
    }
    String name = call.group(2);
    return (call.group(1).equals("var")
            ? variables.apply(name)
            : Optional.ofNullable(environment.get(name)))
        .or(() -> Optional.ofNullable(call.group(3)).map(String::strip).flatMap(this::evaluate));
  }

  private static Optional<String> filter(String name, String text) {
    return switch (name) {
      case "lower" -> Optional.of(text.toLowerCase(Locale.ROOT));
      case "upper" -> Optional.of(text.toUpperCase(Locale.ROOT));
      case "trim" -> Optional.of(text.strip());
      case "as_bool", "as_native", "as_number", "as_text", "string" -> Optional.of(text);
      default -> Optional.empty();
    };
  }
}
