package io.schemadrift.tool.notify;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.schemadrift.tool.Client;
import io.schemadrift.tool.Outcome;
import io.schemadrift.tool.notify.FakeSlack.Post;
import io.schemadrift.tool.notify.FakeSlack.Reply;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class DeliveryTest extends AlertStory {
  private static final String ORDERS = "create table orders (id int)";

  private static String tables(int count) {
    return IntStream.range(0, count)
        .mapToObj(n -> "create table t" + n + " (id int); ")
        .collect(Collectors.joining("", "begin; ", "commit"));
  }

  private static List<String> each(List<Post> posts, String field) {
    return posts.stream()
        .flatMap(post -> Client.each(post.body().get("changes"), field).stream())
        .toList();
  }

  @Test
  void twoThousandTablesReachAWebhookInPartsAndSlackInOneMessage() throws IOException {
    try (FakeSlack slack = new FakeSlack()) {
      variables.put("SLACK", slack.slackUrl());
      monitor("{webhook: HOOK}, {slack: SLACK}", ORDERS);
      receiver.script.addAll(List.of(Reply.OK, Reply.OK));
      receiver.rule = body -> Reply.of(503, "");
      sql(tables(2_000));
      assertThat(schema("refresh").exits(1).err()).contains("webhook is failing", "status 503");
      String interrupted = receiver.posts.get(2).key();

      receiver.rule = body -> Reply.OK;
      schema("refresh", "--require-delivery").exits(0);
      List<Post> parts = receiver.taken();
      assertThat(each(parts, "table")).hasSize(2_000).doesNotHaveDuplicates();
      assertThat(parts).hasSizeLessThan(20).extracting(Post::key).doesNotHaveDuplicates();
      assertThat(parts.get(2).key()).isEqualTo(interrupted);
      assertThat(parts)
          .allSatisfy(
              part -> {
                assertThat(part.bytes()).isLessThan(256 * 1024);
                assertThat(part.body().get("id").asText())
                    .isEqualTo(part.key())
                    .startsWith(part.body().get("scan_id").asText());
              });
      assertThat(slack.posts.stream().map(Post::key).distinct()).hasSize(1);
      assertThat(slack.taken().get(0).text()).contains("2000 changes").endsWith(" more");
    }
  }

  @Test
  void aReceiverWithALowerLimitGetsSmallerParts() throws IOException {
    monitor("{webhook: HOOK}", ORDERS);
    receiver.rule = body -> body.length() > 10_000 ? Reply.of(413, "too large") : Reply.OK;
    deploy(tables(200)).exits(0);
    assertThat(each(receiver.taken(), "table")).hasSize(200).doesNotHaveDuplicates();
    assertThat(receiver.posts.size() - receiver.taken().size()).isBetween(1, 8);
  }

  @Test
  void aRefusedAlertIsSetAsideUntilItIsSentAgain() throws IOException {
    monitor("{slack: SLACK}", ORDERS);
    receiver.script.add(Reply.of(400, "invalid_payload"));
    sql("alter table orders add a int");
    assertThat(schema("refresh").exits(1).err())
        .contains("1 alert set aside", "status 400: invalid_payload", "schema resend");
    assertThat(deploy("alter table orders add b int").exits(2).err()).contains("1 alert set aside");
    assertThat(receiver.taken()).singleElement().matches(post -> post.text().contains("b added"));
    assertThat(schema("summary").exits(0).err()).contains("1 alert set aside");
    assertThat(schema("changes").exits(0).err()).contains("1 alert set aside");

    variables.remove("SHOP");
    String id = receiver.posts.get(0).key();
    JsonNode listed = schema("resend", "--list", "--format=json").exits(0).json().get("data");
    assertThat(Client.each(listed, "id")).containsExactly(id);
    schema("resend", "nonsense").failsWith("No alert that is set aside has the id nonsense");
    receiver.script.add(Reply.of(400, "invalid_blocks"));
    assertThat(schema("resend").exits(2).err()).contains("invalid_blocks");
    assertThat(schema("resend", id).exits(0).err()).isEqualTo("Sent 1 alert\n");
    assertThat(receiver.taken()).hasSize(2).last().matches(post -> post.key().equals(id));
    assertThat(schema("resend")).isEqualTo(new Outcome(0, "", "No alert is set aside\n"));
  }

  @Test
  void aReasonIsShortPrintableAndWithoutTheUrlAndItsAlertCanBeGivenUp() throws IOException {
    monitor("{webhook: HOOK}", ORDERS);
    String page = "<h1>Too large</h1>\n for " + FakeSlack.SECRET + "\u001b[2J" + "x".repeat(99_999);
    receiver.rule = body -> Reply.of(413, page);
    assertThat(deploy("alter table orders add a int; alter table orders add b int").exits(2).err())
        .contains("status 413: Too large for ***\\u001b[2Jxxx")
        .doesNotContain("s3cret")
        .hasSizeLessThan(600);
    assertThat(receiver.posts).hasSize(1);

    notifying("");
    assertThat(schema("resend").exits(2).err()).contains("no longer has the notification webhook");
    schema("resend", "--discard", "--notification=slack").exits(0);
    schema("refresh", "--require-delivery").exits(2);
    schema("resend", "--discard", "--notification=webhook").exits(0);
    schema("refresh", "--require-delivery").exits(0);
  }

  @Test
  void aBrokenUrlLosesNothingAndItsBacklogComesInOrderAtSlacksPace() throws IOException {
    monitor("{slack: SLACK, name: one}, {slack: SLACK, name: two, tables: orders}", ORDERS);
    receiver.rule = body -> Reply.of(410, "channel_is_archived");
    sql("alter table orders add a int");
    assertThat(schema("refresh").exits(1).err()).contains("status 410: channel_is_archived");

    try (FakeSlack mended = new FakeSlack()) {
      variables.put("SLACK", mended.slackUrl());
      deploy("create table items (id int)").exits(0);
      assertThat(mended.posts).extracting(Post::status).containsExactly(200, 200, 200);
      assertThat(mended.posts.get(0).text()).contains("a added");
    }
  }

  @Test
  void retryAfterIsObeyed() throws IOException {
    monitor("{slack: SLACK}", ORDERS);
    receiver.script.add(Reply.retryAfter(429, "3"));
    deploy("alter table orders add a int").exits(0);
    assertThat(receiver.posts).extracting(Post::status).containsExactly(429, 200);
    assertThat(receiver.posts.get(1).since(receiver.posts.get(0)))
        .isGreaterThanOrEqualTo(Duration.ofSeconds(3));
  }

  @Test
  void aReceiverThatIsDownIsNamedInPlainWords() throws IOException {
    monitor("{webhook: HOOK}", ORDERS);
    receiver.close();
    sql("alter table orders add a int");
    assertThat(schema("refresh").exits(1).err())
        .contains("The notification webhook is failing: 127.0.0.1 could not be reached")
        .doesNotContain("Exception");
  }

  @Test
  @Tag("slow")
  void aStalledBodyIsAFailedTryAndAnUndeliveredAlertFailsTheRefresh() throws IOException {
    monitor("{webhook: HOOK}", ORDERS);
    receiver.rule = body -> new Reply(200, "o", Map.of(), true);
    assertThat(deploy("alter table orders add a int").exits(2).err())
        .contains("did not finish its answer within 10 s", "--require-delivery");
    assertThat(receiver.posts).hasSize(2);
  }
}
