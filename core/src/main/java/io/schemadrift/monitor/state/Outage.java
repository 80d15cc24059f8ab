package io.schemadrift.monitor.state;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A run of failed scans. */
public record Outage(
    String id, Instant since, long failures, String message, @Nullable Instant lastSuccess) {}
