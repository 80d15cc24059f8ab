package io.schemadrift.tool.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.regex.Pattern;

/**
 * Reads the parts of a URL as people write them, with a bare + or % in a password or a name. Given
 * those, the JDK's decoder makes a space of one and refuses the other, and Jetty's runs on into the
 * next parameter.
 */
public final class PercentEncoding {
  private static final Pattern STRAY_PERCENT = Pattern.compile("%(?!\\p{XDigit}{2})");

  private PercentEncoding() {}

  /** Decodes the escapes. A plus, and a percent sign that starts no escape, stay as they are. */
  public static String decode(String text) {
    return URLDecoder.decode(
        STRAY_PERCENT.matcher(text).replaceAll("%25").replace("+", "%2B"), UTF_8);
  }
}
