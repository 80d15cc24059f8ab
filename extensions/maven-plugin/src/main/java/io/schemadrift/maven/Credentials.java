package io.schemadrift.maven;

import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.maven.settings.Server;
import org.apache.maven.settings.Settings;
import org.apache.maven.settings.crypto.DefaultSettingsDecryptionRequest;
import org.apache.maven.settings.crypto.SettingsDecrypter;
import org.apache.maven.settings.crypto.SettingsDecryptionResult;
import org.jspecify.annotations.Nullable;

/** Finds the user and the password that a JDBC URL lacks: in settings.xml, or the environment. */
final class Credentials {
  private static final String USER = "SCHEMADRIFT_USER";
  private static final String PASSWORD = "SCHEMADRIFT_PASSWORD";
  private static final Pattern WITH_LOGIN = Pattern.compile("(?i)jdbc:(?!sqlite:|duckdb:)");

  private final Settings settings;
  private final SettingsDecrypter decrypter;
  private final Map<String, String> environment;

  Credentials(Settings settings, SettingsDecrypter decrypter, Map<String, String> environment) {
    this.settings = settings;
    this.decrypter = decrypter;
    this.environment = environment;
  }

  static boolean areTakenBy(String location) {
    return WITH_LOGIN.matcher(location).lookingAt();
  }

  /** The options {@code user} and {@code password}, each where there is one. */
  Map<String, String> forUrl(String url, @Nullable String serverId) {
    Map<String, String> login = new HashMap<>();
    put(login, "user", environment.get(USER));
    put(login, "password", environment.get(PASSWORD));
    Server server = serverId == null ? null : settings.getServer(serverId);
    if (server != null) {
      put(login, "user", server.getUsername());
      put(login, "password", decrypted(server).getPassword());
    } else if (serverId != null && login.isEmpty()) {
      // One POM serves a laptop with settings and a CI job with variables, so either will do.
      throw new IllegalArgumentException(
          "settings.xml has no server %s, and neither %s nor %s is set"
              .formatted(serverId, USER, PASSWORD));
    }
    login.keySet().removeIf(name -> Pattern.compile("(?i)[?&;]" + name + "=").matcher(url).find());
    return login;
  }

  private static void put(Map<String, String> login, String name, @Nullable String value) {
    if (value != null && !value.isEmpty()) {
      login.put(name, value);
    }
  }

  private Server decrypted(Server server) {
    SettingsDecryptionResult result =
        decrypter.decrypt(new DefaultSettingsDecryptionRequest(server));
    if (!result.getProblems().isEmpty()) {
      throw new IllegalArgumentException(
          "Cannot decrypt the password of the server %s. Check the master password in settings-security.xml"
              .formatted(server.getId()));
    }
    return result.getServer();
  }
}
