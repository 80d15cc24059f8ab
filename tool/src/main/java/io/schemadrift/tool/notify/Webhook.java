package io.schemadrift.tool.notify;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.schemadrift.model.Table;
import io.schemadrift.monitor.ChangeBatch;
import io.schemadrift.monitor.ChangeListener;
import io.schemadrift.monitor.FeedEntry;
import io.schemadrift.tool.config.Notification;
import io.schemadrift.tool.connect.Environment;
import io.schemadrift.tool.feed.FeedJson;
import io.schemadrift.tool.text.Json;
import io.schemadrift.tool.text.ToolException;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.function.Supplier;

/** Posts each scan's changes to a URL. The monitor tries again until the answer is a 2xx. */
public final class Webhook implements ChangeListener {
  private static final Duration TIMEOUT = Duration.ofSeconds(10);

  private final Notification notification;
  private final URI address;
  private final Supplier<List<Table>> tables;

  /**
   * Checks the address, and keeps it out of every message: its path is often the credential.
   *
   * @param tables the monitor's, among which an alert names those that lack a change
   */
  public Webhook(Notification notification, Environment environment, Supplier<List<Table>> tables) {
    this.tables = tables;
    this.notification = notification;
    String url = environment.resolve(notification.address());
    address = parse(url);
    environment.secrets().add(url);
  }

  private URI parse(String url) {
    try {
      URI uri = new URI(url);
      if (uri.getHost() != null && String.valueOf(uri.getScheme()).matches("(?i)https?")) {
        return uri;
      }
    } catch (URISyntaxException ignored) {
      // Its message quotes the URL.
    }
    throw new ToolException(
        "The notification "
            + notification
            + " needs a valid http:// or https:// URL, or the name of an environment variable that holds one");
  }

  @Override
  public void onChanges(ChangeBatch batch) throws IOException, InterruptedException {
    List<FeedEntry> entries = batch.entries().stream().filter(notification::wants).toList();
    if (entries.isEmpty()) {
      return;
    }
    JsonNode body =
        switch (notification.kind()) {
          case WEBHOOK -> FeedJson.event(batch, entries, notification.audience());
          case SLACK -> SlackMessage.of(batch.monitor(), entries, tables.get(), notification);
        };
    HttpRequest.Builder request =
        HttpRequest.newBuilder(address)
            .timeout(TIMEOUT)
            .header("Content-Type", "application/json")
            .header("User-Agent", "schemadrift")
            .header("Idempotency-Key", batch.id())
            .POST(HttpRequest.BodyPublishers.ofString(Json.compact(body)));
    if (address.getUserInfo() != null) {
      request.header(
          "Authorization",
          "Basic " + Base64.getEncoder().encodeToString(address.getUserInfo().getBytes(UTF_8)));
    }
    int status =
        Lazy.CLIENT.send(request.build(), HttpResponse.BodyHandlers.discarding()).statusCode();
    if (status / 100 != 2) {
      throw new IOException(address.getHost() + " answered with status " + status);
    }
  }

  /** Building a client is slow, and most runs have nothing to send. */
  private static final class Lazy {
    static final HttpClient CLIENT =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(TIMEOUT)
            .build();
  }
}
