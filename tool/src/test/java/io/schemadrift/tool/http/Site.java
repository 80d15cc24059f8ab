package io.schemadrift.tool.http;

import static java.util.stream.Collectors.joining;

import io.schemadrift.jdbc.JdbcHistory;
import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.monitor.FeedEntry;
import io.schemadrift.monitor.History;
import io.schemadrift.monitor.Monitor;
import io.schemadrift.text.Secrets;
import io.schemadrift.tool.Client;
import io.schemadrift.tool.PackagedTool;
import io.schemadrift.tool.Sql;
import io.schemadrift.tool.connect.Environment;
import io.schemadrift.tool.feed.Monitors;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Monitors of real databases, served in the test's own JVM until the test ends. */
final class Site implements AfterEachCallback {
  static final String TOKEN = "token-for-tests";

  final Environment environment =
      new Environment(Map.of(Tokens.VARIABLE, TOKEN + ":read-write"), new Secrets());
  private final Map<String, String> urls = new HashMap<>();
  private final Map<String, Monitor> monitors = new LinkedHashMap<>();
  private final Deque<Runnable> cleanups = new ArrayDeque<>();
  private ApiServer server;
  private int port;

  /** A new H2 database. After {@code shutdown}, its URL finds nothing. */
  String h2(String name) {
    String url = "jdbc:h2:mem:" + name + ";DB_CLOSE_DELAY=-1;DATABASE_TO_LOWER=TRUE";
    Sql.run(url, "select 1");
    cleanups.push(() -> Sql.run(url, "shutdown"));
    return url + ";IFEXISTS=TRUE";
  }

  String postgresql() {
    String admin = PackagedTool.serverUrl("SCHEMADRIFT_POSTGRESQL_URL");
    String name = "page_" + UUID.randomUUID().toString().replace("-", "");
    Sql.run(admin, "create database " + name);
    cleanups.push(() -> Sql.run(admin, "drop database " + name + " with (force)"));
    return PackagedTool.withDatabase(admin, name);
  }

  History history(String url) {
    JdbcHistory history = JdbcHistory.of(url);
    cleanups.push(history::close);
    return history;
  }

  Monitor watch(String name, String ddl) {
    return watch(name, ddl, monitor -> monitor);
  }

  /** Makes an H2 database with this DDL, and has a monitor of the same name take its baseline. */
  Monitor watch(String name, String ddl, UnaryOperator<Monitor.Builder> options) {
    return watchAt(h2(name), ddl, url -> options.apply(Monitor.builder(name, JdbcSource.of(url))));
  }

  Monitor watchAt(String url, String ddl, Function<String, Monitor.Builder> builder) {
    Sql.run(url, ddl);
    Monitor monitor = builder.apply(url).build();
    cleanups.push(monitor::close);
    urls.put(monitor.name(), url);
    monitors.put(monitor.name(), monitor);
    monitor.refresh();
    return monitor;
  }

  void sql(String name, String ddl) {
    Sql.run(urls.get(name), ddl);
  }

  /** Runs DDL on a monitor's database, and returns what a scan then records. */
  List<FeedEntry> change(String name, String ddl) {
    sql(name, ddl);
    return monitors.get(name).refresh().entries();
  }

  /** Such as {@code (c0 int, c1 int)}. */
  static String columns(String prefix, int count) {
    return IntStream.range(0, count)
        .mapToObj(i -> prefix + i + " int")
        .collect(joining(", ", "(", ")"));
  }

  /** Starts the server, on the port that it had if it was stopped, and returns the page's URL. */
  String serve() {
    server =
        new ApiServer(
            new Monitors(List.copyOf(monitors.values())),
            new Tokens(environment),
            environment.secrets());
    port = server.listen("127.0.0.1", port);
    return "http://127.0.0.1:" + port + "/";
  }

  Client client() {
    return new Client(port, TOKEN);
  }

  void stop() {
    if (server != null) {
      server.close();
      server = null;
    }
  }

  @Override
  public void afterEach(ExtensionContext test) {
    stop();
    cleanups.forEach(Runnable::run);
  }
}
