package io.schemadrift.jdbc.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.jdbc.fixtures.TestDatabase;
import io.schemadrift.jdbc.h2.H2Test;
import io.schemadrift.model.Warning;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

class MonitoredH2Test extends MonitoredEngineContract {
  @Override
  protected TestDatabase newDatabase() throws SQLException {
    return H2Test.inMemory("");
  }

  @Test
  void aViewThatBreaksIsComparedWithWhatItWasOnceItIsMended() throws SQLException {
    database.run("CREATE VIEW recent AS SELECT body, 1 AS one FROM notes");
    monitor.refresh();
    database.run("CREATE OR REPLACE FORCE VIEW recent AS SELECT body FROM missing");
    assertThat(monitor.refresh().warnings())
        .extracting(Warning::code)
        .contains(Warning.BECAME_UNKNOWN);
    database.run("CREATE OR REPLACE VIEW recent AS SELECT body FROM notes");
    assertThat(feed())
        .filteredOn(fact -> fact.startsWith("column_"))
        .containsExactly("column_removed one");
  }
}
