package io.schemadrift.tool.files;

import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.model.Scope;
import io.schemadrift.source.SnapshotSource;
import io.schemadrift.text.Secrets;
import io.schemadrift.tool.connect.Environment;
import io.schemadrift.tool.connect.FileOptions;
import io.schemadrift.tool.connect.ReadOptions;
import io.schemadrift.tool.connect.ScriptOptions;
import io.schemadrift.tool.connect.Sources;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The connection of a monitor file passes on the token of what it opens. */
class ChangeTokenTest extends DataFolder {
  @Test
  void aUrlADatabaseFileAndAFolderEachHaveOne() throws Exception {
    String url = "jdbc:sqlite:" + folder.resolve("shop.db");
    ReadOptions options =
        new ReadOptions(
            Duration.ofMinutes(1), false, false, List.of(), new FileOptions(Map.of(), ""));
    Sources sources =
        new Sources(
            new Environment(variables, new Secrets()),
            options,
            (done, total) -> {},
            warning -> {},
            ScriptOptions.of(null, Map.of()));
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      statement.execute("CREATE TABLE t (a INT)");
      Files.createDirectory(folder.resolve("lake"));
      write("lake/a.csv", "id\n1\n");
      int step = 0;
      for (String setting : List.of(url, "shop.db", "lake")) {
        SnapshotSource source = sources.ofSetting(setting, folder);
        source.snapshot();
        String token = source.changeToken(Scope.all()).orElseThrow();
        assertThat(source.changeToken(Scope.all())).as(setting).contains(token);

        statement.execute("ALTER TABLE t ADD c" + ++step + " INT");
        write("lake/part" + step + ".csv", "id\n1\n");
        assertThat(source.changeToken(Scope.all()).orElseThrow()).as(setting).isNotEqualTo(token);
      }
    }
  }
}
