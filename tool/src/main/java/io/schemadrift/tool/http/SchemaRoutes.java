package io.schemadrift.tool.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import io.schemadrift.monitor.Health;
import io.schemadrift.monitor.Refresh;
import io.schemadrift.monitor.RefreshJob;
import io.schemadrift.text.Secrets;
import io.schemadrift.tool.feed.FeedJson;
import io.schemadrift.tool.feed.Monitors;
import io.schemadrift.tool.metrics.Metrics;
import io.schemadrift.tool.text.Json;
import io.schemadrift.tool.text.Times;
import io.schemadrift.tool.text.Words;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The routes of the Schema API, and the health route. */
record SchemaRoutes(Monitors monitors, MonitorStates states, Tokens tokens, Secrets secrets) {
  private static final String BASE = "/api/v1/sdk/schema";
  private static final Pattern BEARER = Pattern.compile("(?i)Bearer +(\\S+) *");

  private interface Route {
    JsonNode answer(Context request) throws InterruptedException;
  }

  void addTo(RoutesConfig routes) {
    routes.before("/api/*", this::access);
    Metrics metrics = new Metrics(monitors.all());
    routes.get(
        "/metrics",
        request -> {
          access(request);
          request.contentType(Metrics.CONTENT_TYPE).result(metrics.scrape());
        });
    routes.get(BASE + "/summary", plain(request -> FeedJson.summary(monitors.totals())));
    FeedRoutes feed = new FeedRoutes(monitors);
    routes.get(BASE + "/counts", json(feed::counts));
    routes.get(BASE + "/changes", json(feed::changes));
    routes.get(BASE + "/changes/{id}", plain(feed::change));
    routes.get(BASE + "/jobs/{id}", plain(this::job));
    routes.get(BASE + "/monitors", plain(request -> states.toJson()));
    routes.post(BASE + "/<id>/refresh", json(this::refresh));
    routes.get("/health", json(this::health));
    routes.head("/health", json(this::health));
  }

  private static Handler json(Route route) {
    return request ->
        request
            .contentType("application/json")
            .result(Json.compact(route.answer(request)).getBytes(UTF_8));
  }

  /** A route with no parameters. */
  private static Handler plain(Route route) {
    return json(
        request -> {
          new RequestParameters(request);
          return route.answer(request);
        });
  }

  private Tokens.Access access(Context request) {
    Matcher header =
        BEARER.matcher(Objects.requireNonNullElse(request.header("Authorization"), ""));
    if (!header.matches()) {
      throw new ApiError(401, "unauthorized", "Send the header Authorization: Bearer <token>");
    }
    return tokens
        .accessOf(header.group(1))
        .orElseThrow(() -> new ApiError(401, "unauthorized", "The token is not valid"));
  }

  private JsonNode refresh(Context request) throws InterruptedException {
    if (access(request) == Tokens.Access.READ_ONLY) {
      throw new ApiError(403, "forbidden", "A refresh needs the scope read-write or admin");
    }
    RequestParameters given = new RequestParameters(request, "wait", "since");
    boolean wait = given.get("wait", RequestParameters::flag).orElse(false);
    String asset = request.pathParam("id");
    Refresh refresh =
        given.get("since", Times::iso).map(Refresh.of(asset)::since).orElse(Refresh.of(asset));
    RefreshJob job = monitors.owner(asset).submit(refresh);
    if (wait) {
      job.await();
    }
    request.header("Location", BASE + "/jobs/" + job.id());
    return describe(job);
  }

  private JsonNode job(Context request) {
    String missing = "There is no such job. Old jobs are forgotten, and all are at a restart";
    return monitors
        .job(request.pathParam("id"))
        .map(this::describe)
        .orElseThrow(() -> new ApiError(404, "unknown_job", missing));
  }

  private JsonNode describe(RefreshJob job) {
    RefreshJob.Status status = job.status();
    ObjectNode json =
        Json.object()
            .put("job_id", job.id())
            .put("status", Words.of(status))
            .put("asset_id", job.assetName().orElse(null));
    if (status == RefreshJob.Status.COMPLETED) {
      json.set("result", FeedJson.result(job.result().stream().toList()));
    } else if (status == RefreshJob.Status.FAILED) {
      json.set("error", ApiError.of(job.failure().orElseThrow()).toJson(secrets));
    }
    return FeedJson.data(json);
  }

  /** It needs no token, so it tells no names and no causes. */
  private JsonNode health(Context request) {
    if (!monitors.all().stream().allMatch(monitor -> monitor.health().isHealthy())) {
      request.status(503);
      return Json.object().put("status", "failing");
    }
    boolean delivering =
        monitors.all().stream()
            .flatMap(monitor -> monitor.listenerHealth().values().stream())
            .allMatch(Health::isHealthy);
    return Json.object().put("status", delivering ? "ok" : "degraded");
  }
}
