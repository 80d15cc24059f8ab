package io.schemadrift.monitor;

import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import io.schemadrift.monitor.state.TrackedAsset;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A table or view that a monitor watches or once watched. Its id outlasts renames and drops. */
public final class Asset {
  /** What the last scan found. Later releases may add more. */
  public enum Status {
    /** It exists and lies in the scope. */
    WATCHED,
    /** It is gone. If it comes back, it has the same id. */
    DROPPED,
    /** The scope was narrowed and leaves it out. */
    OUT_OF_SCOPE
  }

  private final TrackedAsset tracked;
  private final String qualifiedName;

  Asset(TrackedAsset tracked, String qualifiedName) {
    this.tracked = tracked;
    this.qualifiedName = qualifiedName;
  }

  /** The stable id. */
  public UUID id() {
    return tracked.id();
  }

  /**
   * {@code <monitor>.<database>.<schema>.<table>}. A part that holds a dot or a quote is quoted,
   * and one that the source does not have is left out.
   */
  public String qualifiedName() {
    return qualifiedName;
  }

  /** The schema and the name. */
  public TableName name() {
    return tracked.name();
  }

  /** Whether it is still there. */
  public Status status() {
    return tracked.status();
  }

  /** The table as it was last known. */
  public Table table() {
    return tracked.table().get();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Asset that
        && id().equals(that.id())
        && qualifiedName.equals(that.qualifiedName)
        && status() == that.status()
        && table().equals(that.table());
  }

  @Override
  public int hashCode() {
    return id().hashCode();
  }

  @Override
  public String toString() {
    return qualifiedName;
  }
}
