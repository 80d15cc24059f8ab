package io.schemadrift.monitor.outage;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.schemadrift.json.document.AtomicFile;
import io.schemadrift.monitor.History;
import io.schemadrift.monitor.HistoryException;
import io.schemadrift.monitor.Monitor;
import io.schemadrift.monitor.delivery.Daemons;
import io.schemadrift.monitor.spi.Commit;
import io.schemadrift.monitor.spi.StoredState;
import io.schemadrift.text.Printable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps a monitor's {@link Ledger} in its history, where every process finds it. The history may be
 * the very thing that fails, so meanwhile it is kept in memory, and in a file if there is one.
 */
final class LedgerStore {
  private static final Logger LOG = LoggerFactory.getLogger(Monitor.class);
  private static final String KEY = "outages";
  private static final long PATIENCE_SECONDS = 5;
  private static final int ATTEMPTS = 50;

  private final String monitor;

  /** Not the monitor's own name: its version must not move, and older releases must not see it. */
  private final String shelf;

  private final History history;
  private final @Nullable Path file;
  private volatile Ledger known = Ledger.EMPTY;
  private CompletableFuture<?> lastCall = CompletableFuture.completedFuture(true);
  private boolean unsaved;
  private boolean fileRead;

  LedgerStore(String monitor, History history, @Nullable Path file) {
    this.monitor = monitor;
    this.history = history;
    this.file = file;
    shelf = "outages/" + UUID.nameUUIDFromBytes(monitor.getBytes(UTF_8));
  }

  /** The ledger as of the last update. It never waits. */
  Ledger known() {
    return known;
  }

  /** Applies a change, which may be asked for more than once. It never fails. */
  synchronized void update(UnaryOperator<Ledger> change) {
    readFile();
    Ledger before = known;
    Ledger local = unsaved ? before : Ledger.EMPTY;
    Optional<Ledger> saved = inHistory(stored -> change.apply(stored.merge(local)));
    Ledger after = saved.orElseGet(() -> change.apply(before));
    unsaved = saved.isEmpty() && (unsaved || !after.equals(before));
    keepInFile(after);
    known = after;
  }

  /** On a thread apart, since an alert must not wait for a history that hangs. */
  private Optional<Ledger> inHistory(UnaryOperator<Ledger> change) {
    if (!lastCall.isDone()) {
      return Optional.empty();
    }
    CompletableFuture<Ledger> call =
        CompletableFuture.supplyAsync(
            () -> commit(change),
            task -> Daemons.named(monitor + "-outages").newThread(task).start());
    lastCall = call;
    return call.handle(
            (ledger, failure) -> {
              if (failure != null) {
                LOG.debug("The history of {} did not take its outages", monitor, failure);
              }
              return Optional.ofNullable(ledger);
            })
        .completeOnTimeout(Optional.empty(), PATIENCE_SECONDS, TimeUnit.SECONDS)
        .join();
  }

  private Ledger commit(UnaryOperator<Ledger> change) {
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
      StoredState state = history.state(shelf);
      String document = state.documents().get(KEY);
      Ledger stored = document == null ? Ledger.EMPTY : LedgerDocument.read(document);
      Ledger changed = change.apply(stored);
      long version = ThreadLocalRandom.current().nextLong(1, Long.MAX_VALUE);
      if (changed.equals(stored)
          || history.commit(
              shelf,
              Commit.builder(state.version(), version)
                  .put(KEY, LedgerDocument.write(changed))
                  .build())) {
        return changed;
      }
    }
    throw new HistoryException("other processes wrote first, " + ATTEMPTS + " times in a row");
  }

  private void readFile() {
    if (file != null && !fileRead && Files.exists(file)) {
      unsaved = true;
      try {
        known = LedgerDocument.read(Files.readString(file));
      } catch (IOException | HistoryException e) {
        warn("read", e);
      }
    }
    fileRead = true;
  }

  private void keepInFile(Ledger ledger) {
    try {
      if (file != null && unsaved) {
        Files.createDirectories(file.toAbsolutePath().resolveSibling(""));
        AtomicFile.write(file, out -> out.write(LedgerDocument.write(ledger).getBytes(UTF_8)));
      } else if (file != null && Files.exists(file)) {
        Files.deleteIfExists(file);
      }
    } catch (IOException | RuntimeException e) {
      warn("write", e);
    }
  }

  private void warn(String verb, Exception cause) {
    LOG.warn(
        "{}",
        Printable.line(
            "Could not %s %s, which counts the failed scans of %s: %s"
                .formatted(verb, file, monitor, cause)));
  }
}
