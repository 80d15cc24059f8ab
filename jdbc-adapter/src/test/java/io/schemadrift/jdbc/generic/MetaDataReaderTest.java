package io.schemadrift.jdbc.generic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.AdditionalAnswers.delegatesTo;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.ArgumentMatchers.anyBoolean;
import static org.mockito.Mockito.doReturn;
import static org.mockito.Mockito.doThrow;
import static org.mockito.Mockito.mock;

import io.schemadrift.jdbc.CatalogReader;
import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.jdbc.fixtures.TestDatabase;
import io.schemadrift.jdbc.h2.H2Test;
import io.schemadrift.jdbc.suites.EngineContract;
import io.schemadrift.jdbc.suites.Scenario;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.Table;
import io.schemadrift.source.SnapshotSource;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** The reader for any driver, on H2's. */
class MetaDataReaderTest extends EngineContract {
  /** DatabaseMetaData has no call for what these words declare or expect. */
  private static final Pattern NOT_REPORTED =
      Pattern.compile(
          "\\b(CHECK|DOMAIN|GEOMETRY|view_definition_changed|view_broken|object_\\w+)\\b");

  /** It cannot tell these apart, or their verdicts need facts that only H2's own reader has. */
  private static final String BEYOND_THE_DRIVER =
      "h2/(materialized-view|nulls-not-distinct|index-null-order|hash-index|on-update|index-include"
          + "|recreated-.*|.*identity-.*|default-on-null-.*|alias-column.*|row-field-added"
          + "|binary-widened|decfloat-widened|enum-label-(dropped|case)|interval-fewer-days"
          + "|(index|constraint)-comment)";

  @Override
  protected String engine() {
    return "h2";
  }

  @Override
  protected TestDatabase newDatabase() throws SQLException {
    return H2Test.inMemory("");
  }

  @Override
  protected Set<Feature> features() {
    return Set.of();
  }

  @Override
  protected List<Scenario> scenariosToRun() throws Exception {
    return super.scenariosToRun().stream()
        .filter(scenario -> !scenario.name().matches(BEYOND_THE_DRIVER))
        .filter(scenario -> !NOT_REPORTED.matcher(scenario.toString()).find())
        .toList();
  }

  @Override
  protected SnapshotSource source(Connection connection) {
    return JdbcSource.builder(connection).reader(CatalogReader.generic()).build();
  }

  @Test
  void whatTheDriverDoesNotSupportIsUnknown() throws Exception {
    try (TestDatabase database = newDatabase().run("CREATE TABLE t (a INT PRIMARY KEY)")) {
      DatabaseMetaData driver =
          mock(DatabaseMetaData.class, delegatesTo(database.connection().getMetaData()));
      doReturn("Warehouse").when(driver).getDatabaseProductName();
      doThrow(new SQLFeatureNotSupportedException())
          .when(driver)
          .getIndexInfo(any(), any(), any(), anyBoolean(), anyBoolean());
      doReturn(null).when(driver).getImportedKeys(any(), any(), any());
      Connection connection = mock(Connection.class, delegatesTo(database.connection()));
      doReturn(driver).when(connection).getMetaData();

      Table table = JdbcSource.of(connection).snapshot().table("t");

      assertThat(table.engine()).contains("warehouse");
      assertThat(table.primaryKey()).isPresent();
      assertThat(table.knowsIndexes()).isFalse();
      assertThat(table.knowsConstraints(Constraint.Kind.FOREIGN_KEY)).isFalse();
      assertThat(table.knowsConstraints(Constraint.Kind.UNIQUE)).isFalse();
    }
  }
}
