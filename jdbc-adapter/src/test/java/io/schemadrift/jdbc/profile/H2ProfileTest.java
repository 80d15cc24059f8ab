package io.schemadrift.jdbc.profile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.schemadrift.diff.Change;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.Differ;
import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.jdbc.fixtures.TestDatabase;
import io.schemadrift.jdbc.h2.H2Test;
import io.schemadrift.model.Snapshot;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

class H2ProfileTest extends ProfileContract {
  @Override
  protected TestDatabase newDatabase() throws SQLException {
    return H2Test.inMemory("");
  }

  @Test
  void withoutProfilesTheSameStepsAreReadTheOtherWay() throws SQLException {
    Snapshot before = database.snapshot();
    database.run("ALTER TABLE people RENAME COLUMN email TO contact");
    assertThat(Differ.standard().diff(before, database.snapshot()).changes()).hasSize(2);
    database.run(
        "ALTER TABLE people DROP COLUMN contact", "ALTER TABLE people ADD COLUMN email_kind TEXT");
    assertThat(Differ.standard().diff(before, database.snapshot()).changes())
        .extracting(Change::type)
        .containsExactly(ChangeType.COLUMN_RENAMED);
  }

  @Test
  void aSampleHasALimit() {
    assertThatThrownBy(() -> JdbcSource.builder(database.connection()).profileRows(100_001))
        .hasMessageContaining("from 1 to 100000 rows");
  }
}
