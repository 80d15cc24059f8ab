package io.schemadrift.maven;

import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.maven.MavenBuild.Outcome;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sonatype.plexus.components.cipher.DefaultPlexusCipher;

/** Maven starts twice: for the modules that pass, and for those that fail once a column is gone. */
class PluginIT {
  private static final String PASSWORD = "open-sesame";
  private static final String LOGIN = "<serverId>shop</serverId>";
  private static final String GUIDE = "guides/test-migrations.md";
  private static final String MIGRATIONS = "guide/src/main/resources/db/migration/";

  private static MavenBuild build;
  private static Outcome passing;
  private static Outcome failing;

  @BeforeAll
  static void runMaven(@TempDir Path folder) throws Exception {
    DefaultPlexusCipher cipher = new DefaultPlexusCipher();
    build =
        new MavenBuild(
            folder,
            server("shop", cipher.encryptAndDecorate(PASSWORD, "master"))
                + server("wrong", "not-the-" + PASSWORD)
                + server("foreign", cipher.encryptAndDecorate(PASSWORD, "another master")));
    build.write(
        "security.xml",
        "<settingsSecurity><master>%s</master></settingsSecurity>"
            .formatted(cipher.encryptAndDecorate("master", "settings.security")));
    String security = "-Dsettings.security=" + build.file("security.xml");
    String url = database("shop");
    String source = "<source>" + url + "</source>";
    String scope = "<excludes><exclude>scratch*</exclude></excludes>";
    build.module("golden", source + scope + LOGIN);
    build.module(
        "environment",
        "<url>" + database("twin") + "</url>" + scope + "<serverId>only-on-laptops</serverId>",
        "",
        MavenBuild.H2);
    build.write("migrations/db/V1__orders.sql", "CREATE TABLE orders (id INT, note VARCHAR(20));");
    build.module("migrations", "<source>db</source><goldenFile>db.json</goldenFile>");
    build.write(MIGRATIONS + "V1__orders.sql", "CREATE TABLE orders (id INT, note VARCHAR(20));");
    build.moduleWithPlugin("guide", MavenBuild.H2, block(GUIDE, "PluginIT#plugin"));
    // A plugin with its own dependencies takes no turns with the others, and H2 locks its file.
    String ownUrl = database("own");
    build.moduleWithPlugin(
        "reference",
        "<properties><shop.url>" + ownUrl + "</shop.url></properties>",
        block("reference/maven-plugin.md", "PluginIT#plugin"));
    build.module("skipped", "<skip>true</skip>");
    passing =
        build.run(
            List.of("golden", "environment", "migrations", "guide", "reference", "skipped"),
            Map.of("SCHEMADRIFT_USER", "ann", "SCHEMADRIFT_PASSWORD", PASSWORD),
            security,
            "schemadrift:update-golden",
            "verify");

    sql(url, "ALTER TABLE orders DROP COLUMN note; ALTER TABLE customers ADD born DATE");
    sql(ownUrl, "ALTER TABLE orders DROP COLUMN note");
    String golden = "<expect>../golden/src/test/resources/schema.json</expect>";
    String contracts = "<expect>../models</expect>";
    build.write(
        "models/schema.yml",
        """
        version: 2
        sources:
          - name: shop
            schema: public
            tables:
              - {name: customers, columns: [{name: id}]}
              - {name: orders, columns: [{name: id}, {name: note}]}
        """);
    build.module("drift", source + LOGIN + golden + "<failOn>breaking</failOn>");
    build.module("lenient", source + LOGIN + golden + "<failOn>never</failOn>");
    build.module("contracts", source + LOGIN + contracts);
    build.module("refused", source + golden + "<serverId>wrong</serverId>");
    build.module("foreign", source + golden + "<serverId>foreign</serverId>");
    build.module(
        "driverless", "<source>" + url + ";PASSWORD=" + PASSWORD + "</source>" + golden, "", "");
    build.write("migrations/db/V2__less.sql", "ALTER TABLE orders DROP COLUMN note;");
    build.write(MIGRATIONS + "V2__less.sql", "ALTER TABLE orders DROP COLUMN note;");
    build.module("first", source + LOGIN);
    failing =
        build.run(
            List.of(
                "migrations",
                "guide",
                "reference",
                "drift",
                "lenient",
                "contracts",
                "refused",
                "foreign",
                "driverless",
                "first"),
            Map.of(),
            security,
            "verify");
  }

  /** The block of the manual that has this mark on its fence. */
  private static String block(String page, String mark) throws IOException {
    String text = Files.readString(Path.of("../../docs", page)).replace("\r\n", "\n");
    String fence = " test=" + mark + "\n";
    assertThat(text).contains(fence);
    int start = text.indexOf(fence) + fence.length();
    return text.substring(start, text.indexOf("```", start));
  }

