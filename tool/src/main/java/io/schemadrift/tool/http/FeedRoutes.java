package io.schemadrift.tool.http;

import com.fasterxml.jackson.databind.JsonNode;
import io.javalin.http.Context;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.Impact;
import io.schemadrift.monitor.FeedQuery;
import io.schemadrift.tool.feed.Cursor;
import io.schemadrift.tool.feed.FeedJson;
import io.schemadrift.tool.feed.Monitors;
import io.schemadrift.tool.text.Times;
import io.schemadrift.tool.text.Words;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The routes that list, count and open the feed's entries. */
record FeedRoutes(Monitors monitors) {
  private static final List<String> FILTERS =
      List.of("asset_id", "search", "monitor", "impact", "change_type", "since", "until");

  /** The part of the feed that a request's filters select. */
  private record Selection(Monitors monitors, @Nullable String asset, FeedQuery query) {}

  JsonNode changes(Context request) {
    RequestParameters given = filtersAnd(request, "limit", "offset", "cursor");
    Selection part = select(given);
    int limit = given.get("limit", RequestParameters::count).orElse(FeedQuery.DEFAULT_LIMIT);
    Optional<Integer> offset = given.get("offset", RequestParameters::count);
    Optional<Cursor> cursor = given.get("cursor", Cursor::parse);
    if (offset.isPresent() && cursor.isPresent()) {
      throw new IllegalArgumentException("Give either offset or cursor");
    }
    return FeedJson.page(
        cursor.isPresent()
            ? part.monitors().page(part.asset(), part.query(), limit, cursor.get())
            : part.monitors().page(part.asset(), part.query(), limit, offset.orElse(0)));
  }

  JsonNode counts(Context request) {
    RequestParameters given = filtersAnd(request, "time_zone");
    Selection part = select(given);
    ZoneId zone = given.get("time_zone", FeedRoutes::zone).orElse(ZoneOffset.UTC);
    return FeedJson.counts(part.monitors().count(part.asset(), part.query()), zone);
  }

  JsonNode change(Context request) {
    return monitors
        .entry(request.pathParam("id"))
        .map(FeedJson::entryWithTables)
        .orElseThrow(() -> new ApiError(404, "unknown_change", "The feed has no entry of this id"));
  }

  private static RequestParameters filtersAnd(Context request, String... others) {
    return new RequestParameters(
        request, Stream.concat(FILTERS.stream(), Stream.of(others)).toArray(String[]::new));
  }

  private Selection select(RequestParameters given) {
    FeedQuery query = FeedQuery.all();
    query = given.get("search", query::search).orElse(query);
    query = given.get("change_type", ChangeType::parse).map(query::type).orElse(query);
    query = given.get("since", Times::iso).map(query::since).orElse(query);
    query = given.get("until", Times::iso).map(query::until).orElse(query);
    Impact[] impacts = given.get("impact", FeedRoutes::impacts).orElse(Impact.values());
    return new Selection(
        given.get("monitor", monitors::named).orElse(monitors),
        given.get("asset_id", name -> name).orElse(null),
        query.impact(impacts[0], impacts));
  }

  private static Impact[] impacts(String words) {
    return Arrays.stream(words.split(",", -1))
        .map(word -> Words.parse(Impact.class, word))
        .toArray(Impact[]::new);
  }

  private static ZoneId zone(String text) {
    try {
      // A query string turns the plus of an offset into a space.
      return ZoneId.of(text.replace(' ', '+'));
    } catch (DateTimeException e) {
      throw new IllegalArgumentException(
          "'" + text + "' is no time zone, such as Europe/Paris or +01:00", e);
    }
  }
}
