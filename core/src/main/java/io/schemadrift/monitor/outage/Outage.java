package io.schemadrift.monitor.outage;

import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A run of failed scans.
 *
 * @param partial whether no scan of every asset is among them
 * @param told how far each listener has got. It is empty until the run is long enough to tell of.
 */
public record Outage(
    String id,
    Instant since,
    long failures,
    String message,
    @Nullable Instant lastSuccess,
    boolean ended,
    boolean partial,
    Map<String, Told> told) {

  /** What a listener has been told. It only ever moves on. */
  public enum Told {
    NOTHING,
    FAILURE,
    RECOVERY
  }

  public Outage {
    told = Map.copyOf(told);
  }

  boolean isAnnounced() {
    return !told.isEmpty();
  }

  /** What the listener is to be told next. */
  Optional<Told> owedTo(String listener) {
    Told last = told.get(listener);
    if (last == Told.NOTHING) {
      return Optional.of(Told.FAILURE);
    }
    return last == Told.FAILURE && ended ? Optional.of(Told.RECOVERY) : Optional.empty();
  }

  Outage followedBy(Outage next) {
    return new Outage(
        id,
        since,
        failures + next.failures,
        next.message,
        lastSuccess,
        ended,
        partial && next.partial,
        told);
  }

  Outage end() {
    return new Outage(id, since, failures, message, lastSuccess, true, partial, told);
  }

  Outage atLeast(Told step, Collection<String> listeners) {
    Map<String, Told> further = new HashMap<>(told);
    listeners.forEach(name -> further.merge(name, step, Outage::later));
    return new Outage(id, since, failures, message, lastSuccess, ended, partial, further);
  }

  /** All that this and another copy of it know. */
  Outage merge(Outage copy) {
    Outage longer = copy.failures > failures ? copy : this;
    Map<String, Told> further = new HashMap<>(told);
    copy.told.forEach((name, step) -> further.merge(name, step, Outage::later));
    return new Outage(
        id,
        since,
        longer.failures,
        longer.message,
        lastSuccess,
        ended || copy.ended,
        partial && copy.partial,
        further);
  }

  private static Told later(Told one, Told other) {
    return one.compareTo(other) < 0 ? other : one;
  }
}