  private static String database(String name) throws SQLException {
    String url = "jdbc:h2:" + build.file(name) + ";DATABASE_TO_LOWER=TRUE";
    sql(
        url,
        """
        CREATE TABLE flyway_schema_history (installed_rank INT PRIMARY KEY);
        CREATE TABLE scratchpad (id INT);
        CREATE TABLE customers (id INT PRIMARY KEY);
        CREATE TABLE orders (id INT PRIMARY KEY, note VARCHAR(20))""");
    return url;
  }

  private static String server(String id, String password) {
    return "<server><id>%s</id><username>ann</username><password>%s</password></server>"
        .formatted(id, password);
  }

  private static void sql(String url, String statements) throws SQLException {
    try (Connection connection = DriverManager.getConnection(url, "ann", PASSWORD);
        Statement statement = connection.createStatement()) {
      statement.execute(statements);
    }
  }

  private static Path report(String module, String ending) {
    return build.file(module + "/target/schemadrift-reports/TEST-schemadrift-default." + ending);
  }

  @Test
  void aGoldenFileIsWrittenAndThenPasses() {
    assertThat(passing.exitCode()).as(passing.log()).isZero();
    assertThat(passing.log())
        .contains("Wrote 2 tables to", "No changes")
        .doesNotContain("threadSafe", "thread-safe");
    assertThat(build.file("golden/src/test/resources/schema.json"))
        .hasSameBinaryContentAs(build.file("environment/src/test/resources/schema.json"))
        .content()
        .contains("\"orders\"")
        .doesNotContain("flyway", "scratchpad");
    assertThat(report("golden", "xml"))
        .content()
        .contains("tests=\"2\" failures=\"0\" errors=\"0\"");
    assertThat(build.file("skipped/target")).doesNotExist();
  }

  @Test
  void driftFailsTheBuildAtItsLevel() {
    assertThat(failing.exitCode()).as(failing.log()).isOne();
    assertThat(failing.log())
        .containsPattern("drift [. ]+FAILURE")
        .containsPattern("lenient [. ]+SUCCESS")
        .contains(
            "BREAKING  column note removed",
            "If that is intended, run mvn schemadrift:update-golden");
    assertThat(report("drift", "xml"))
        .content()
        .contains("tests=\"2\" failures=\"1\" errors=\"0\"");
    assertThat(report("drift", "md")).content().contains("note removed", "born added");
    assertThat(report("lenient", "xml")).content().contains("failures=\"0\"", "note removed");
  }

  @Test
  void aNewMigrationFailsTheBuild() {
    assertThat(passing.log()).containsPattern("migrations [. ]+SUCCESS");
    assertThat(failing.log()).containsPattern("migrations [. ]+FAILURE");
    assertThat(report("migrations", "xml"))
        .content()
        .contains("failures=\"1\"")
        .containsIgnoringCase("column note removed");
  }

  @Test
  void theManualsPluginsPassAndThenFailAsItShows() throws IOException {
    for (String module : List.of("guide", "reference")) {
      assertThat(passing.log()).containsPattern(module + " [. ]+SUCCESS");
      assertThat(failing.log()).containsPattern(module + " [. ]+FAILURE");
      assertThat(report(module, "md")).content().contains("note removed");
    }
    String log =
        failing
            .log()
            .replace(build.file("guide").toRealPath().toString(), "/shop")
            .replace(File.separatorChar, '/')
            .replace("\r\n", "\n")
            .replaceAll("(?m)^\\[ERROR] ?", "");
    assertThat(log).contains(block(GUIDE, "PluginIT#failure").strip());
  }

  @Test
  void aBrokenContractFailsTheBuild() {
    assertThat(failing.log())
        .containsPattern("contracts [. ]+FAILURE")
        .contains("public.orders breaks its contract");
    assertThat(report("contracts", "xml")).content().contains("tests=\"2\" failures=\"1\"", "note");
  }

  @Test
  void anErrorSaysItsCauseInTheLogAndInTheReport() {
    Map.of(
            "refused", "Wrong user name or password",
            "foreign", "Cannot decrypt the password of the server foreign",
            "driverless", "No JDBC driver accepts jdbc:h2:",
            "first", "does not exist. To create a golden file")
        .forEach(
            (module, cause) -> {
              assertThat(failing.log()).containsPattern(module + " [. ]+FAILURE").contains(cause);
              assertThat(report(module, "xml"))
                  .content()
                  .contains("errors=\"1\"", cause)
                  .doesNotContain(PASSWORD);
            });
  }

  @Test
  void noPasswordIsPrinted() {
    assertThat(passing.log() + failing.log()).doesNotContain(PASSWORD);
  }
}
