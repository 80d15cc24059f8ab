package io.schemadrift.fleet.grouping;

import io.schemadrift.diff.Change;
import io.schemadrift.fleet.member.Member;
import io.schemadrift.model.SchemaObject;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Says how a member differs from the reference. A diff's words are of time, as in "column phone
 * removed", but a straggler never had the column: it "lacks customers.phone".
 */
public final class FleetWording {
  private static final int MOST_NAMES = 3;

  private final Change change;
  private final String table;

  private FleetWording(Change change, String table) {
    this.change = change;
    this.table = table;
  }

  /** A phrase whose subject is the member. It leaves out the names that go without saying. */
  public static String of(Change change, Member reference, Member member) {
    boolean oneSchema =
        Stream.of(reference, member).allMatch(one -> one.content().schemas().size() <= 1);
    boolean sameSchema =
        oneSchema
            && member.content().schemas().stream().allMatch(change.schema()::equals)
            && (member.extent() != Member.Extent.DATABASE
                || !reference.content().tables().isEmpty());
    String place =
        change
            .table()
            .map(name -> sameSchema ? TableName.of("", name.table()) : name)
            .map(TableName::toString)
            .orElse(sameSchema && change.type().isOfObject() ? "" : change.schema());
    return new FleetWording(change, member.extent() == Member.Extent.TABLE ? "" : place).phrase();
  }

  /** The same phrase for several members. */
  public static String plural(String phrase) {
    return phrase
        .replaceFirst("^lacks ", "lack ")
        .replaceFirst("^has ", "have ")
        .replaceFirst("^differs", "differ");
  }

  /** Such as {@code a, b and c}, or {@code a, b and 8 more}. */
  public static String some(Collection<String> names) {
    return some(names, MOST_NAMES);
  }

  /** The same with up to {@code most} names. */
  public static String some(Collection<String> names, int most) {
    List<String> shown = new ArrayList<>(names.stream().limit(most).toList());
    if (names.size() > most) {
      shown.set(most - 1, (names.size() - most + 1) + " more");
    }
    String last = shown.remove(shown.size() - 1);
    return shown.isEmpty() ? last : String.join(", ", shown) + " and " + last;
  }

  private String phrase() {
    String column = (table.isEmpty() ? "" : table + ".") + change.columnName().orElse("");
    return switch (change.type()) {
      case SCHEMA_DROPPED -> "lacks schema " + change.schema();
      case SCHEMA_ADDED -> "has an extra schema " + change.schema();
      case TABLE_DROPPED -> "lacks " + kind(change.tableBefore()) + " " + table;
      case TABLE_CREATED -> "has an extra " + kind(change.tableAfter()) + " " + table;
      case COLUMN_REMOVED -> "lacks " + column;
      case COLUMN_ADDED -> "has an extra column " + column + afterColon();
      case COLUMN_TYPE_CHANGED -> "has another type for " + column + contrast(" changed type");
      case COLUMN_DEFAULT_CHANGED ->
          "has another default for " + column + contrast(" changed default");
      case COLUMN_NULLABILITY_CHANGED -> "has " + column + " as " + after(" became ");
      case COLUMN_MOVED -> "has " + column + " in another place" + positions();
      case CONSTRAINT_REMOVED, INDEX_REMOVED -> "lacks " + subject() + at(" on ");
      case CONSTRAINT_ADDED, INDEX_ADDED -> "has an extra " + subject() + at(" on ");
      case OBJECT_DROPPED -> "lacks " + object();
      case OBJECT_CREATED -> "has an extra " + object();
      case OBJECT_CHANGED -> "differs in " + object() + afterColon();
      case VIEW_DEFINITION_CHANGED -> "has another definition of " + table + afterColon();
      default -> "differs" + at(" in ") + ": " + change.description();
    };
  }

  private static String kind(Optional<Table> table) {
    return table.map(one -> one.kind().displayName()).orElse("table");
  }

  private String at(String preposition) {
    return table.isEmpty() ? "" : preposition + table;
  }

  private String object() {
    return change.object().orElseThrow().displayName()
        + at(change.table().isPresent() ? " on " : " in ");
  }

  /** The description without its last word, which is "added" or "removed". */
  private String subject() {
    return change.description().substring(0, change.description().lastIndexOf(' '));
  }

  /** The description from a word on, which comes after the names in it. */
  private String after(String words) {
    String description = change.description();
    int names =
        change
            .columnName()
            .or(() -> change.object().map(SchemaObject::displayName))
            .orElse("")
            .length();
    int start = description.indexOf(words, names);
    return start < 0 ? "" : description.substring(start + words.length());
  }

  private String afterColon() {
    return after(": ").isEmpty() ? "" : ": " + after(": ");
  }

  private String contrast(String verb) {
    String rest = after(verb);
    String[] sides = rest.replaceFirst("^ from ", "").split(" to ", -1);
    return rest.startsWith(" from ") && sides.length == 2
        ? ": " + sides[1] + ", not " + sides[0]
        : rest.startsWith(":") ? rest : ":" + rest;
  }

  private String positions() {
    int was = change.positionBefore().orElse(0);
    int is = change.positionAfter().orElse(0);
    return was == is ? "" : ": position " + is + ", not " + was;
  }
}
