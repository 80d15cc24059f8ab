package io.schemadrift.tool.notify;

import io.schemadrift.tool.InProcessTool;
import io.schemadrift.tool.Outcome;
import io.schemadrift.tool.Sql;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Gives each test a monitored database, and a receiver under the variables SLACK and HOOK. */
abstract class AlertStory extends InProcessTool {
  FakeSlack receiver;
  String database;
  String tracked = "*.*";

  @BeforeEach
  void listen() throws IOException {
    receiver = new FakeSlack();
    variables.put("SLACK", receiver.slackUrl());
    variables.put("HOOK", receiver.hookUrl());
    database = "jdbc:sqlite:" + path("shop.db");
  }

  @AfterEach
  void stopListening() {
    receiver.close();
  }

  /** Writes the monitor file, creates the tables and records the baseline. */
  Outcome monitor(String notifications, String ddl) throws IOException {
    notifying(notifications);
    sql(ddl);
    variables.put("SHOP", database);
    return schema("refresh").exits(0);
  }

  void notifying(String notifications) throws IOException {
    write(
        "shop.yaml",
        """
        connection: SHOP
        schemata: {enabled: true}
        objects: {"%s": {metadata: true}}
        on_schema_change: [%s]
        """
            .formatted(tracked, notifications));
  }

  void sql(String ddl) {
    Sql.run(database, ddl);
  }

  Outcome schema(String... arguments) {
    return run(
        Stream.of(List.of("schema"), List.of(arguments), List.of("-c", path("shop.yaml")))
            .flatMap(List::stream)
            .toArray(String[]::new));
  }

  /** Changes the schema, and refreshes with a gate that only an undelivered alert trips. */
  Outcome deploy(String ddl) {
    sql(ddl);
    return schema("refresh", "--require-delivery", "--fail-on=never");
  }
}
