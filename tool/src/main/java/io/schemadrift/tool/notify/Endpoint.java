package io.schemadrift.tool.notify;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.schemadrift.monitor.DeliveryException;
import io.schemadrift.text.Printable;
import io.schemadrift.text.Secrets;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.channels.UnresolvedAddressException;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;
import javax.net.ssl.SSLException;

/** Posts to one URL, and says in plain words, without the URL, why a post failed. */
final class Endpoint {
  private static final Duration TIMEOUT = Duration.ofSeconds(10);
  private static final int LONGEST_REASON = 200;

  /** A piece of a URL that is long enough to be its credential. */
  private static final Pattern PIECE = Pattern.compile("[^/?&=]{8,}");

  private final URI address;
  private final Secrets secrets;
  private final Secrets pieces = new Secrets();

  Endpoint(URI address, Secrets secrets) {
    this.address = address;
    this.secrets = secrets;
    // A receiver may quote any part of the request in its answer.
    PIECE
        .matcher(address.getRawPath() + "?" + address.getRawQuery())
        .results()
        .forEach(piece -> pieces.add(piece.group()));
    credentials().ifPresent(pieces::add);
  }

  private Optional<String> credentials() {
    return Optional.ofNullable(address.getUserInfo())
        .map(user -> Base64.getEncoder().encodeToString(user.getBytes(UTF_8)));
  }

  /** Returns if the answer is a 2xx, and has come whole within the time limit. */
  void post(String id, byte[] body) throws DeliveryException, InterruptedException {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(address)
            .header("Content-Type", "application/json")
            .header("User-Agent", "schemadrift")
            .header("Idempotency-Key", id)
            .POST(HttpRequest.BodyPublishers.ofByteArray(body));
    credentials().ifPresent(encoded -> request.header("Authorization", "Basic " + encoded));
    Answer answer = new Answer();
    Optional<String> trouble = exchange(request.build(), answer);
    HttpResponse.ResponseInfo head = answer.head().orElse(null);
    if (head != null && head.statusCode() / 100 != 2) {
      String said = quote(answer.text());
      String reason =
          "%s answered with status %s%s"
              .formatted(address.getHost(), head.statusCode(), said.isEmpty() ? "" : ": " + said);
      throw Rejections.of(head.statusCode(), head.headers(), answer.text(), reason, Instant.now());
    }
    if (trouble.isPresent() && !answer.isWhole()) {
      throw DeliveryException.retry(address.getHost() + " " + trouble.get());
    }
  }

  /** A request's own timeout ends with the headers, so the limit is put on the whole exchange. */
  private Optional<String> exchange(HttpRequest request, Answer answer)
      throws InterruptedException {
    Future<?> exchange = Lazy.CLIENT.sendAsync(request, answer);
    try {
      exchange.get(TIMEOUT.toNanos(), TimeUnit.NANOSECONDS);
      return Optional.empty();
    } catch (TimeoutException e) {
      return Optional.of(
          "did not %s within %s s"
              .formatted(
                  answer.head().isPresent() ? "finish its answer" : "answer", TIMEOUT.toSeconds()));
    } catch (ExecutionException e) {
      return Optional.of(trouble(e));
    } finally {
      exchange.cancel(true);
    }
  }

  private String trouble(Throwable failure) {
    String trouble = "broke off, or does not speak HTTP";
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof UnresolvedAddressException) {
        return "is not a known host";
      } else if (cause instanceof SSLException) {
        String why = quote(Objects.requireNonNullElse(cause.getMessage(), "no reason is given"));
        return "gave no secure connection: " + why.replaceAll("(\\w+\\.)+\\w+Exception: ", "");
      } else if (cause instanceof ConnectException) {
        trouble = "could not be reached";
      }
    }
    return trouble;
  }

  /** A receiver's words on one short line. A proxy's are often a page of HTML. */
  private String quote(String text) {
    String plain = text.stripLeading().startsWith("<") ? text.replaceAll("<[^<>]*>", " ") : text;
    String line = pieces.hide(secrets.hide(plain)).replaceAll("\\s+", " ").strip();
    return Excerpts.start(Printable.line(line), LONGEST_REASON);
  }

  /** Building a client is slow, and most runs have nothing to send. */
  private static final class Lazy {
    static final HttpClient CLIENT =
        HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  }
}
