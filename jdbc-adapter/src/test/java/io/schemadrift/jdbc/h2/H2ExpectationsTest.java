package io.schemadrift.jdbc.h2;

import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.expect.FieldType;
import io.schemadrift.jdbc.fixtures.TestDatabase;
import io.schemadrift.jdbc.suites.ExpectationsContract;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class H2ExpectationsTest extends ExpectationsContract {
  @Override
  protected TestDatabase newDatabase() throws SQLException {
    return H2Test.inMemory("");
  }

  @Override
  protected String stored(String name) {
    return name.toUpperCase(Locale.ROOT);
  }

  @Override
  protected List<String> specialities() {
    return List.of(
        "CREATE DOMAIN price AS NUMERIC(9,2) CHECK (VALUE > 0)",
        "CREATE SEQUENCE tickets",
        "CREATE TABLE extras (n BIGINT DEFAULT NEXT VALUE FOR tickets, p price, r ROW(x INT))");
  }

  @Override
  protected Map<String, FieldType> families() {
    return Map.ofEntries(
        Map.entry("NUMERIC(10,0)", FieldType.INTEGRAL),
        Map.entry("DECIMAL", FieldType.FRACTIONAL),
        Map.entry("NUMERIC", FieldType.INTEGRAL),
        Map.entry("DECFLOAT", FieldType.FRACTIONAL),
        Map.entry("DECFLOAT(5)", FieldType.FRACTIONAL),
        Map.entry("price", FieldType.FRACTIONAL),
        Map.entry("ENUM('a', 'b')", FieldType.STRING),
        Map.entry("CLOB", FieldType.STRING),
        Map.entry("VARCHAR_IGNORECASE", FieldType.STRING),
        Map.entry("UUID", FieldType.UUID),
        Map.entry("JSON", FieldType.JSON),
        Map.entry("BLOB", FieldType.BINARY),
        Map.entry("INTERVAL DAY", FieldType.INTERVAL),
        Map.entry("INT ARRAY", FieldType.ARRAY),
        Map.entry("ROW(a INT)", FieldType.STRUCT),
        Map.entry("GEOMETRY", FieldType.OTHER));
  }

  @Test
  void theNamesThatH2GivesToSubqueriesStayOutOfAGoldenFile(@TempDir Path directory)
      throws Exception {
    String view = "CREATE VIEW v AS SELECT a, b FROM (SELECT 1 a), (SELECT 2 b) WHERE a < b";
    try (TestDatabase first = newDatabase().run(view);
        TestDatabase second = newDatabase().run("SELECT * FROM (SELECT 1)", view)) {
      assertThat(second.snapshot().table("v").viewDefinition())
          .isNotEqualTo(first.snapshot().table("v").viewDefinition());
      update(first, directory.resolve("first.json"));
      update(second, directory.resolve("second.json"));
      assertThat(directory.resolve("second.json"))
          .hasSameBinaryContentAs(directory.resolve("first.json"));
    }
  }
}
