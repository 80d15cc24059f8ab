package io.schemadrift.tool.notify;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.schemadrift.tool.text.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;

/**
 * An incoming webhook on loopback that answers as Slack's documentation says: {@code ok}, or a
 * status with one word, and 429 with {@code Retry-After} for a second message within a second.
 * Under {@link #hookUrl} it is any other receiver, which takes all that a test does not refuse.
 */
final class FakeSlack implements AutoCloseable {
  static final String SECRET = "Xq7s3cretTokenOfTheHook";

  record Reply(int status, String body, Map<String, String> headers, boolean stalls) {
    static final Reply OK = of(200, "ok");

    static Reply of(int status, String body) {
      return new Reply(status, body, Map.of(), false);
    }

    static Reply retryAfter(int status, String time) {
      return new Reply(status, "rate_limited", Map.of("Retry-After", time), false);
    }
  }

  record Post(String key, JsonNode body, int bytes, long nanos, int status) {
    String text() {
      return body.get("text").asText();
    }

    Duration since(Post earlier) {
      return Duration.ofNanos(nanos - earlier.nanos);
    }
  }

  /** Answers for the next posts, ahead of any rule. */
  final Queue<Reply> script = new ConcurrentLinkedQueue<>();

  final List<Post> posts = new CopyOnWriteArrayList<>();
  volatile Function<String, Reply> rule = body -> Reply.OK;
  private final HttpServer server;
  private long lastMessage = System.nanoTime() - Duration.ofSeconds(1).toNanos();

  FakeSlack() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::answer);
    server.start();
  }

  String slackUrl() {
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/services/T01/B01/" + SECRET;
  }

  String hookUrl() {
    return slackUrl().replace("/services/", "/hook/");
  }

  List<Post> taken() {
    return posts.stream().filter(post -> post.status() == 200).toList();
  }

  private void answer(HttpExchange exchange) throws IOException {
    long now = System.nanoTime();
    byte[] bytes = exchange.getRequestBody().readAllBytes();
    String text = new String(bytes, UTF_8);
    JsonNode body = Json.parse(text);
    Reply reply = script.isEmpty() ? rule.apply(text) : script.remove();
    if (reply.equals(Reply.OK) && exchange.getRequestURI().getPath().startsWith("/services/")) {
      reply = asSlack(body, now);
    }
    String key = exchange.getRequestHeaders().getFirst("Idempotency-Key");
    posts.add(new Post(key, body, bytes.length, now, reply.status()));
    reply.headers().forEach(exchange.getResponseHeaders()::add);
    exchange.sendResponseHeaders(reply.status(), 0);
    exchange.getResponseBody().write(reply.body().getBytes(UTF_8));
    exchange.getResponseBody().flush();
    if (!reply.stalls()) {
      exchange.close();
    }
  }

  private Reply asSlack(JsonNode message, long now) {
    if (now - lastMessage < Duration.ofSeconds(1).toNanos()) {
      return Reply.retryAfter(429, "1");
    }
    if (!message.isObject()) {
      return Reply.of(400, "invalid_payload");
    }
    if (message.path("text").asText().isEmpty() && message.path("blocks").isEmpty()) {
      return Reply.of(400, "no_text");
    }
    for (JsonNode block : message.path("blocks")) {
      if (message.get("blocks").size() > 50 || !isSection(block)) {
        return Reply.of(400, "invalid_blocks");
      }
    }
    lastMessage = now;
    return Reply.OK;
  }

  private static boolean isSection(JsonNode block) {
    JsonNode text = block.path("text");
    int length = text.path("text").asText().length();
    String type = text.path("type").asText();
    return block.path("type").asText().equals("section")
        && length >= 1
        && length <= 3_000
        && (type.equals("plain_text")
            ? !text.has("verbatim")
            : type.equals("mrkdwn") && !text.has("emoji"));
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
