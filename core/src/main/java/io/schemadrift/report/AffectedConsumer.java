package io.schemadrift.report;

import io.schemadrift.consumers.Affected;
import io.schemadrift.consumers.Effect;
import io.schemadrift.diff.Change;
import io.schemadrift.diff.Impact;
import io.schemadrift.text.Printable;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A consumer that one change reaches, as a report shows it and a monitor's history keeps it. */
public final class AffectedConsumer implements Serializable {
  private static final long serialVersionUID = 1;

  private final String name;
  private final Impact impact;
  private final @Nullable String via;
  private final @Nullable String location;
  private final String reason;

  private AffectedConsumer(
      String name, Impact impact, @Nullable String via, @Nullable String location, String reason) {
    this.name = Objects.requireNonNull(name, "name");
    this.impact = Objects.requireNonNull(impact, "impact");
    this.via = via;
    this.location = location;
    this.reason = Objects.requireNonNull(reason, "reason");
  }

  /** One with these values, for code that stores them itself. */
  public static AffectedConsumer of(
      String name, Impact impact, @Nullable String via, @Nullable String location, String reason) {
    return new AffectedConsumer(name, impact, via, location, reason);
  }

  /** The consumers that each change reaches, in the given order. Other changes have no key. */
  public static Map<Change, List<AffectedConsumer>> byChange(List<Affected> affected) {
    Map<Change, List<AffectedConsumer>> byChange = new LinkedHashMap<>();
    for (Affected consumer : affected) {
      for (Effect effect : consumer.effects()) {
        List<String> way = effect.via();
        byChange
            .computeIfAbsent(effect.change(), change -> new ArrayList<>())
            .add(
                of(
                    consumer.name(),
                    effect.impact(),
                    way.isEmpty() ? null : way.get(way.size() - 1),
                    effect.location().orElse(null),
                    effect.reason()));
      }
    }
    return byChange;
  }

  /** The consumer's name. */
  public String name() {
    return name;
  }

  /** Breaking or risky. */
  public Impact impact() {
    return impact;
  }

  /**
   * The view or model through which the change reaches it: the last of {@link Effect#via}. The
   * change affects that one too. Empty if it uses what changed.
   */
  public Optional<String> via() {
    return Optional.ofNullable(via);
  }

  /** Where the change meets it, such as {@code models/orders.sql:4}. */
  public Optional<String> location() {
    return Optional.ofNullable(location);
  }

  /** Why, in a phrase. Names in it are not escaped. */
  public String reason() {
    return reason;
  }

  private List<Object> state() {
    return List.of(name, impact, via(), location(), reason);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof AffectedConsumer that && state().equals(that.state());
  }

  @Override
  public int hashCode() {
    return Objects.hash(name, reason);
  }

  /** Such as {@code breaks revenue, via orders_view}, on one line that is safe to print. */
  @Override
  public String toString() {
    return Printable.line(
        (impact == Impact.BREAKING ? "breaks " : "may break ")
            + name
            + (location == null ? "" : " (" + location + ")")
            + (via == null ? "" : ", via " + via));
  }
}
