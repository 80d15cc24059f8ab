package io.schemadrift.monitor;

import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.TableName;
import io.schemadrift.model.names.Names;
import io.schemadrift.monitor.spi.StoredState;
import io.schemadrift.monitor.state.QualifiedNames;
import io.schemadrift.monitor.state.State;
import io.schemadrift.monitor.state.TrackedAsset;
import io.schemadrift.text.Printable;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the assets of one state by id or by name. */
final class AssetLookup {
  private static final Pattern ID =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
  private static final int LONGEST_ECHO = 300;

  private final State state;
  private final QualifiedNames names;

  AssetLookup(String monitor, State state) {
    this.state = state;
    names = new QualifiedNames(monitor, state.frame().database().orElse(null));
  }

  /** A lookup among tables that are not assets yet. */
  static AssetLookup in(String monitor, Snapshot snapshot) {
    Map<UUID, TrackedAsset> assets =
        snapshot.tables().stream()
            .map(TrackedAsset::discovered)
            .collect(Collectors.toMap(TrackedAsset::id, asset -> asset));
    return new AssetLookup(
        monitor, new State(StoredState.NO_VERSION, snapshot, assets, 0, Instant.EPOCH, null));
  }

  List<Asset> watched() {
    return state
        .watched()
        .sorted(Comparator.comparing(TrackedAsset::name))
        .map(this::view)
        .toList();
  }

  Optional<Asset> byId(UUID id) {
    return Optional.ofNullable(state.assets().get(id)).map(this::view);
  }

  Asset get(String text) {
    return find(text).orElseThrow(() -> unknown(text));
  }

  Optional<Asset> find(String text) {
    if (ID.matcher(text).matches() && byId(UUID.fromString(text)).isPresent()) {
      return byId(UUID.fromString(text));
    }
    List<TrackedAsset> found = candidates(text);
    return found.size() == 1 ? Optional.of(view(found.get(0))) : Optional.empty();
  }

  /**
   * The assets that fit best: by exact case first, and within that by the name that they have now.
   */
  private List<TrackedAsset> candidates(String text) {
    for (UnaryOperator<String> form : List.<UnaryOperator<String>>of(s -> s, Names::fold)) {
      Predicate<TableName> fits = fitting(text, form);
      List<TrackedAsset> watched = state.watched().filter(a -> fits.test(a.name())).toList();
      if (!watched.isEmpty()) {
        List<TrackedAsset> spelled = watched.stream().filter(a -> spells(text, a.name())).toList();
        return spelled.size() == 1 ? spelled : watched;
      }
      Optional<TrackedAsset> latest =
          state.assets().values().stream()
              .filter(a -> fits.test(a.name()) || a.formerNames().stream().anyMatch(fits))
              .max(Comparator.comparingLong(TrackedAsset::lastEntry));
      if (latest.isPresent()) {
        return List.of(latest.get());
      }
    }
    return List.of();
  }

  /** Names with dots can read alike when unquoted, but never as {@link TableName} spells them. */
  private boolean spells(String text, TableName name) {
    return text.equals(names.of(name)) || text.equals(name.toString());
  }

  private Predicate<TableName> fitting(String text, UnaryOperator<String> form) {
    String whole = form.apply(text);
    String rest = form.apply(withoutPrefix(text));
    return name -> {
      String quoted = form.apply(name.toString());
      return rest.equals(quoted)
          || whole.equals(quoted)
          || rest.equals(form.apply(name.schema() + "." + name.table()))
          || whole.equals(form.apply(name.table()));
    };
  }

  private String withoutPrefix(String text) {
    return Stream.of(names.prefix(), names.unquotedPrefix())
        .filter(prefix -> text.regionMatches(true, 0, prefix, 0, prefix.length()))
        .map(prefix -> text.substring(prefix.length()))
        .findFirst()
        .orElse(text);
  }

  /** Whether the text is the asset's id, or the name that it has now. */
  boolean isCurrent(Asset asset, String text) {
    return text.equalsIgnoreCase(asset.id().toString())
        || fitting(text, Names::fold).test(asset.name());
  }

  /** A scope that holds the table that the text names, if the source could have one. */
  Optional<Scope> whereToLook(String text) {
    if (ID.matcher(text).matches() || !candidates(text).isEmpty()) {
      return Optional.empty();
    }
    if (!state.hasBaseline()) {
      return Optional.of(Scope.all());
    }
    try {
      return Optional.of(Scope.include(withoutPrefix(text), text));
    } catch (IllegalArgumentException namesNoTable) {
      return Optional.empty();
    }
  }

  UnknownAssetException unknown(String text) {
    List<TrackedAsset> alike = candidates(text);
    List<String> near =
        (alike.isEmpty() ? state.watched() : alike.stream()).map(a -> a.name().toString()).toList();
    String problem = alike.isEmpty() ? " has no asset " : " has several assets named ";
    String echo = text.length() > LONGEST_ECHO ? text.substring(0, LONGEST_ECHO) + "..." : text;
    List<String> nearest =
        ID.matcher(text).matches() ? List.of() : Names.nearest(withoutPrefix(echo), near);
    return new UnknownAssetException(
        Printable.line(
            "The monitor "
                + names.monitor()
                + problem
                + echo
                + (nearest.isEmpty() ? "" : ". Nearest: " + names.prefix())
                + String.join(", " + names.prefix(), nearest)));
  }

  private Asset view(TrackedAsset asset) {
    return new Asset(asset, names.of(asset.name()));
  }
}
