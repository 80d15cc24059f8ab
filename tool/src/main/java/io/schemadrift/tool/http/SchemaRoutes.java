package io.schemadrift.tool.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.monitor.FeedQuery;
import io.schemadrift.monitor.Health;
import io.schemadrift.monitor.Monitor;
import io.schemadrift.monitor.Refresh;
import io.schemadrift.monitor.RefreshJob;
import io.schemadrift.text.Secrets;
import io.schemadrift.tool.feed.FeedJson;
import io.schemadrift.tool.feed.Monitors;
import io.schemadrift.tool.text.Json;
import io.schemadrift.tool.text.Times;
import io.schemadrift.tool.text.Words;
import java.time.Instant;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The routes of the Schema API, and the health route. */
record SchemaRoutes(Monitors monitors, Tokens tokens, Secrets secrets) {
  private static final String BASE = "/api/v1/sdk/schema";
  private static final Pattern BEARER = Pattern.compile("(?i)Bearer +(\\S+) *");

  private interface Route {
    JsonNode answer(Context request) throws InterruptedException;
  }

  void addTo(RoutesConfig routes) {
    routes.before("/api/*", this::access);
    routes.get(BASE + "/summary", plain(request -> FeedJson.summary(monitors.totals())));
    routes.get(BASE + "/changes", json(this::changes));
    routes.get(BASE + "/changes/{id}", plain(this::change));
    routes.get(BASE + "/jobs/{id}", plain(this::job));
    routes.get(BASE + "/monitors", plain(request -> states()));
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

  private JsonNode changes(Context request) {
    RequestParameters given =
        new RequestParameters(
            request, "asset_id", "change_type", "since", "until", "limit", "offset");
    FeedQuery query = FeedQuery.all();
    query = given.get("change_type", ChangeType::parse).map(query::type).orElse(query);
    query = given.get("since", Times::iso).map(query::since).orElse(query);
    query = given.get("until", Times::iso).map(query::until).orElse(query);
    return FeedJson.page(
        monitors.page(
            given.get("asset_id", name -> name).orElse(null),
            query,
            given.get("limit", RequestParameters::count).orElse(FeedQuery.DEFAULT_LIMIT),
            given.get("offset", RequestParameters::count).orElse(0)));
  }

  private JsonNode change(Context request) {
    return monitors
        .find(monitor -> monitor.entry(request.pathParam("id")))
        .map(FeedJson::entryWithTables)
        .orElseThrow(() -> new ApiError(404, "unknown_change", "The feed has no entry of this id"));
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
        .find(monitor -> monitor.job(request.pathParam("id")))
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

  private JsonNode states() {
    ObjectNode answer = Json.object();
    ArrayNode all = answer.putArray("data");
    for (Monitor monitor : monitors.all()) {
      ObjectNode state = all.addObject().put("name", monitor.name());
      state.set("scans", describe(monitor.health()));
      ObjectNode notifications = state.putObject("notifications");
      monitor.listenerHealth().forEach((name, health) -> notifications.set(name, describe(health)));
    }
    return answer;
  }

  private ObjectNode describe(Health health) {
    return Json.object()
        .put("healthy", health.isHealthy())
        .put("last_success", health.lastSuccess().map(Instant::toString).orElse(null))
        .put("last_failure", health.lastFailure().map(Instant::toString).orElse(null))
        .put("last_error", health.lastError().map(secrets::hide).orElse(null))
        .put("consecutive_failures", health.consecutiveFailures());
  }
}
