package io.schemadrift.fleet;

import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Differ;
import io.schemadrift.diff.match.LoneFiles;
import io.schemadrift.fleet.grouping.Comparisons;
import io.schemadrift.fleet.grouping.FileWording;
import io.schemadrift.fleet.grouping.FleetWording;
import io.schemadrift.fleet.grouping.Partition;
import io.schemadrift.fleet.grouping.Verdicts;
import io.schemadrift.fleet.member.FileMembers;
import io.schemadrift.fleet.member.Member;
import io.schemadrift.fleet.member.Schemas;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.Warning;
import io.schemadrift.model.names.Names;
import io.schemadrift.text.Printable;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Schemas, databases or files that should be alike, sorted into those that are and the odd ones.
 * Two members are alike if the differ finds nothing between them, their own names aside.
 *
 * <pre>{@code
 * Fleet fleet = Fleet.ofSchemas(snapshot, "t*");
 * fleet.summary(); // 199 are alike; t188 lacks customers.phone
 * }</pre>
 */
public final class Fleet implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int GROUPS_IN_A_SUMMARY = 3;

  /** Why the reference is the reference. Later releases may add more. */
  public enum Basis {
    /** The user named it. */
    NAMED,
    /** More than half of the members are like it. */
    MAJORITY,
    /** There is no majority, and its group is the largest. */
    LARGEST_GROUP,
    /** Several groups are the largest, and it is the first member of these that has a table. */
    TIE
  }

  private final List<String> members;
  private final String reference;
  private final Basis basis;
  private final List<String> alike;
  private final List<FleetGroup> odd;
  private final List<Warning> warnings;
  private final boolean ofFiles;

  private Fleet(List<Member> all, @Nullable Member named, Builder builder) {
    ofFiles = builder.files == all.size();
    int files = ofFiles ? all.size() : 0;
    Comparisons comparisons = new Comparisons(builder.differ);
    List<List<Member>> groups = Partition.of(all, comparisons);
    Member chosen = named != null ? named : groups.get(0).get(0);
    Verdicts verdicts = new Verdicts(all, groups, chosen, comparisons);
    members = all.stream().map(Member::name).toList();
    reference = chosen.name();
    alike = verdicts.alike().stream().map(Member::name).toList();
    odd = verdicts.odd().stream().map(group -> new FleetGroup(group, chosen, files)).toList();
    warnings =
        Stream.concat(verdicts.warnings().stream(), builder.warnings.stream()).sorted().toList();
    if (named != null) {
      basis = Basis.NAMED;
    } else if (2 * alike.size() > members.size()) {
      basis = Basis.MAJORITY;
    } else {
      basis = odd.get(0).members().size() < alike.size() ? Basis.LARGEST_GROUP : Basis.TIE;
    }
  }

  /**
   * The fleet of the schemas that match a glob, such as {@code tenant_*}.
   *
   * @throws IllegalArgumentException if fewer than two match
   */
  public static Fleet ofSchemas(Snapshot snapshot, String glob) {
    return builder().schemas(snapshot, glob).build();
  }

  /** Starts a fleet of any members, with options. */
  public static Builder builder() {
    return new Builder();
  }

  /** The names of all members, in the order in which they were added. */
  public List<String> members() {
    return members;
  }

  /** The member that the others are held against. */
  public String reference() {
    return reference;
  }

  /** Why that one is the reference. */
  public Basis basis() {
    return basis;
  }

  /** The reference and the members that are like it. */
  public List<String> alike() {
    return alike;
  }

  /** The other members, largest group first. One whose differences are all waived is here too. */
  public List<FleetGroup> odd() {
    return odd;
  }

  /** What limits the answer, such as a view that could not be read. */
  public List<Warning> warnings() {
    return warnings;
  }

  /** The changes of each odd group and the warnings as one diff, for a gate. */
  public Diff diff() {
    return Diff.of(
        odd.stream().flatMap(group -> group.diff().changes().stream()).toList(), warnings);
  }

  /** One printable line, such as {@code 199 are alike; t188 lacks customers.phone}. */
  public String summary() {
    if (odd.isEmpty()) {
      return diff().comparedNothing() ? "Nothing was compared" : allAlike();
    }
    StringJoiner parts = new StringJoiner("; ").add(Printable.line(lead()));
    int shown = odd.size() > GROUPS_IN_A_SUMMARY ? GROUPS_IN_A_SUMMARY - 1 : odd.size();
    odd.subList(0, shown).forEach(group -> parts.add(group.toString()));
    if (shown < odd.size()) {
      int rest = odd.stream().skip(shown).mapToInt(group -> group.members().size()).sum();
      parts.add(number(rest) + " more differ in " + (odd.size() - shown) + " other ways");
    }
    return parts.toString();
  }

  private String allAlike() {
    return switch (members.size()) {
      case 1 -> "There is only one file";
      case 2 -> ofFiles ? "Both files are alike" : "Both are alike";
      default -> "All " + counted(members.size()) + " are alike";
    };
  }

  private String number(int count) {
    return ofFiles ? FileWording.number(count) : Integer.toString(count);
  }

  private String counted(int count) {
    return number(count) + (ofFiles ? " files" : "");
  }

  private String lead() {
    String count = number(alike.size()) + " of " + counted(members.size());
    return switch (basis) {
      case MAJORITY -> counted(alike.size()) + " are alike";
      case NAMED ->
          alike.size() == 1
              ? "No other is like the reference " + reference
              : counted(alike.size()) + " are alike, with the reference " + reference;
      case LARGEST_GROUP -> "No majority: " + count + " are alike, with the reference " + reference;
      case TIE ->
          "No majority: a tie at " + count + ", so the first, " + reference + ", is the reference";
    };
  }

  private List<Object> state() {
    return List.of(members, reference, basis, alike, odd, warnings, ofFiles);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Fleet that && state().equals(that.state());
  }

  @Override
  public int hashCode() {
    return Objects.hash(members, reference, odd);
  }

  /** The {@link #summary}. */
  @Override
  public String toString() {
    return summary();
  }

  /** Builds a {@link Fleet}. Members' names are shown in reports, so keep secrets out of them. */
  public static final class Builder {
    private final Map<String, Member> members = new LinkedHashMap<>();
    private final FileMembers fileMembers = new FileMembers();
    private final List<Warning> warnings = new ArrayList<>();
    private int files;
    private @Nullable String reference;
    private Differ differ = Differ.standard();

    private Builder() {}

    /**
     * Adds each schema that matches one of the globs, under its own name.
     *
     * @throws IllegalArgumentException if a glob matches none
     */
    public Builder schemas(Snapshot snapshot, String... globs) {
      return addSchemas("", snapshot, globs);
    }

    /** The same for one of several databases. A member is named {@code source/schema}. */
    public Builder schemas(String source, Snapshot snapshot, String... globs) {
      return addSchemas(source + "/", snapshot, globs);
    }

    private Builder addSchemas(String prefix, Snapshot snapshot, String[] globs) {
      if (globs.length == 0) {
        throw new IllegalArgumentException("Give a glob for the schemas, such as tenant_* or *");
      }
      Schemas.of(prefix, snapshot, List.of(globs)).forEach(this::add);
      return this;
    }

    /** Adds a whole database, or a snapshot file of one. */
    public Builder member(String name, Snapshot snapshot) {
      return add(Member.of(name, snapshot));
    }

    /** Adds a single table, such as a schema file's. The table's own name does not count. */
    public Builder member(String name, Table table) {
      return add(Member.of(name, table));
    }

    /**
     * Adds one of a table's files, wherever it was read. A fleet of files names its odd groups by
     * their partitions, and may have a single member. Add the oldest first, since the first group
     * wins a tie.
     *
     * @param path the file's path within the table's folder, such as {@code day=22/part-0.parquet}
     */
    public Builder file(String path, Table table) {
      add(fileMembers.of(path, table));
      files++;
      return this;
    }

    /** Adds a warning, as for a file that could not be read and so is no member. */
    public Builder warning(Warning warning) {
      warnings.add(Objects.requireNonNull(warning, "warning"));
      return this;
    }

    private Builder add(Member member) {
      if (members.putIfAbsent(Objects.requireNonNull(member.name(), "name"), member) != null) {
        throw new IllegalArgumentException("Two members are named " + member.name());
      }
      return this;
    }

    /**
     * Holds the others against this member, and not against the majority. The end of its name after
     * a slash will do, and for a {@link #file} so will a longer path that ends in its name.
     */
    public Builder reference(String name) {
      reference = Objects.requireNonNull(name, "name");
      return this;
    }

    /** Compares with this differ's options, as {@link Differ#diffPeers} applies them. */
    public Builder differ(Differ differ) {
      this.differ = Objects.requireNonNull(differ, "differ");
      return this;
    }

    /**
     * Compares the members.
     *
     * @throws IllegalArgumentException if there are fewer than two, if the reference is none of
     *     them, or if some are single tables and another has several
     */
    public Fleet build() {
      List<Member> all = List.copyOf(members.values());
      if (all.size() < 2 && files == 0) {
        throw new IllegalArgumentException(
            "A fleet needs two members or more, but has "
                + (all.isEmpty() ? "none" : "only " + all.get(0).name()));
      }
      if (all.stream().anyMatch(member -> member.extent() == Member.Extent.TABLE)
          || LoneFiles.areNamedApart(all.stream().map(Member::content).toList())) {
        all = all.stream().map(Member::asTable).toList();
      }
      return new Fleet(all, reference == null ? null : find(all, reference), this);
    }

    /** A file is a member by its path within the table, which is the end of its whole path. */
    private Optional<Member> fileAt(List<Member> all, String path) {
      String whole = "/" + path.replace('\\', '/');
      return all.stream()
          .filter(one -> files == all.size() && whole.endsWith("/" + one.name()))
          .max(Comparator.comparingInt(one -> one.name().length()));
    }

    /** The end of a name after a slash will do, if only one member has it. */
    private Member find(List<Member> all, String name) {
      List<Member> ending = all.stream().filter(one -> one.name().endsWith("/" + name)).toList();
      return Names.find(all, Member::name, name)
          .or(() -> fileAt(all, name))
          .or(() -> ending.stream().filter(only -> ending.size() == 1).findFirst())
          .orElseThrow(
              () ->
                  new IllegalArgumentException(
                      ending.isEmpty()
                          ? "The reference %s is no member. Nearest: %s"
                              .formatted(
                                  name, String.join(", ", Names.nearest(name, members.keySet())))
                          : "The reference %s could be any of %s"
                              .formatted(
                                  name,
                                  FleetWording.some(ending.stream().map(Member::name).toList()))));
    }
  }
}
