package io.schemadrift.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.jdbc.fixtures.EmbeddedDatabases;
import io.schemadrift.jdbc.fixtures.TestDatabase;
import io.schemadrift.jdbc.h2.H2Test;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OwnReaderTest {
  /** A user's reader, for an engine that the library has one for too. */
  public static class Installed implements CatalogReader {
    @Override
    public boolean accepts(DatabaseMetaData database) throws SQLException {
      return database.getDatabaseProductName().equals("H2");
    }

    @Override
    public Snapshot read(CatalogSession session) throws SQLException {
      Snapshot.Builder snapshot = Snapshot.builder().engine(getClass().getSimpleName());
      session.query(
          "SELECT table_name FROM information_schema.tables WHERE table_schema = ?",
          List.of("PUBLIC"),
          row -> snapshot.table(Table.builder(TableName.of("own", row.getString(1))).build()));
      return snapshot.build();
    }
  }

  static final class Given extends Installed {}

  @Test
  void aGivenReaderComesBeforeAnInstalledOneAndThatBeforeTheLibrarys(@TempDir Path jar)
      throws Exception {
    Path services = Files.createDirectories(jar.resolve("META-INF/services"));
    Files.writeString(services.resolve(CatalogReader.class.getName()), Installed.class.getName());
    ClassLoader usual = Thread.currentThread().getContextClassLoader();
    try (URLClassLoader withPlugin = new URLClassLoader(new URL[] {jar.toUri().toURL()}, usual);
        TestDatabase h2 = H2Test.inMemory("").run("CREATE TABLE t (a INT)");
        TestDatabase sqlite = EmbeddedDatabases.sqlite()) {
      Thread.currentThread().setContextClassLoader(withPlugin);
      Snapshot given = JdbcSource.builder(h2.connection()).reader(new Given()).build().snapshot();

      assertThat(given.engine()).contains("Given");
      assertThat(h2.snapshot().engine()).contains("Installed");
      assertThat(h2.snapshot().table("t").name().schema()).isEqualTo("own");
      assertThat(sqlite.snapshot().engine()).contains("sqlite");
    } finally {
      Thread.currentThread().setContextClassLoader(usual);
    }
  }
}
