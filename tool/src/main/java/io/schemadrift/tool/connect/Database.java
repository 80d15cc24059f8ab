package io.schemadrift.tool.connect;

import io.schemadrift.tool.text.PercentEncoding;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A JDBC URL, with the credentials that are not in it. */
record Database(String url, @Nullable String user, @Nullable String password) {
  private static final Pattern SERVER =
      Pattern.compile(
          "(?i)(jdbc:(?!trino|snowflake))?(postgres|postgresql|mysql|mariadb|trino|snowflake)://(.*)");
  private static final Pattern EMBEDDED = Pattern.compile("(?i)(sqlite|duckdb)://(.*)");
  private static final Pattern QUERY = Pattern.compile("\\?[\\w.]+=");

  /** Reads a JDBC URL, or one as Sling writes it. A relative path starts at {@code folder}. */
  static Optional<Database> parse(String text, Path folder) {
    Matcher server = SERVER.matcher(text);
    if (server.matches()) {
      boolean jdbc = server.group(1) != null;
      return Optional.of(onServer(jdbc, server.group(2).toLowerCase(Locale.ROOT), server.group(3)));
    }
    Matcher embedded = EMBEDDED.matcher(text);
    if (embedded.matches()) {
      // What follows the path are settings of Sling's own drivers.
      String path = PercentEncoding.decode(embedded.group(2).replaceFirst("\\?.*", ""));
      return Optional.of(inFile(embedded.group(1).toLowerCase(Locale.ROOT), folder.resolve(path)));
    }
    return text.regionMatches(true, 0, "jdbc:", 0, 5)
        ? Optional.of(new Database("jdbc:" + text.substring(5), null, null))
        : Optional.empty();
  }

  /** An embedded engine's URL without a file. */
  static Database ofEngine(String engine) {
    return new Database("jdbc:" + engine + ":", null, null);
  }

  static Database inFile(String engine, Path file) {
    return new Database("jdbc:" + engine + ":" + file.toAbsolutePath(), null, null);
  }

  private static Database onServer(boolean jdbc, String scheme, String rest) {
    // People leave @, / and # unescaped in passwords, so only a query ends the search for the host.
    Matcher query = QUERY.matcher(rest);
    int at = rest.lastIndexOf('@', query.find() ? query.start() : rest.length());
    String[] login = rest.substring(0, Math.max(at, 0)).split(":", 2);
    String password = login.length == 1 ? null : PercentEncoding.decode(login[1]);
    ServerAddress address = ServerAddress.parse(rest.substring(at + 1));
    String url =
        switch (scheme) {
          case "mysql", "mariadb" -> address.ofMySql(scheme, jdbc);
          case "trino" -> address.ofTrino(password != null && !password.isEmpty());
          case "snowflake" -> address.ofSnowflake();
          default -> address.as("postgresql");
        };
    return new Database(
        url, login[0].isEmpty() ? null : PercentEncoding.decode(login[0]), password);
  }

  /** Such as {@code postgresql}. */
  String engine() {
    return url.split(":", 3)[1].toLowerCase(Locale.ROOT);
  }

  /**
   * Takes what the URL lacks from the first of these variables that is set, or the engine's own.
   */
  Database withCredentials(Environment environment, String userVariable, String passwordVariable) {
    if (engine().equals("sqlite") || engine().equals("duckdb")) {
      return this;
    }
    Optional<String> enginesOwn =
        switch (engine()) {
          case "postgresql" -> environment.get("PGPASSWORD");
          case "mariadb", "mysql" -> environment.get("MYSQL_PWD");
          case "snowflake" -> environment.get("SNOWFLAKE_PASSWORD");
          default -> Optional.empty();
        };
    String name =
        user != null || hasSetting("user") ? user : environment.get(userVariable).orElse(null);
    String secret =
        password != null || hasSetting("password")
            ? password
            : environment.get(passwordVariable).or(() -> enginesOwn).orElse(null);
    if (secret != null) {
      environment.secrets().add(secret);
    }
    return new Database(url, name, secret);
  }

  /** This database, with DuckDB told to download no extension unless the URL itself allows it. */
  Database withoutDownloads() {
    String setting = "autoinstall_known_extensions";
    return engine().equals("duckdb") && !hasSetting(setting)
        ? new Database(url + ";" + setting + "=false", user, password)
        : this;
  }

  boolean hasSetting(String name) {
    return Pattern.compile("(?i)[?&;]" + name + "=").matcher(url).find();
  }

  @Override
  public String toString() {
    return "the " + engine() + " database";
  }
}
