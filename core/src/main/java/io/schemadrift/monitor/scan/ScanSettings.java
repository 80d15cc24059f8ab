package io.schemadrift.monitor.scan;

import io.schemadrift.diff.Differ;
import io.schemadrift.model.Scope;
import java.time.Clock;
import java.time.Duration;

/** What a monitor's builder says about its scans. */
public record ScanSettings(
    String monitor,
    Scope scope,
    Differ differ,
    boolean pinned,
    Clock clock,
    Duration fullReadEvery,
    ConsumerJudge consumers) {}
