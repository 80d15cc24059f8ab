package io.schemadrift.tool.connect;

import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.tool.Outcome;
import io.schemadrift.tool.PackagedTool;
import io.schemadrift.tool.Sql;
import java.util.Locale;
import java.util.UUID;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class MySqlIT extends PackagedTool {
  @ParameterizedTest
  @ValueSource(strings = {"mariadb", "mysql"})
  void readsASlingUrlAndAJdbcUrlAlike(String engine) throws Exception {
    String given = serverUrl("SCHEMADRIFT_" + engine.toUpperCase(Locale.ROOT) + "_URL");
    String server = given.replace("jdbc:mysql:", "jdbc:mariadb:");
    String name = "tool_" + UUID.randomUUID().toString().replace("-", "");
    Sql.run(server, "create database " + name + "; create table " + name + ".orders (id int)");
    try {
      variables.put("SLING", slingUrl(engine, server, name));
      variables.put("JDBC", withDatabase(given, name));
      assertThat(run("diff", "SLING", "JDBC", "--include", name + ".*"))
          .isEqualTo(new Outcome(0, "No changes\n", ""));
    } finally {
      Sql.run(server, "drop database " + name);
    }
  }
}
