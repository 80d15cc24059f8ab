package io.schemadrift.monitor.state;

import io.schemadrift.diff.Change;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The stored content of an entry of the feed.
 *
 * @param revision the sequence of the entry of this scan that the asset's tables are attached to
 */
public record RecordedChange(
    long sequence,
    Scan scan,
    Change change,
    @Nullable UUID asset,
    String objectType,
    @Nullable String fingerprintBefore,
    @Nullable String fingerprintAfter,
    long revision,
    Reach reach) {

  /** What the entries of one scan share, with the sequence of the last of them. */
  public record Scan(String id, Instant time, @Nullable String database, long last) {}
}
