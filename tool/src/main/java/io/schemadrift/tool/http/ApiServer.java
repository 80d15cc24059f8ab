package io.schemadrift.tool.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.javalin.Javalin;
import io.javalin.config.JavalinConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import io.schemadrift.text.Secrets;
import io.schemadrift.tool.feed.Monitors;
import io.schemadrift.tool.feed.SeparateAsking;
import io.schemadrift.tool.text.ToolException;
import java.util.Map;
import java.util.Objects;
import org.eclipse.jetty.http.UriCompliance;
import org.eclipse.jetty.http.UriCompliance.Violation;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.slf4j.LoggerFactory;

/**
 * Serves the API and the page, with the same headers and the same form of error on every answer.
 */
public final class ApiServer implements AutoCloseable {
  private static final int LARGEST_BODY = 16_384;
  private static final Map<String, String> HEADERS =
      Map.of(
          "Content-Security-Policy",
          "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'",
          "X-Content-Type-Options",
          "nosniff",
          "X-Frame-Options",
          "DENY",
          "Referrer-Policy",
          "no-referrer",
          "Cross-Origin-Resource-Policy",
          "same-origin",
          "Cache-Control",
          "no-store");

  /** A table's name may hold any character, and no path is ever looked up as a file. */
  private static final UriCompliance ANY_NAME =
      UriCompliance.DEFAULT.with(
          "ANY_NAME",
          Violation.AMBIGUOUS_PATH_SEPARATOR,
          Violation.AMBIGUOUS_PATH_ENCODING,
          Violation.AMBIGUOUS_EMPTY_SEGMENT,
          Violation.SUSPICIOUS_PATH_CHARACTERS,
          Violation.ILLEGAL_PATH_CHARACTERS);

  private final Secrets secrets;
  private final Monitors monitors;
  private final SeparateAsking asking = new SeparateAsking();
  private final Javalin javalin;

  /** A server that does not listen yet. */
  public ApiServer(Monitors monitors, Tokens tokens, Secrets secrets) {
    this.monitors = monitors;
    this.secrets = secrets;
    javalin =
        Javalin.create(
            config -> {
              configure(config);
              new SchemaRoutes(
                      new Monitors(monitors.all(), asking),
                      new MonitorStates(monitors.all(), asking, secrets),
                      tokens,
                      secrets)
                  .addTo(config.routes);
              PageFiles.addTo(config.routes);
            });
  }

  private void configure(JavalinConfig config) {
    config.startup.showJavalinBanner = false;
    config.startup.startupWatcherEnabled = false;
    config.http.prefer405over404 = true;
    config.http.maxRequestSize = LARGEST_BODY;
    config.jetty.modifyHttpConfiguration(http -> http.setUriCompliance(ANY_NAME));
    // Otherwise Jetty gives a token the letter case of an earlier one on the same connection.
    config.jetty.modifyHttpConfiguration(http -> http.setHeaderCacheCaseSensitive(true));
    config.jetty.modifyServletContextHandler(
        context -> context.getServletHandler().setDecodeAmbiguousURIs(true));
    config.jetty.modifyServer(server -> server.setErrorHandler(this::refuseMalformed));
    config.routes.before(request -> HEADERS.forEach(request::header));
    config.routes.exception(Exception.class, this::refuse);
    config.routes.exception(HttpResponseException.class, this::refuse);
  }

  private void refuse(Exception failure, Context request) {
    ApiError error = ApiError.of(failure);
    switch (error.status()) {
      case 401 -> request.header("WWW-Authenticate", "Bearer");
      case 405 -> request.header("Allow", request.path().matches(".*/refresh/?") ? "POST" : "GET");
      case 429 -> request.header("Retry-After", "1");
      case 500 ->
          LoggerFactory.getLogger(ApiServer.class).warn("A request failed: {}", failure.toString());
      default -> {}
    }
    // A body that was not read ends the connection too.
    if (request.contentLength() > 0 || request.header("Transfer-Encoding") != null) {
      request.header("Connection", "close");
    }
    request
        .status(error.status())
        .contentType("application/json")
        .result(error.toBody(secrets).getBytes(UTF_8));
  }

  /** Answers what Jetty refuses before any route sees it. */
  private boolean refuseMalformed(Request request, Response response, Callback done) {
    HEADERS.forEach(response.getHeaders()::put);
    response.getHeaders().put("Content-Type", "application/json");
    // Jetty drops the connection after this. Unannounced, that fails the client's next request.
    response.getHeaders().put("Connection", "close");
    Content.Sink.write(
        response, true, ApiError.ofStatus(response.getStatus()).toBody(secrets), done);
    return true;
  }

  /** Starts to listen, and returns the port, which the system chooses if {@code port} is 0. */
  public int listen(String host, int port) {
    asking.prepare(monitors.all());
    try {
      return javalin.start(host, port).port();
    } catch (RuntimeException e) {
      Throwable root = e;
      while (root.getCause() != null) {
        root = root.getCause();
      }
      String why = Objects.requireNonNullElse(root.getMessage(), "no such address");
      throw new ToolException("Cannot listen on " + host + ", port " + port + ": " + why, e);
    }
  }

  @Override
  public void close() {
    javalin.stop();
    asking.close();
  }
}
