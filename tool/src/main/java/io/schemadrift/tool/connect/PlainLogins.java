package io.schemadrift.tool.connect;

import io.schemadrift.text.Printable;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds a MySQL or MariaDB password that would leave this machine without TLS. */
final class PlainLogins {
  private static final Pattern HOSTS =
      Pattern.compile("(?i)jdbc:(?:mysql|mariadb):[^/]*//([^/?]*)");
  private static final Pattern NO_TLS =
      Pattern.compile("(?i)[?&](sslMode=(disabled?|false|0)|useSsl=false)(&|$)");
  private static final Pattern PASSWORD = Pattern.compile("(?i)[?&]password=[^&]");

  /** By its spelling alone, since looking a name up would take time and could differ later. */
  private static final Pattern LOOPBACK =
      Pattern.compile("(?i)(|localhost\\.?|127(\\.\\d+){3}|\\[[0:]*:0*1])(:.*)?");

  private PlainLogins() {}

  static Optional<String> warningFor(Database database) {
    String url = database.url();
    String password = database.password();
    Matcher hosts = HOSTS.matcher(url);
    if (!hosts.lookingAt()
        || !NO_TLS.matcher(url).find()
        || ((password == null || password.isEmpty()) && !PASSWORD.matcher(url).find())
        || database.hasSetting("localSocket")
        || database.hasSetting("pipe")) {
      return Optional.empty();
    }
    return Stream.of(hosts.group(1).split(",", -1))
        .filter(host -> !LOOPBACK.matcher(host).matches())
        .findFirst()
        .map(
            host ->
                "The password for "
                    + Printable.line(host)
                    + " would cross the network unencrypted. Turn TLS on: tls=true in a mysql:// URL, or sslMode in a JDBC URL");
  }
}
