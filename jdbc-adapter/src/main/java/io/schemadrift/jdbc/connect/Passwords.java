package io.schemadrift.jdbc.connect;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Takes passwords out of what drivers and pools say, which often quotes the URL. */
public final class Passwords {
  /** For a connection made elsewhere, whose password shows only by its place in a URL. */
  public static final Passwords UNKNOWN = new Passwords(List.of());

  private static final String MASK = "***";
  private static final String KEY = "(?i)(?:password\\d?|passwd|pwd|secret|token)\\s*=\\s*";

  /** In each, group 1 is the secret: a property, user:secret@host, and Oracle's user/secret@. */
  private static final List<Pattern> PLACES =
      List.of(
          Pattern.compile("[?&][\\w.]{0,40}?" + KEY + "([^&\\r\\n]+)"),
          Pattern.compile(KEY + "(\\{(?:[^}]|}})*+}|[^;\\r\\n]+)"),
          Pattern.compile("//[^/:@\\s]*:(?!\\d+[/?;])(\\S+)@"),
          Pattern.compile("jdbc:oracle:\\w+:[^/@\\s]+/(\\S+)@"));

  private final List<String> known;

  private Passwords(List<String> known) {
    this.known = known;
  }

  static Passwords in(String url, @Nullable String password) {
    List<String> secrets = new ArrayList<>();
    if (password != null) {
      secrets.add(password);
      secrets.add(URLEncoder.encode(password, StandardCharsets.UTF_8));
    }
    for (Pattern place : PLACES) {
      for (Matcher found = place.matcher(url); found.find(); ) {
        secrets.add(found.group(1));
        secrets.add(decoded(found.group(1)));
      }
    }
    secrets.removeIf(String::isBlank);
    secrets.sort(Comparator.comparingInt(String::length).reversed());
    return new Passwords(secrets);
  }

  private static String decoded(String text) {
    try {
      return URLDecoder.decode(text, StandardCharsets.UTF_8);
    } catch (IllegalArgumentException notEncoded) {
      return text;
    }
  }

  public String hideIn(String text) {
    String hidden = text;
    for (String secret : known) {
      hidden = hidden.replace(secret, MASK);
    }
    for (Pattern place : PLACES) {
      hidden =
          place
              .matcher(hidden)
              .replaceAll(
                  found ->
                      Matcher.quoteReplacement(
                          found.group().substring(0, found.start(1) - found.start())
                              + MASK
                              + found.group().substring(found.end(1) - found.start())));
    }
    return hidden;
  }

  /** The failure itself if nothing in it shows a password, or else a copy in which none does. */
  public Throwable hideIn(Throwable failure) {
    return shows(failure, identitySet()) ? copy(failure, identitySet()) : failure;
  }

  private boolean shows(@Nullable Throwable failure, Set<Throwable> seen) {
    if (failure == null || !seen.add(failure)) {
      return false;
    }
    String text = failure + "\n" + failure.getMessage();
    boolean shows = !hideIn(text).equals(text) || shows(failure.getCause(), seen);
    for (Throwable suppressed : failure.getSuppressed()) {
      shows |= shows(suppressed, seen);
    }
    return shows || (failure instanceof SQLException sql && shows(sql.getNextException(), seen));
  }

  private Throwable copy(Throwable failure, Set<Throwable> seen) {
    seen.add(failure);
    String text = hideIn(failure.toString());
    Throwable copy =
        failure instanceof SQLException sql
            ? new SQLException(text, sql.getSQLState(), sql.getErrorCode())
            : new Exception(text);
    copy.setStackTrace(failure.getStackTrace());
    Throwable cause = failure.getCause();
    return cause == null || seen.contains(cause) ? copy : copy.initCause(copy(cause, seen));
  }

  private static Set<Throwable> identitySet() {
    return Collections.newSetFromMap(new IdentityHashMap<>());
  }
}
