package io.schemadrift.tool.notify;

import io.schemadrift.model.Table;
import io.schemadrift.monitor.ChangeListener;
import io.schemadrift.tool.config.Notification;
import io.schemadrift.tool.connect.Environment;
import io.schemadrift.tool.text.ToolException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Makes the listeners of one process's notifications. Those of one URL share its pace. */
public final class Notifiers {
  private final Environment environment;
  private final Map<URI, Pace> paces = new HashMap<>();

  /** Takes URLs from this environment, and adds them to its secrets. */
  public Notifiers(Environment environment) {
    this.environment = environment;
  }

  /**
   * Checks the address, and keeps it out of every message: its path is often the credential.
   *
   * @param tables the monitor's, among which an alert names those that lack a change
   */
  public ChangeListener listener(Notification notification, Supplier<List<Table>> tables) {
    String url = environment.resolve(notification.address());
    URI address =
        parse(url)
            .orElseThrow(
                () ->
                    new ToolException(
                        "The notification "
                            + notification
                            + " needs a valid http:// or https:// URL, or the name of an environment variable that holds one"));
    environment.secrets().add(url);
    Links links = new Links(notification.pageUrl().map(page -> page(notification, page)));
    Wording wording =
        switch (notification.kind()) {
          case WEBHOOK -> new WebhookEvent(notification, links);
          case SLACK -> new SlackMessage(notification, links, tables);
        };
    return new Notifier(
        notification,
        wording,
        new Endpoint(address, environment.secrets()),
        paces.computeIfAbsent(address, any -> new Pace()),
        environment.secrets());
  }

  /** Everyone in a channel sees it, so it may hold no password, nor a query with a token. */
  private String page(Notification notification, String setting) {
    return parse(environment.resolve(setting))
        .filter(url -> url.getUserInfo() == null)
        .filter(url -> url.getQuery() == null && url.getFragment() == null)
        .map(url -> url.toASCIIString().replaceFirst("/*$", "/"))
        .orElseThrow(
            () ->
                new ToolException(
                    "The page_url of the notification "
                        + notification
                        + " must be an http:// or https:// URL without a user, a ? or a #"));
  }

  private static Optional<URI> parse(String url) {
    try {
      return Optional.of(new URI(url))
          .filter(uri -> uri.getHost() != null && uri.getPort() <= 0xFFFF)
          .filter(uri -> String.valueOf(uri.getScheme()).matches("(?i)https?"));
    } catch (URISyntaxException e) {
      // Its message quotes the URL.
      return Optional.empty();
    }
  }
}
