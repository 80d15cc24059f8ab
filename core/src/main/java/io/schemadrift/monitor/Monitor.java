package io.schemadrift.monitor;

import io.schemadrift.consumers.Consumers;
import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Differ;
import io.schemadrift.diff.Impact;
import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Warning;
import io.schemadrift.monitor.delivery.Listeners;
import io.schemadrift.monitor.delivery.Retries;
import io.schemadrift.monitor.outage.Pulse;
import io.schemadrift.monitor.outage.ScanAlerts;
import io.schemadrift.monitor.scan.ConsumerJudge;
import io.schemadrift.monitor.scan.PinnedDrift;
import io.schemadrift.monitor.scan.ScanSettings;
import io.schemadrift.monitor.scan.Scanner;
import io.schemadrift.monitor.store.EntryStore;
import io.schemadrift.monitor.store.Pruning;
import io.schemadrift.monitor.store.StateStore;
import io.schemadrift.source.SnapshotSource;
import io.schemadrift.text.Printable;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Watches one source. The first scan records a baseline, and each later one appends what changed to
 * a feed and tells the listeners.
 *
 * <pre>{@code
 * Monitor monitor = Monitor.builder("shop", source).history(history).listener("log", log).build();
 * monitor.start(Duration.ofMinutes(5));
 * }</pre>
 *
 * <p>A monitor can be shared between threads. Monitors of one name that share a history act as one,
 * even in different processes: each change is recorded once. A method that reads the history throws
 * {@link HistoryException} if it cannot; one that scans throws {@link ScanException} instead.
 */
public final class Monitor implements AutoCloseable {
  private static final Duration CLOSING_TIME = Duration.ofSeconds(2);

  private final String name;
  private final StateStore states;
  private final Feed feed;
  private final Listeners listeners;
  private final ScanAlerts alerts;
  private final Pulse pulse;
  private final Scans scans;
  private final Refreshes refreshes;
  private final Background background;
  private final Pruning pruning;

  private Monitor(Builder builder) {
    name = builder.name;
    History history = Objects.requireNonNullElseGet(builder.history, History::inMemory);
    ScanSettings settings =
        new ScanSettings(
            name,
            builder.scope(),
            builder.differ,
            builder.pinned,
            builder.clock,
            builder.fullReadEvery,
            new ConsumerJudge(builder.consumers, new LinkedHashMap<>(builder.awaited)));
    states = new StateStore(name, history);
    feed = new Feed(name, new EntryStore(name, history));
    Map<String, Listeners.Recipient> recipients = new LinkedHashMap<>();
    builder.listeners.forEach(
        (id, to) -> recipients.put(id, part -> to.onChanges(feed.batchOf(part))));
    listeners =
        new Listeners(
            recipients, new Listeners.Context(name, history, builder.clock, builder.retries));
    alerts = builder.alerts(history);
    pulse = new Pulse(name, builder.clock, builder.overdueAfter, alerts);
    scans = new Scans(settings, builder.source, states, listeners, pulse);
    refreshes = new Refreshes(settings, scans, states, feed, new PinnedDrift(settings));
    background = new Background(name, builder.executor, builder.maxQueuedRefreshes);
    pruning = new Pruning(name, history, states);
  }

  /**
   * Starts a monitor.
   *
   * @param name what its history is kept under: 1 to 100 characters, none a control character
   */
  public static Builder builder(String name, SnapshotSource source) {
    return new Builder(name, source);
  }

  /** The name. */
  public String name() {
    return name;
  }

  /**
   * Scans now, in the background, and again this long after each scan has ended. A scan that fails
   * is logged and shown in {@link #health}, and the schedule goes on.
   *
   * @return this monitor
   * @throws IllegalStateException if it has been started or closed
   */
  public Monitor start(Duration interval) {
    background.schedule(positive(interval, "interval"), () -> scans.scan(Scanner.Order.FULL));
    pulse.expectEvery(interval);
    return this;
  }

  /** Scans every asset on this thread. */
  public RefreshResult refresh() {
    return refresh(Refresh.all());
  }

