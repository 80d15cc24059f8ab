package io.schemadrift.monitor;

import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.Impact;
import io.schemadrift.monitor.spi.EntryFilter;
import java.time.Instant;
import java.util.EnumSet;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A page of the feed to ask for. It is immutable, and each method gives a changed copy.
 *
 * <pre>{@code
 * monitor.feed(FeedQuery.all().asset("public.orders").type(ChangeType.COLUMN_REMOVED).limit(10));
 * }</pre>
 */
public final class FeedQuery {
  /** The size of a page unless {@link #limit} sets another. */
  public static final int DEFAULT_LIMIT = 50;

  private static final FeedQuery ALL =
      new FeedQuery(null, null, Set.of(Impact.values()), EntryFilter.all(), DEFAULT_LIMIT, 0);

  final @Nullable String asset;
  final @Nullable String search;
  final Set<Impact> impacts;
  final EntryFilter filter;
  final int limit;
  final long offset;

  private FeedQuery(
      @Nullable String asset,
      @Nullable String search,
      Set<Impact> impacts,
      EntryFilter filter,
      int limit,
      long offset) {
    this.asset = asset;
    this.search = search;
    this.impacts = impacts;
    this.filter = filter;
    this.limit = limit;
    this.offset = offset;
  }

  /** The newest entries of any kind. */
  public static FeedQuery all() {
    return ALL;
  }

  /** Only those of one asset, under all the names that it has had. See {@link Monitor#asset}. */
  public FeedQuery asset(String nameOrId) {
    return new FeedQuery(
        Objects.requireNonNull(nameOrId, "nameOrId"), search, impacts, filter, limit, offset);
  }

  /**
   * Only those whose table, object or schema has this text in its name, or fits it as a glob, in
   * any letter case: {@code cust}, or {@code public.*}. A renamed table is found by the name that
   * it has now, and by the one in the entry. The first search of a monitor {@linkplain
   * Monitor#count reads its whole feed}.
   */
  public FeedQuery search(String text) {
    return new FeedQuery(
        asset, Objects.requireNonNull(text, "text"), impacts, filter, limit, offset);
  }

  /**
   * Only those whose {@linkplain FeedEntry#impact impact} is one of these. The first such query of
   * a monitor {@linkplain Monitor#count reads its whole feed}.
   */
  public FeedQuery impact(Impact one, Impact... others) {
    return new FeedQuery(asset, search, EnumSet.of(one, others), filter, limit, offset);
  }

  /**
   * Only those below this {@link FeedEntry#sequence}. Given that of a page's last entry, it asks
   * for the next page, which new entries cannot shift as they do an {@link #offset}.
   */
  public FeedQuery before(long sequence) {
    return with(filter.withSequences(0, Math.max(sequence, 1) - 1));
  }

  /** Only those of one kind. */
  public FeedQuery type(ChangeType type) {
    return with(filter.withType(Objects.requireNonNull(type, "type")));
  }

  /** Only those detected at this time or later. */
  public FeedQuery since(Instant time) {
    return with(filter.withSince(time));
  }

  /** Only those detected before this time. */
  public FeedQuery until(Instant time) {
    return with(filter.withUntil(time));
  }

  private FeedQuery with(EntryFilter narrower) {
    return new FeedQuery(asset, search, impacts, narrower, limit, offset);
  }

  /**
   * At most this many.
   *
   * @throws IllegalArgumentException if it is less than 1
   */
  public FeedQuery limit(int limit) {
    if (limit < 1) {
      throw new IllegalArgumentException("The limit must be at least 1, not " + limit);
    }
    return new FeedQuery(asset, search, impacts, filter, limit, offset);
  }

  /**
   * Without this many of the newest.
   *
   * @throws IllegalArgumentException if it is negative
   */
  public FeedQuery offset(long offset) {
    if (offset < 0) {
      throw new IllegalArgumentException("The offset must be 0 or more, not " + offset);
    }
    return new FeedQuery(asset, search, impacts, filter, limit, offset);
  }
}
