package io.schemadrift.sql.dbt;

import static io.schemadrift.sql.dbt.DbtManifestTest.COMPILED;
import static io.schemadrift.sql.dbt.DbtManifestTest.PARSED;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schemadrift.consumers.Affected;
import io.schemadrift.consumers.Consumers;
import io.schemadrift.consumers.Unresolved;
import io.schemadrift.diff.Differ;
import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.model.Snapshot;
import io.schemadrift.sql.SqlConsumers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** From DDL upstream to the nodes of {@code src/test/resources/dbt/project}, as dbt compiled it. */
class DbtProjectTest {
  private Connection connection;
  private Snapshot before;

  @BeforeEach
  void createTheSources() throws SQLException {
    connection = DriverManager.getConnection("jdbc:h2:mem:;DATABASE_TO_LOWER=TRUE");
    before =
        after(
            """
            CREATE TABLE users (id INT, email VARCHAR(80), age INT, country CHAR(2), bio TEXT);
            CREATE TABLE events (user_id INT, happened_at TIMESTAMP, device VARCHAR(20));
            CREATE TABLE invoices (id INT, email VARCHAR(80));
            """);
  }

  @AfterEach
  void close() throws SQLException {
    connection.close();
  }

  @Test
  void everyNodeButASourceIsAConsumer() {
    assertThat(consumers(COMPILED).names())
        .containsExactly(
            "activity_board",
            "adults",
            "analytics.activity",
            "analytics.census",
            "analytics.countries",
            "analytics.current_emails",
            "analytics.scores",
            "analytics.stg_users",
            "analytics.top_scores",
            "history.email_history");
  }

  @Test
  void aSourceIsTheTableOfItsIdentifier() throws SQLException {
    assertThat(verdicts(COMPILED, "ALTER TABLE users DROP COLUMN email"))
        .containsExactly(
            "BREAKING history.email_history",
            "BREAKING analytics.current_emails",
            "RISKY analytics.stg_users");
  }

  @Test
  void aTableThatIsNoSourceTouchesNothing() throws SQLException {
    assertThat(verdicts(COMPILED, "ALTER TABLE invoices DROP COLUMN email")).isEmpty();
  }

  @Test
  void aColumnThatOnlyAnAnalysisAndADisabledModelNameTouchesNothing() throws SQLException {
    assertThat(verdicts(COMPILED, "ALTER TABLE events DROP COLUMN device")).isEmpty();
  }

  @Test
  void aColumnThatOnlyPassesAStarBreaksNothing() throws SQLException {
    assertThat(verdicts(COMPILED, "ALTER TABLE users DROP COLUMN bio"))
        .containsExactly("RISKY analytics.stg_users");
  }

  @Test
  void anEphemeralModelBreaksTheModelThatItIsPastedInto() throws SQLException {
    List<Affected> affected = affected(COMPILED, "ALTER TABLE users DROP COLUMN age");

    assertThat(affected)
        .extracting(each -> each.impact() + " " + each.name() + " via " + each.via())
        .containsExactly(
            "BREAKING adults via [analytics.stg_users]",
            "BREAKING analytics.census via [analytics.stg_users, adults]",
            "RISKY analytics.stg_users via []");
    assertThat(affected.get(0).effects().get(0).location()).contains("models/adults.sql:4");
  }

  @Test
  void ephemeralModelsOfOneNameAreNotMixedUp(@TempDir Path folder) throws Exception {
    ObjectNode manifest = (ObjectNode) new ObjectMapper().readTree(COMPILED.toFile());
    ObjectNode nodes = manifest.withObjectProperty("nodes");
    ObjectNode namesake = nodes.get("model.kinds.adults").deepCopy();
    namesake.put("compiled_code", "select id, bio as country from raw.users");
    manifest.putObject("nodes").<ObjectNode>set("model.other.adults", namesake).setAll(nodes);
    Path file = Files.writeString(folder.resolve("manifest.json"), manifest.toString());

    assertThat(verdicts(file, "ALTER TABLE users DROP COLUMN age"))
        .contains("BREAKING analytics.census");
  }

  @Test
  void onlyThePythonModelIsNotUnderstood() {
    // The others include an incremental model that reads itself, and a reader of dbt_valid_to.
    assertThat(consumers(COMPILED).unresolved())
        .extracting(Unresolved::toString)
        .containsExactly("analytics.scores (models/scores.py): it is not SQL");
  }

  @Test
  void whatReadsABrokenModelIsBrokenToo() throws SQLException {
    List<Affected> affected = affected(COMPILED, "ALTER TABLE events DROP COLUMN happened_at");

    assertThat(affected)
        .extracting(each -> each.impact() + " " + each.name() + " via " + each.via())
        .containsExactlyInAnyOrder(
            "BREAKING analytics.activity via []",
            "BREAKING activity_board via [analytics.activity]",
            "BREAKING analytics.scores via [analytics.activity]",
            "BREAKING analytics.top_scores via [analytics.activity, analytics.scores]");
    assertThat(affected.get(0).effects().get(0).location()).contains("models/activity.sql:2");
  }

  @Test
  void aPythonModelAndAnExposureAreAtRiskFromAnyColumnOfWhatTheyRead() throws SQLException {
    assertThat(verdicts(COMPILED, "ALTER TABLE events ALTER COLUMN user_id BIGINT"))
        .containsExactlyInAnyOrder(
            "RISKY analytics.activity",
            "RISKY activity_board",
            "RISKY analytics.scores",
            "RISKY analytics.top_scores");
  }

  @Test
  void anUncompiledModelSaysWhatToRun() {
    assertThat(consumers(PARSED).unresolved())
        .filteredOn(each -> each.cause().contains("dbt compile"))
        .extracting(Unresolved::name)
        .containsOnlyOnce("analytics.stg_users", "analytics.census", "history.email_history")
        .doesNotContain("analytics.scores");
  }

  @Test
  void anUncompiledModelIsAtRiskFromAnyChangeUpstream() throws SQLException {
    assertThat(verdicts(PARSED, "ALTER TABLE users DROP COLUMN bio"))
        .containsExactlyInAnyOrder(
            "RISKY analytics.stg_users",
            "RISKY adults",
            "RISKY analytics.census",
            "RISKY analytics.current_emails",
            "RISKY history.email_history");
  }

  private Consumers consumers(Path manifest) {
    return SqlConsumers.builder(before).dbtManifest(manifest).mapSchema("public", "raw").build();
  }

  private List<String> verdicts(Path manifest, String ddl) throws SQLException {
    return affected(manifest, ddl).stream().map(each -> each.impact() + " " + each.name()).toList();
  }

  private List<Affected> affected(Path manifest, String ddl) throws SQLException {
    return consumers(manifest).affectedBy(Differ.standard().diff(before, after(ddl)));
  }

  private Snapshot after(String ddl) throws SQLException {
    try (Statement sql = connection.createStatement()) {
      sql.execute(ddl);
    }
    return JdbcSource.of(connection).snapshot();
  }
}
