package io.schemadrift.monitor;

import io.schemadrift.diff.Change;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.Impact;
import io.schemadrift.diff.wording.Guesses;
import io.schemadrift.model.SchemaObject;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import io.schemadrift.model.names.Glob;
import io.schemadrift.monitor.state.QualifiedNames;
import io.schemadrift.monitor.state.RecordedChange;
import io.schemadrift.monitor.state.Revision;
import io.schemadrift.monitor.store.EntryDocuments;
import io.schemadrift.report.AffectedConsumer;
import io.schemadrift.text.Printable;
import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One recorded change. Its names are those of the time when it was detected. */
public final class FeedEntry {
  private final RecordedChange recorded;
  private final String monitor;
  private final Supplier<Revision> revision;

  FeedEntry(RecordedChange recorded, String monitor, Supplier<Revision> revision) {
    this.recorded = recorded;
    this.monitor = monitor;
    this.revision = revision;
  }

  /** An id that no other entry of any monitor has. A listener can drop repeats by it. */
  public String id() {
    return scanId() + "-" + sequence();
  }

  /** Its place in its monitor's feed, counting from 1 without gaps. */
  public long sequence() {
    return recorded.sequence();
  }

  /** An id that it shares with the other entries of its scan. */
  public String scanId() {
    return recorded.scan().id();
  }

  /** The name of the monitor that recorded it. */
  public String monitor() {
    return monitor;
  }

  /** The id of the asset that changed. Empty for a schema, and for an object that no table owns. */
  public Optional<UUID> assetId() {
    return Optional.ofNullable(recorded.asset());
  }

  /** The asset's {@link Asset#qualifiedName}, or for a schema the same without a table. */
  public String qualifiedName() {
    QualifiedNames names = new QualifiedNames(monitor, recorded.scan().database());
    return change().table().map(names::of).orElseGet(() -> names.ofSchema(schema()));
  }

  /** The database's name, if the source gives one. */
  public Optional<String> database() {
    return Optional.ofNullable(recorded.scan().database());
  }

  /** The schema's name. */
  public String schema() {
    return change().schema();
  }

  /** The name of the table, view, object or schema that changed. */
  public String objectName() {
    return change()
        .object()
        .map(SchemaObject::name)
        .or(() -> change().table().map(TableName::table))
        .orElse(schema());
  }

  /**
   * {@code schema}, an object's kind, or a {@link Table.Kind} in lower case, such as {@code
   * materialized_view}.
   */
  public String objectType() {
    return recorded.objectType();
  }

  /** The kind of change. */
  public ChangeType changeType() {
    return change().type();
  }

  /** The column that changed, with the path to a nested field joined by dots. */
  public Optional<String> columnName() {
    return change().columnName();
  }

  /**
   * The {@code details} of the change's JSON form, as strings, numbers, booleans, lists and maps.
   */
  public Map<String, Object> details() {
    return EntryDocuments.details(change());
  }

  /** The worse of its impacts on readers and on writers. */
  public Impact impact() {
    return change().impact();
  }

  /** The change, with its values before and after and its impact on each audience. */
  public Change change() {
    return recorded.change();
  }

  /**
   * The monitor's {@linkplain Monitor.Builder#consumers consumers} that the change affected when it
   * was recorded. An empty list means none only if {@link #consumersKnown}.
   */
  public List<AffectedConsumer> consumers() {
    return recorded.reach().consumers();
  }

  /** Whether consumers were judged: the monitor had some then, and could resolve them. */
  public boolean consumersKnown() {
    return recorded.reach().known();
  }

  /** Why the monitor could not resolve its consumers when it recorded this. */
  public Optional<String> consumersError() {
    return Optional.ofNullable(recorded.reach().error());
  }

  /**
   * The worst impact on these consumers, which is safe if it affects none of them. Where the
   * consumers are not {@linkplain #consumersKnown known}, it is the change's own, and at least
   * risky.
   *
   * @param names globs over names, in any letter case, such as {@code marts.*}. With none, all
   *     count.
   */
  public Impact impactOnConsumers(String... names) {
    if (!consumersKnown()) {
      return impact() == Impact.SAFE ? Impact.RISKY : impact();
    }
    List<Glob> globs = Arrays.stream(names).map(Glob::of).toList();
    return consumers().stream()
        .filter(one -> globs.isEmpty() || globs.stream().anyMatch(glob -> glob.matches(one.name())))
        .map(AffectedConsumer::impact)
        .max(Comparator.naturalOrder())
        .orElse(Impact.SAFE);
  }

  /** When it was recorded. No entry has an earlier time than the one before it. */
  public Instant detectedAt() {
    return recorded.scan().time();
  }

  /** The {@link Table#fingerprint} of {@link #tableBefore}. */
  public Optional<String> fingerprintBefore() {
    return Optional.ofNullable(recorded.fingerprintBefore());
  }

  /** The {@link Table#fingerprint} of {@link #tableAfter}. */
  public Optional<String> fingerprintAfter() {
    return Optional.ofNullable(recorded.fingerprintAfter());
  }

  /**
   * The whole table before the scan. Empty if it was created, and for a change of a schema.
   *
   * @throws HistoryException if the history cannot be read, or this entry has been pruned since
   */
  public Optional<Table> tableBefore() {
    return fingerprintBefore().map(hash -> revision.get().before());
  }

  /**
   * The whole table after the scan. Empty if it was dropped, and for a change of a schema.
   *
   * @throws HistoryException if the history cannot be read, or this entry has been pruned since
   */
  public Optional<Table> tableAfter() {
    return fingerprintAfter().map(hash -> revision.get().after());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof FeedEntry that
        && monitor.equals(that.monitor)
        && recorded.equals(that.recorded);
  }

  @Override
  public int hashCode() {
    return id().hashCode();
  }

  /** The qualified name and what happened, on one line that is safe to print. */
  @Override
  public String toString() {
    return Printable.line(qualifiedName() + ": " + Guesses.described(change()));
  }
}