  /**
   * Scans on this thread, after any scan that is under way.
   *
   * @throws UnknownAssetException if neither the history nor the source has the asset
   */
  public RefreshResult refresh(Refresh refresh) {
    return refreshes.run(refreshes.prepare(refresh));
  }

  /**
   * Queues a refresh. An asset that the history does not know is first looked up in the source, on
   * this thread.
   *
   * @throws UnknownAssetException if neither the history nor the source has the asset
   * @throws TooManyRefreshesException if the queue is full
   */
  public RefreshJob submit(Refresh refresh) {
    Refreshes.Prepared prepared = refreshes.prepare(refresh);
    return background.submit(prepared.assetName(), () -> refreshes.run(prepared));
  }

  /** A job of this monitor object that has not ended, or is among the last 1,000 that did. */
  public Optional<RefreshJob> job(String id) {
    return background.job(id);
  }

  /**
   * What {@link #refresh()} would record now. Nothing is stored, and the ids in it are not kept.
   */
  public RefreshResult dryRun() {
    return refreshes.resultOf(scans.dryRun());
  }

  /**
   * Scans every asset and takes the schema as right as it is: the loss of every table is recorded
   * like any other change, and a pinned baseline moves here, so that nothing is outstanding.
   */
  public RefreshResult accept() {
    return refreshes.resultOf(scans.scan(Scanner.Order.ACCEPT));
  }

  /** How the schema differed from the pinned baseline at the last scan. Empty if none is pinned. */
  public Diff outstanding() {
    return Diff.of(refreshes.outstanding(states.load()), List.of());
  }

  /** The newest 50 entries. */
  public FeedPage feed() {
    return feed(FeedQuery.all());
  }

  /**
   * A page of the feed.
   *
   * @throws UnknownAssetException if the query names an asset that the history does not have
   */
  public FeedPage feed(FeedQuery query) {
    return feed.page(query, states.load());
  }

  /** The entry of this {@link FeedEntry#id}, unless it has been pruned. */
  public Optional<FeedEntry> entry(String id) {
    return feed.entry(id);
  }

  /**
   * The {@link FeedEntry#sequence} of the last entry ever recorded, or 0. See {@link
   * Refresh#after}.
   */
  public long lastSequence() {
    return states.load().lastSequence();
  }

  /** The figures of the assets and the feed. */
  public Summary summary() {
    return feed.summary(states.load(), scans.now());
  }

  /**
   * The figures of the entries that a query selects, whatever its limit and offset.
   *
   * <p>A history knows neither impacts nor names. So the first count, search or query by impact of
   * this monitor object reads the whole feed, and later ones read only what is new.
   *
   * @throws UnknownAssetException if the query names an asset that the history does not have
   */
  public Summary.Counts count(FeedQuery query) {
    return feed.count(query, states.load(), scans.now());
  }

  /** The assets that are watched now, sorted by name. */
  public List<Asset> assets() {
    return new AssetLookup(name, states.load()).watched();
  }

  /** The asset that {@link #asset} finds, if there is one. */
  public Optional<Asset> findAsset(String nameOrId) {
    return new AssetLookup(name, states.load()).find(nameOrId);
  }

  /**
   * The asset of this UUID or qualified name. {@code schema.table} and the table's name alone do
   * too, as does another letter case, where only one asset fits. A dropped asset is found by its
   * last name and a renamed one by a former name, until another takes that name.
   *
   * @throws UnknownAssetException with the nearest names, if there is none
   */
  public Asset asset(String nameOrId) {
    return new AssetLookup(name, states.load()).get(nameOrId);
  }

  /** How this monitor object's scans have gone. */
  public Health health() {
    return scans.health();
  }

  /** How many changes of this impact this monitor object's scans have recorded. */
  public long changesRecorded(Impact impact) {
    return scans.recorded(impact);
  }

  /**
   * The warnings of this monitor object's last good scan of every asset, such as that of a scope
   * which matches no table.
   */
  public List<Warning> warnings() {
    return scans.warnings();
  }

