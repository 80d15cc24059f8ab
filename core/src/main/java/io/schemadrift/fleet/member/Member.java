package io.schemadrift.fleet.member;

import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Differ;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.Warning;
import java.util.List;

/** A schema, a database or a table of a fleet. Two members are equal only if they are the same. */
public final class Member {
  /** What a member is, and so which of its names are its own affair. */
  public enum Extent {
    DATABASE,
    SCHEMA,
    TABLE
  }

  private final String name;
  private final Extent extent;
  private final Snapshot content;
  private final List<Warning> warnings;

  Member(String name, Extent extent, Snapshot content, List<Warning> warnings) {
    this.name = name;
    this.extent = extent;
    this.content = content;
    this.warnings = warnings;
  }

  /** A whole snapshot. That of a schema file is its one table, which is named after the file. */
  public static Member of(String name, Snapshot snapshot) {
    Extent extent = snapshot.loneTable().isPresent() ? Extent.TABLE : Extent.DATABASE;
    return new Member(name, extent, snapshot, Differ.warnings(snapshot));
  }

  public static Member of(String name, Table table) {
    Snapshot alone = Snapshot.of(table);
    return new Member(name, Extent.TABLE, alone, Differ.warnings(alone));
  }

  /** Another member with this one's very content, so that the two need one comparison. */
  public Member twin(String twinName) {
    return new Member(twinName, extent, content, warnings);
  }

  /** This member as its only table, for a fleet that has single tables too. */
  public Member asTable() {
    if (content.tables().size() != 1) {
      throw new IllegalArgumentException(
          "%s has %d tables, but other members are single tables. Choose one of its tables"
              .formatted(name, content.tables().size()));
    }
    return extent == Extent.TABLE ? this : of(name, content.tables().get(0));
  }

  public String name() {
    return name;
  }

  public Extent extent() {
    return extent;
  }

  public Snapshot content() {
    return content;
  }

  /** What its source could not read of it. */
  public List<Warning> warnings() {
    return warnings;
  }

  /** How {@code other} differs from this member, in the other's names. */
  public Diff diffTo(Member other, Differ differ) {
    if (!standsInFor(other)) {
      return differ.diffPeers(content, other.content);
    }
    Snapshot moved = new Relocation(content, other.content, extent == Extent.TABLE).snapshot();
    return differ.diffPeers(moved, other.content);
  }

  /** Whether the two have one schema each, and those correspond whatever they are called. */
  private boolean standsInFor(Member other) {
    Snapshot theirs = other.content;
    return content.schemas().size() == 1
        && theirs.schemas().size() == 1
        && (extent != Extent.DATABASE
            || other.extent != Extent.DATABASE
            || content.isSchemaless()
            || !content.engine().equals(theirs.engine()));
  }
}
