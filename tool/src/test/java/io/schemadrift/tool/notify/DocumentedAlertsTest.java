package io.schemadrift.tool.notify;

import static io.schemadrift.tool.JsonSample.assertShows;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.schemadrift.tool.manual.Manual;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DocumentedAlertsTest extends AlertStory {
  private static final String MIGRATION =
      "alter table products drop price; alter table products add price_cents int";

  private static String block(String mark) {
    return Manual.block("reference/alerts.md", mark);
  }

  @BeforeEach
  void startTheDocumentedMonitor() throws IOException {
    variables.put("MY_POSTGRES", h2("shop", "create table products (id int, price date)"));
    variables.put("SLACK_WEBHOOK_URL", receiver.slackUrl());
    variables.put("DRIFT_WEBHOOK_URL", receiver.hookUrl());
    write("shop.yaml", block("DocumentedAlertsTest#file"));
    schema("refresh").exits(0);
  }

  private JsonNode onlyPostWith(String field) {
    List<JsonNode> bodies =
        receiver.taken().stream()
            .map(FakeSlack.Post::body)
            .filter(body -> body.has(field))
            .toList();
    assertThat(bodies).hasSize(1);
    return bodies.get(0);
  }

  @Test
  void slacksMessage() {
    h2("shop", MIGRATION);
    schema("refresh", "--require-delivery").exits(1);

    assertThat(onlyPostWith("blocks").at("/blocks/0/text/text").asText() + "\n")
        .isEqualTo(block("DocumentedAlertsTest#slack"));
  }

  @Test
  void theEventOfAChange() {
    h2("shop", "alter table products drop price");
    schema("refresh", "--require-delivery").exits(1);

    assertShows(block("DocumentedAlertsTest#change"), onlyPostWith("event"));
  }

  @Test
  void theEventOfFailedScans() {
    h2("shop", "drop table products");
    for (int scan = 0; scan < 3; scan++) {
      schema("refresh").exits(2);
    }

    assertShows(block("DocumentedAlertsTest#failure"), onlyPostWith("event"));
  }
}
