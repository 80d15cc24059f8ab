package io.schemadrift.monitor.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.schemadrift.json.tree.Node;
import io.schemadrift.monitor.History;
import io.schemadrift.monitor.spi.Commit;
import io.schemadrift.monitor.spi.StoredState;
import io.schemadrift.monitor.state.RefusedRange;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Keeps the batches that a monitor's listeners refused. They are the state of a name of their own
 * in the history, so any history holds them, and writing one never makes a scan start over.
 */
public final class RefusalStore {
  private final String shelf;
  private final History history;

  public RefusalStore(String monitor, History history) {
    shelf = "set-aside/" + digest(monitor);
    this.history = history;
  }

  /** A name may take up all of a key's length, and need not be ASCII. */
  private static UUID digest(String name) {
    return UUID.nameUUIDFromBytes(name.getBytes(UTF_8));
  }

  /** Those of every listener, in the order of the feed. */
  public List<RefusedRange> all() {
    if (history.version(shelf) == StoredState.NO_VERSION) {
      return List.of();
    }
    return history.state(shelf).documents().values().stream()
        .map(text -> Documents.read("a refused batch", text, RefusalStore::read))
        .sorted(Comparator.comparing(RefusedRange::through).thenComparing(RefusedRange::listener))
        .toList();
  }

  public List<RefusedRange> of(String listener) {
    return all().stream().filter(range -> range.listener().equals(listener)).toList();
  }

  /** Removes some and stores others, in one step. */
  public void replace(List<RefusedRange> removed, List<RefusedRange> added) {
    boolean committed = removed.isEmpty() && added.isEmpty();
    while (!committed) {
      long version = ThreadLocalRandom.current().nextLong(1, Long.MAX_VALUE);
      Commit.Builder commit = Commit.builder(history.version(shelf), version);
      removed.forEach(range -> commit.remove(key(range)));
      added.forEach(range -> commit.put(key(range), write(range)));
      committed = history.commit(shelf, commit.build());
    }
  }

  private static String key(RefusedRange range) {
    return digest(range.listener()) + "/" + range.through();
  }

  private static String write(RefusedRange range) {
    return Documents.write(
        Documents.create()
            .put("listener", range.listener())
            .put("id", range.id())
            .put("after", range.after())
            .put("through", range.through())
            .put("refused_at", range.time().toString())
            .put("reason", range.reason())
            .put("resend", range.due()));
  }

  private static RefusedRange read(Node document) {
    return new RefusedRange(
        document.get("listener").string(),
        document.get("id").string(),
        Documents.sequence(document, "after"),
        Documents.sequence(document, "through"),
        Instant.parse(document.get("refused_at").string()),
        document.get("reason").string(),
        document.get("resend").flag());
  }
}
