package io.schemadrift.jdbc.generic;

import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.jdbc.fixtures.EmbeddedDatabases;
import io.schemadrift.jdbc.fixtures.TestDatabase;
import io.schemadrift.model.DataType;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

class DerbyTest extends GenericEngineContract {
  @Override
  protected String engine() {
    return "apache derby";
  }

  @Override
  protected TestDatabase newDatabase() throws SQLException {
    return EmbeddedDatabases.derby();
  }

  @Override
  String translate(String sql) {
    return sql.replaceFirst("ALTER TABLE (\\w+) RENAME COLUMN ", "RENAME COLUMN $1.")
        .replaceFirst("ALTER TABLE (\\w+) RENAME TO", "RENAME TABLE $1 TO");
  }

  @Test
  void bitDataIsBinary() throws Exception {
    try (TestDatabase database = newDatabase().run("CREATE TABLE t (b VARCHAR(9) FOR BIT DATA)")) {
      DataType type = database.snapshot().table("t").column("b").type();

      assertThat(type.kind()).isEqualTo(DataType.Kind.BINARY);
      assertThat(type.length()).hasValue(9);
    }
  }
}
