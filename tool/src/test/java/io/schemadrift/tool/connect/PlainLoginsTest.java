package io.schemadrift.tool.connect;

import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.text.Secrets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Opening a source connects to nothing, and none of these is ever read. */
class PlainLoginsTest {
  private static List<String> warnings(String url, Map<String, String> variables) {
    List<String> warnings = new ArrayList<>();
    ReadOptions options =
        new ReadOptions(
            Duration.ofMinutes(1), false, false, List.of(), new FileOptions(Map.of(), ""));
    new Sources(
            new Environment(variables, new Secrets()),
            options,
            (done, total) -> {},
            warnings::add,
            ScriptOptions.of(null, Map.of()))
        .ofArgument(url);
    return warnings;
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "mysql://app:s3cret@db.invalid/shop",
        "MariaDB://app:s3cret@db.invalid:3307/shop?tls=false",
        "mysql://app:s3cret@localhost,db.invalid/shop",
        "mysql://app:s3cret@127.0.0.1.db.invalid/shop",
        "mysql://db.invalid/shop?user=app&password=s3cret",
        "jdbc:mysql://db.invalid/shop?password=s3cret&sslMode=DISABLED",
        "jdbc:mariadb://db.invalid/shop?useSSL=false&password=s3cret"
      })
  void aPasswordWithoutTlsIsWarnedOf(String url) {
    assertThat(warnings(url, Map.of()))
        .singleElement()
        .asString()
        .contains("db.invalid", "unencrypted", "tls=true")
        .doesNotContain("s3cret");
  }

  @Test
  void soIsOneFromTheEnvironment() {
    assertThat(warnings("mysql://app@db.invalid/shop", Map.of("MYSQL_PWD", "s3cret"))).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "mysql://app@db.invalid/shop",
        "mysql://app:s3cret@db.invalid/shop?tls=true",
        "mysql://app:s3cret@db.invalid/shop?tls=skip-verify",
        "mysql://app:s3cret@db.invalid/shop?sslMode=verify-ca",
        "mysql://app:s3cret@db.invalid/shop?localSocket=/nowhere.sock",
        "mysql://app:s3cret@LOCALHOST/shop",
        "mysql://app:s3cret@127.0.0.2:3307/shop",
        "mysql://app:s3cret@[::1]:3306/shop",
        "postgres://app:s3cret@db.invalid/shop"
      })
  void othersAreNot(String url) {
    assertThat(warnings(url, Map.of())).isEmpty();
  }
}
