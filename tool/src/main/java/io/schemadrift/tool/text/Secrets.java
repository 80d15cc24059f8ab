package io.schemadrift.tool.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The passwords, tokens and webhook addresses that this process has seen and must not repeat. */
public final class Secrets {
  private static final String KEY =
      "(?i)(?:pass(?:word|wd|phrase)\\d?|pwd|secret|token|api_?key)\\s*=\\s*";
  private static final List<Pattern> PLACES =
      List.of(
          Pattern.compile(KEY + "([^&]+)"),
          Pattern.compile(KEY + "([^;]+)"),
          Pattern.compile(KEY + "([^&;\\s]+)"),
          Pattern.compile("://[^/:@]*:(.+)@"),
          Pattern.compile("://[^/:@]*:([^@]+)@"),
          Pattern.compile("jdbc:oracle:\\w+:[^/@]+/(.+)@"),
          Pattern.compile("^https?://[^/]+(/.{8,})"));

  private final Set<String> known =
      new TreeSet<>(
          Comparator.comparingInt(String::length)
              .reversed()
              .thenComparing(Comparator.naturalOrder()));

  /** Remembers a secret, as it is and as a URL would spell it. */
  public synchronized void add(String secret) {
    String plain = PercentEncoding.decode(secret);
    Stream.of(secret, plain, URLEncoder.encode(plain, UTF_8))
        .flatMap(form -> Stream.of(form, Visible.line(form)))
        .filter(form -> !form.isBlank())
        .forEach(known::add);
  }

  /** Remembers whatever stands in a secret's place in a URL or a connection string. */
  public void addThoseIn(String location) {
    for (Pattern place : PLACES) {
      place.matcher(location).results().forEach(found -> add(found.group(1)));
    }
  }

  /** The text with each known secret masked. */
  public synchronized String hide(String text) {
    String hidden = text;
    for (String secret : known) {
      hidden = hidden.replace(secret, "***");
    }
    return hidden;
  }
}
