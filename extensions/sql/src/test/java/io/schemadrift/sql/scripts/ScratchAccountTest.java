package io.schemadrift.sql.scripts;

import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.model.Snapshot;
import io.schemadrift.sql.ScriptSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The accounts that the manual recommends have privileges enough to run scripts. */
class ScratchAccountTest extends ScriptFolder {
  private final String account = "schemadrift_" + UUID.randomUUID().toString().substring(0, 8);
  private final String password = UUID.randomUUID().toString();

  /** The statement that has this mark on its fence, for this test's own account. */
  private String documented(String mark) throws IOException {
    String page =
        Files.readString(Path.of("../../docs/reference/sql-scripts.md")).replace("\r\n", "\n");
    String fence = " test=" + mark + "\n";
    assertThat(page).contains(fence);
    int start = page.indexOf(fence) + fence.length();
    return page.substring(start, page.indexOf("```", start))
        .replace(" scratch", " " + account)
        .replace("...", password);
  }

  private void assertRunsScripts(String url) throws IOException {
    write(
        "schema.sql",
        """
        CREATE TABLE orders (id int PRIMARY KEY, total int);
        CREATE VIEW totals AS SELECT total FROM orders;
        """);
    Snapshot snapshot =
        ScriptSource.builder(folder).scratch(url, account, password).build().snapshot();
    assertThat(tables(snapshot)).containsExactly("orders", "totals");
  }

  private static String withoutLogin(Server server) {
    return server.url().replaceAll("\\b(user|password)=[^&]*&?", "");
  }

  @Test
  void onPostgresARoleThatMayCreateDatabases() throws Exception {
    Server server = Server.POSTGRESQL;
    Server.query(server.url(), documented("ScratchAccountTest#postgresql"));
    try {
      assertRunsScripts(withoutLogin(server));
    } finally {
      Server.query(server.url(), "DROP ROLE " + account);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"MARIADB", "MYSQL"})
  void onMySqlAUserWithAGrantOnTheScratchDatabases(Server server) throws Exception {
    Server.query(server.url(), "CREATE USER %s IDENTIFIED BY '%s'".formatted(account, password));
    try {
      Server.query(server.url(), documented("ScratchAccountTest#mysql"));
      assertRunsScripts(withoutLogin(server).replaceFirst("(//[^/]*/)[^?]*", "$1"));
    } finally {
      Server.query(server.url(), "DROP USER " + account);
    }
  }
}
