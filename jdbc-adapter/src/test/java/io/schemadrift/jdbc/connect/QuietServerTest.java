package io.schemadrift.jdbc.connect;

import com.mysql.cj.jdbc.MysqlDataSource;
import io.schemadrift.jdbc.fixtures.MySqlServer;
import io.schemadrift.jdbc.fixtures.NeedsServer;
import io.schemadrift.jdbc.fixtures.PostgresServer;
import io.schemadrift.jdbc.fixtures.TestDatabase;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.h2.tools.Server;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.mariadb.jdbc.MariaDbDataSource;
import org.postgresql.ds.PGSimpleDataSource;

/** Every server, with each driver that speaks to it, behind a proxy that goes quiet. */
@Tag("slow")
class QuietServerTest {
  @Nested
  @NeedsServer(PostgresServer.URL)
  class Postgres {
    @TestFactory
    List<DynamicTest> nothingHangs() {
      return new QuietStories("PostgreSQL", PostgresServer::newDatabase, UnaryOperator.identity())
          .byUrl()
          .byDataSource(QuietServerTest::ofDriver)
          .byPool()
          .asHistory()
          .tests();
    }
  }

  @Nested
  @NeedsServer(MySqlServer.MYSQL_URL)
  class MySql {
    @TestFactory
    Stream<DynamicTest> nothingHangs() {
      return withBothDrivers(MySqlServer.MYSQL);
    }
  }

  @Nested
  @NeedsServer(MySqlServer.MARIADB_URL)
  class MariaDb {
    @TestFactory
    Stream<DynamicTest> nothingHangs() {
      return withBothDrivers(MySqlServer.MARIADB);
    }
  }

  /** Its client heeds no network timeout and no abort, so it stands for any such driver. */
  @TestFactory
  List<DynamicTest> nothingHangsOnH2() {
    return new QuietStories("H2", QuietServerTest::h2, UnaryOperator.identity())
        .byUrl()
        .asHistory()
        .tests();
  }

  private static TestDatabase h2() throws SQLException {
    String name = "mem:" + UUID.randomUUID();
    Connection held = DriverManager.getConnection("jdbc:h2:" + name);
    Server server = Server.createTcpServer("-tcpPort", "0", "-tcpDaemon").start();
    return new TestDatabase(
        "jdbc:h2:tcp://127.0.0.1:" + server.getPort() + "/" + name,
        () -> {
          server.stop();
          held.close();
        });
  }

  private static Stream<DynamicTest> withBothDrivers(MySqlServer server) {
    return Stream.of(
            new QuietStories(
                server + ", own driver", server::newDatabase, UnaryOperator.identity()),
            new QuietStories(
                server + ", other driver", server::newDatabase, MySqlServer::forOtherDriver))
        .map(stories -> stories.byUrl().byDataSource(QuietServerTest::ofDriver).byPool().tests())
        .toList()
        .stream()
        .flatMap(List::stream);
  }

  private static DataSource ofDriver(String url) throws SQLException {
    if (url.startsWith("jdbc:mariadb:")) {
      return new MariaDbDataSource(url);
    } else if (url.startsWith("jdbc:mysql:")) {
      MysqlDataSource mysql = new MysqlDataSource();
      mysql.setUrl(url);
      return mysql;
    }
    PGSimpleDataSource postgres = new PGSimpleDataSource();
    postgres.setUrl(url);
    return postgres;
  }
}