  /** How the deliveries to each listener have gone, by its name. */
  public Map<String, Health> listenerHealth() {
    Map<String, Health> health = new LinkedHashMap<>();
    listeners.reportTries(
        (listener, tries) -> health.put(listener, new Health(tries.with(alerts.tries(listener)))));
    return Collections.unmodifiableMap(health);
  }

  /** How many entries each listener has yet to be given, by its name. It reads the history. */
  public Map<String, Long> backlog() {
    return listeners.backlog(lastSequence());
  }

  /**
   * Waits until every listener has been given all that is recorded so far. Call it before {@link
   * #close} in a program that scans once and ends.
   *
   * @return whether that happened in time. If not, the rest stays in the history for the next run.
   *     A batch that is {@linkplain #setAside set aside} is not waited for.
   */
  public boolean awaitDelivery(Duration timeout) throws InterruptedException {
    long began = System.nanoTime();
    boolean delivered = listeners.await(lastSequence(), timeout);
    return awaitScanAlerts(timeout.minusNanos(System.nanoTime() - began)) && delivered;
  }

  /**
   * Like {@link #awaitDelivery}, but waits only for the news of failed and recovered scans. It
   * needs no history, so call it after a scan that failed.
   */
  public boolean awaitScanAlerts(Duration timeout) throws InterruptedException {
    return alerts.await(timeout.isNegative() ? Duration.ZERO : timeout);
  }

  /** The batches that listeners refused, oldest first, even those of one that is not running. */
  public List<ChangeBatch.Refusal> setAside() {
    return listeners.refused().stream().map(range -> new ChangeBatch.Refusal(range, feed)).toList();
  }

  /**
   * Has a batch that was set aside offered to its listener again, by this process or the next that
   * runs the listener. It stays set aside until it is taken. {@link #awaitDelivery} waits for it.
   */
  public void resend(ChangeBatch.Refusal batch) {
    listeners.resend(batch.range);
  }

  /** Gives up a batch that was set aside. Its entries stay in the feed until they are pruned. */
  public void discard(ChangeBatch.Refusal batch) {
    listeners.discard(batch.range);
  }

  /**
   * Removes the entries detected before this time, and forgets dropped assets that have no entry
   * left. What any listener has yet to be given or has set aside stays, even if that listener is
   * not running.
   *
   * @return how many entries were removed
   */
  public long prune(Instant before) {
    return pruning.prune(before);
  }

  /**
   * Forgets the place and the refused batches of a listener that is no longer used, so that it
   * stops holding back {@link #prune}.
   *
   * @throws IllegalArgumentException if this monitor has a listener of that name
   */
  public void forgetListener(String listener) {
    listeners.forget(listener);
  }

