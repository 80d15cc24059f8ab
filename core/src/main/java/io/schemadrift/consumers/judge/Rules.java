package io.schemadrift.consumers.judge;

import static io.schemadrift.diff.Impact.BREAKING;
import static io.schemadrift.diff.Impact.RISKY;
import static io.schemadrift.diff.Impact.SAFE;

import io.schemadrift.consumers.Use;
import io.schemadrift.consumers.judge.Effect.Kind;
import io.schemadrift.diff.Audience;
import io.schemadrift.diff.Change;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.Impact;
import io.schemadrift.model.Column;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Generation;
import io.schemadrift.model.Nullability;
import io.schemadrift.model.names.Names;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What one effect means for one use, as far as the use alone can tell.
 *
 * @param siblings all of the consumer's uses of the same table
 * @param exact whether names count only in their own letter case
 */
record Rules(Effect effect, List<Use> siblings, boolean exact) {
  @Nullable Hit judge(Use use) {
    return switch (effect.kind()) {
      case GONE -> hit(use, BREAKING, "it names " + effect.subject() + ", which is gone");
      case BROKEN -> hit(use, BREAKING, "it reads " + effect.subject() + ", which is broken");
      case ROWS -> hit(use, RISKY, effect.subject() + " may hold other rows or values");
      case RULE -> ofRule(use);
      case OTHER -> null;
      default ->
          switch (use.kind()) {
            case TABLE -> null;
            case INSERT -> ofOmitted(use);
            default -> ofColumn(use);
          };
    };
  }

  /** For a use that the consumer has only since the change. */
  @Nullable Hit judgeNew(Use use) {
    Column after = effect.after();
    if (!effect.bringsAName() || after == null || effect.path().size() > 1) {
      return null;
    }
    if (use.columnPath().isEmpty() || !use.columnPath().get(0).equals(after.name())) {
      return null;
    }
    String column = effect.table() + "." + after.name();
    return switch (use.kind()) {
      case STAR -> hit(use, RISKY, "it now gets " + column + " without naming it");
      case WRITE_BY_POSITION ->
          effect.kind() == Kind.ADDED
              ? hit(use, RISKY, "it writes by position, and " + column + " is new")
              : null;
      default -> hit(use, RISKY, "its name " + after.name() + " now means " + column);
    };
  }

  /** Whether the use spells out the column that the effect is about. */
  boolean isNamedBy(Use use) {
    return (use.kind() == Use.Kind.READ || use.kind() == Use.Kind.WRITE)
        && (use.columnPath().isEmpty()
            ? effect.path().size() == 1
            : startsWith(use.columnPath(), effect.path()));
  }

  private @Nullable Hit ofColumn(Use use) {
    boolean holds = startsWith(effect.path(), use.columnPath());
    if (!holds && !startsWith(use.columnPath(), effect.path())) {
      return null;
    }
    String column = effect.subject();
    if (effect.takesAName() && isNamedBy(use)) {
      return onlyChangesCase() && !exact
          ? hit(use, RISKY, column + " has its name in another letter case")
          : hit(use, BREAKING, "it names " + column + ", which is gone");
    }
    boolean nested = effect.path().size() > Math.max(1, use.columnPath().size());
    boolean star = use.kind() == Use.Kind.STAR;
    boolean positional = use.kind() == Use.Kind.WRITE_BY_POSITION;
    return switch (effect.kind()) {
      case VALUES -> ofValues(use);
      case FILLING -> ofFilling(use);
      default -> {
        if (nested) {
          yield hit(use, RISKY, "it uses a column whose field " + column + " changed");
        } else if (star && (effect.kind() != Kind.ADDED || use.columnPath().isEmpty())) {
          yield hit(use, RISKY, "it gets " + column + " without naming it, and that changed");
        }
        yield positional && (effect.kind() == Kind.REMOVED || effect.kind() == Kind.MOVED)
            ? hit(use, RISKY, "it writes by position, and " + column + " has lost its place")
            : null;
      }
    };
  }

  private boolean onlyChangesCase() {
    return effect.before() != null
        && effect.after() != null
        && Names.fold(effect.before().name()).equals(Names.fold(effect.after().name()));
  }

