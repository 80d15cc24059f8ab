package io.schemadrift.tool.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.regex.Pattern;

/** Reads the parts of a URL as people write them. */
public final class PercentEncoding {
  private static final Pattern STRAY_PERCENT = Pattern.compile("%(?!\\p{XDigit}{2})");

  private PercentEncoding() {}

  /** Decodes the escapes. A plus, and a percent sign that starts no escape, stay as they are. */
  public static String decode(String text) {
    return URLDecoder.decode(
        STRAY_PERCENT.matcher(text).replaceAll("%25").replace("+", "%2B"), UTF_8);
  }
}