  /**
   * Stops the schedule and the listeners, and fails the queued jobs. A scan that is still reading
   * is interrupted and records nothing. It waits two seconds at most. The history and the caller's
   * executor stay open, and the feed can still be read.
   */
  @Override
  public void close() {
    scans.close();
    background.close();
    listeners.close();
    alerts.close();
    long deadline = System.nanoTime() + CLOSING_TIME.toNanos();
    try {
      scans.awaitIdle(deadline);
      listeners.awaitStopped(deadline);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public String toString() {
    return "Monitor " + name;
  }

  private static Duration positive(Duration duration, String what) {
    if (duration.isNegative() || duration.isZero()) {
      throw new IllegalArgumentException("The " + what + " must be positive, not " + duration);
    }
    return duration;
  }

  /** Builds a {@link Monitor}. */
  public static final class Builder {
    private static final int LONGEST_NAME = 100;
    private static final String DEFAULT_EXCLUDE = "*.*_tmp";

    private final String name;
    private final SnapshotSource source;
    private final Map<String, ChangeListener> listeners = new LinkedHashMap<>();
    private final Map<String, List<String>> awaited = new LinkedHashMap<>();
    private @Nullable Function<Snapshot, Consumers> consumers;
    private Scope scope = Scope.all();
    private @Nullable Scope excludes;
    private Differ differ = Differ.standard();
    private @Nullable History history;
    private boolean pinned;
    private Clock clock = Clock.systemUTC();
    private @Nullable ScheduledExecutorService executor;
    private int maxQueuedRefreshes = 100;
    private Duration fullReadEvery = Duration.ofMinutes(15);
    private Duration overdueAfter = Duration.ofMinutes(5);
    private int failuresBeforeAlert = 3;
    private @Nullable Path outageFile;
    private Retries retries =
        new Retries(Duration.ofMinutes(1), Duration.ofSeconds(1), Duration.ofMinutes(5));

    private Builder(String name, SnapshotSource source) {
      this.name = storable(name, "monitor");
      this.source = Objects.requireNonNull(source, "source");
    }

    private static String storable(String name, String what) {
      if (name.isBlank() || name.length() > LONGEST_NAME || !Printable.line(name).equals(name)) {
        String shown = Printable.line(name.substring(0, Math.min(name.length(), LONGEST_NAME + 1)));
        throw new IllegalArgumentException(
            "The name of a %s must have 1 to %s printable characters, but is '%s'"
                .formatted(what, LONGEST_NAME, shown));
      }
      return name;
    }

    /**
     * Sets what to watch, which is everything by default. Its excludes, if it has others than those
     * of {@link Scope#excludeShadowTables}, replace the default one.
     */
    public Builder scope(Scope scope) {
      this.scope = Objects.requireNonNull(scope, "scope");
      return this;
    }

    /** Replaces the default exclude, {@code *.*_tmp}. An empty list turns it off. */
    public Builder excludes(List<String> patterns) {
      excludes = Scope.all().exclude(patterns.toArray(String[]::new));
      return this;
    }

    private Scope scope() {
      if (excludes != null) {
        return scope.intersect(excludes);
      }
      boolean hasNone =
          scope.excludes().isEmpty()
              || scope.excludes().equals(Scope.all().excludeShadowTables().excludes());
      return hasNone ? scope.exclude(DEFAULT_EXCLUDE) : scope;
    }

    /** Sets the differ, which is the standard one by default. */
    public Builder differ(Differ differ) {
      this.differ = Objects.requireNonNull(differ, "differ");
      return this;
    }

    /**
     * Has each entry record the consumers that its change affects. The function is called when a
     * scan finds changes, with the baseline that they start from, so it may read files anew.
     *
     * <p>If it throws, the changes are still recorded and count as affecting every consumer. The
     * scan has a warning, and the message is {@linkplain FeedEntry#consumersError stored}, so it
     * must hold no secret.
     */
    public Builder consumers(Function<Snapshot, Consumers> consumers) {
      this.consumers = Objects.requireNonNull(consumers, "consumers");
      return this;
    }

    /** Sets the history, which stays the caller's. Without one, all is lost when the JVM ends. */
    public Builder history(History history) {
      this.history = Objects.requireNonNull(history, "history");
      return this;
    }

    /**
     * Pins the baseline, or lets it follow each scan as it does by default. The feed is the same
     * either way, but drift from a pinned baseline trips every refresh until it is undone or {@link
     * Monitor#accept accepted}.
     */
    public Builder pinned(boolean pinned) {
      this.pinned = pinned;
      return this;
    }

    /**
     * Adds a listener. Its place in the feed is stored under its name, so keep that the same from
     * run to run. A new name starts at the end of the feed.
     */
    public Builder listener(String name, ChangeListener listener) {
      Objects.requireNonNull(listener, "listener");
      if (listeners.putIfAbsent(storable(name, "listener"), listener) != null) {
        throw new IllegalArgumentException("There is already a listener named " + name);
      }
      return this;
    }

    /**
     * Adds a {@link #listener} that gets only the entries that affect one of the {@link
     * #consumers}, or {@linkplain FeedEntry#consumersKnown may}. It is not called for a scan
     * without any.
     *
     * @param consumers globs over the names of those that count, such as {@code marts.*}. With
     *     none, all do. A scan with changes warns of one that matches no consumer.
     */
    public Builder listenerOnlyAffecting(
        String name, ChangeListener listener, String... consumers) {
      Objects.requireNonNull(listener, "listener");
      listener(name, new ChangeBatch.AffectedOnly(listener, List.of(consumers)));
      awaited.put(name, List.of(consumers));
      return this;
    }

    /** Sets how long a listener may take over one batch. The default is a minute. */
    public Builder listenerTimeout(Duration timeout) {
      retries = new Retries(positive(timeout, "timeout"), retries.first(), retries.longest());
      return this;
    }

    /**
     * Sets the pause after a listener fails, which doubles each time. By default it grows from a
     * second to 5 minutes.
     */
    public Builder listenerBackoff(Duration first, Duration longest) {
      if (longest.compareTo(positive(first, "first pause")) < 0) {
        throw new IllegalArgumentException(
            "The longest pause, " + longest + ", is shorter than the first, " + first);
      }
      retries = new Retries(retries.timeout(), first, longest);
      return this;
    }

    /**
     * Sets how long a scan may run, or a scheduled one be late, before that counts as a failed
     * scan. The default is 5 minutes. It counts again each time that this passes. The scan goes on.
     */
    public Builder overdueAfter(Duration time) {
      overdueAfter = positive(time, "time until a scan is overdue");
      return this;
    }

    /**
     * Sets how many scans must fail in a row for {@link ChangeListener#onScanFailed}. The default
     * is 3.
     */
    public Builder failuresBeforeAlert(int scans) {
      if (scans < 1) {
        throw new IllegalArgumentException("An alert needs at least 1 failed scan, not " + scans);
      }
      failuresBeforeAlert = scans;
      return this;
    }

    /**
     * Names a file in which failed scans are counted while the history cannot be reached. Without
     * one they are counted in memory then, where a program that scans once and ends never gets far.
     * The file is this monitor's alone, and exists only during such an outage.
     */
    public Builder outageFile(Path file) {
      outageFile = Objects.requireNonNull(file, "file");
      return this;
    }

    private ScanAlerts alerts(History history) {
      Map<String, ScanAlerts.Recipient> recipients = new LinkedHashMap<>();
      listeners.forEach((id, listener) -> recipients.put(id, ScanFailure.telling(name, listener)));
      return new ScanAlerts(
          recipients,
          new ScanAlerts.Settings(name, history, clock, retries, failuresBeforeAlert, outageFile));
    }

    /** Sets the clock that dates entries and health, and that the summary counts back from. */
    public Builder clock(Clock clock) {
      this.clock = Objects.requireNonNull(clock, "clock");
      return this;
    }

    /**
     * Runs the schedule and the jobs on this executor, which stays the caller's, rather than on a
     * daemon thread of the monitor's own. Listeners never run on it.
     */
    public Builder executor(ScheduledExecutorService executor) {
      this.executor = Objects.requireNonNull(executor, "executor");
      return this;
    }

    /**
     * Sets how long scans may go by the source's {@linkplain SnapshotSource#changeToken token}
     * before one reads in full regardless. The default is 15 minutes. With zero, every scan does.
     */
    public Builder fullReadEvery(Duration time) {
      if (time.isNegative()) {
        throw new IllegalArgumentException("The time between full reads is negative: " + time);
      }
      fullReadEvery = time;
      return this;
    }

    /** Sets how many jobs may wait for their turn. The default is 100. */
    public Builder maxQueuedRefreshes(int jobs) {
      if (jobs < 1) {
        throw new IllegalArgumentException("The queue must hold at least 1 refresh, not " + jobs);
      }
      maxQueuedRefreshes = jobs;
      return this;
    }

    /**
     * The monitor. It has read nothing and started no thread yet.
     *
     * @throws IllegalStateException if a listener asks for consumers, and the monitor has none
     */
    public Monitor build() {
      if (consumers == null && !awaited.isEmpty()) {
        throw new IllegalStateException(
            "The listener %s asks for changes that affect a consumer, but the monitor has no consumers"
                .formatted(awaited.keySet().iterator().next()));
      }
      return new Monitor(this);
    }
  }
}