  private Hit ofValues(Use use) {
    if (effect.before() != null && effect.after() != null) {
      DataType was = effect.before().type();
      DataType is = effect.after().type();
      for (String label : use.labels()) {
        if (was.labels().contains(label)
            && !is.labels().isEmpty()
            && !is.labels().contains(label)) {
          String reason = "it uses the label '%s' of %s, which is gone";
          return hit(use, BREAKING, reason.formatted(label, effect.subject()));
        }
      }
    }
    String what =
        switch (effect.via().isEmpty() ? effect.change().type() : ChangeType.COLUMN_RECREATED) {
          case COLUMN_TYPE_CHANGED -> "whose type changed";
          case COLUMN_NULLABILITY_CHANGED -> "whose nullability changed";
          default -> "whose values may differ";
        };
    return hit(use, RISKY, "it uses " + effect.subject() + ", " + what);
  }

  private @Nullable Hit ofFilling(Use use) {
    if (!writes(use)) {
      return asTheDiffSays(use, Audience.READERS, RISKY);
    }
    return refusesValues(effect.after()) && !refusesValues(effect.before())
        ? hit(use, BREAKING, "it writes " + effect.subject() + ", which is now generated")
        : null;
  }

  private @Nullable Hit ofOmitted(Use insert) {
    Column after = effect.after();
    if (after == null || effect.path().size() > 1 || !effect.via().isEmpty()) {
      return null;
    }
    if (effect.kind() != Kind.ADDED && siblings.stream().anyMatch(this::writesIt)) {
      return null;
    }
    boolean demanded =
        effect.before() == null
            ? effect.change().type() == ChangeType.COLUMN_ADDED
                && effect.change().impactOn(Audience.WRITERS) == BREAKING
            : needsAValue(after) && !needsAValue(effect.before());
    if (demanded && effect.kind() != Kind.RENAMED && effect.kind() != Kind.MOVED) {
      return hit(insert, BREAKING, "its insert lacks " + effect.subject() + ", now required");
    }
    return effect.kind() == Kind.ADDED || (effect.kind() == Kind.FILLING && !refusesValues(after))
        ? asTheDiffSays(insert, Audience.WRITERS, RISKY)
        : null;
  }

  private boolean writesIt(Use use) {
    return writes(use) && startsWith(effect.path(), use.columnPath());
  }

  private @Nullable Hit ofRule(Use use) {
    Change change = effect.change();
    boolean ofKey = change.constraint().isPresent() || change.index().isPresent();
    List<String> columns = change.constraint().map(Constraint::columns).orElse(List.of());
    boolean onItsColumn =
        columns.isEmpty()
            || use.columnPath().isEmpty()
            || columns.stream().anyMatch(name -> startsWith(use.columnPath(), List.of(name)));
    if (use.kind() == Use.Kind.INSERT || (writes(use) && onItsColumn)) {
      return asTheDiffSays(use, Audience.WRITERS, RISKY);
    }
    // A key that comes or goes changes no query's result, unless the query cannot run without it.
    return onItsColumn ? asTheDiffSays(use, Audience.READERS, ofKey ? BREAKING : RISKY) : null;
  }

  /** A risk, in the change's own words, if it hurts the audience at least that much. */
  private @Nullable Hit asTheDiffSays(Use use, Audience audience, Impact least) {
    Impact impact = effect.change().impactOn(audience);
    return impact != SAFE && impact.isAtLeast(least)
        ? hit(use, RISKY, effect.change().reasonFor(audience))
        : null;
  }

  private static boolean writes(Use use) {
    return use.kind() == Use.Kind.WRITE || use.kind() == Use.Kind.WRITE_BY_POSITION;
  }

  private static boolean refusesValues(@Nullable Column column) {
    return Optional.ofNullable(column)
        .flatMap(known -> known.generation().value())
        .filter(Generation::refusesValues)
        .isPresent();
  }

  private static boolean needsAValue(Column column) {
    return column.nullability() == Nullability.REQUIRED
        && column.defaultValue().value().filter(sql -> !sql.equalsIgnoreCase("null")).isEmpty()
        && column.generation().value().filter(Generation::suppliesValues).isEmpty();
  }

  private boolean startsWith(List<String> path, List<String> start) {
    if (exact) {
      return path.size() >= start.size() && path.subList(0, start.size()).equals(start);
    }
    // Joined, since a person writes a name with a dot in it just as they write a path.
    return start.isEmpty()
        || Names.fold(String.join(".", path) + ".")
            .startsWith(Names.fold(String.join(".", start) + "."));
  }

  private Hit hit(Use use, Impact impact, String reason) {
    return new Hit(effect, use, impact, reason);
  }
}
