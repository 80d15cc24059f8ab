package io.schemadrift.sql.resolve;

import io.schemadrift.consumers.spi.Binding;
import io.schemadrift.model.DataType;
import io.schemadrift.sql.syntax.Expr;
import io.schemadrift.sql.syntax.Expr.Name;
import io.schemadrift.sql.text.Dialect;
import io.schemadrift.sql.text.Dialect.Rule;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds what a name or a star means in a scope. */
final class Lookup {
  private final Dialect dialect;
  private final Binding binding;

  Lookup(Dialect dialect, Binding binding) {
    this.dialect = dialect;
    this.binding = binding;
  }

  /** The column or field that a name means. One that means none has no sources. */
  Value find(Name name, Scope scope) {
    boolean strict = dialect.has(Rule.STRICT_QUALIFIERS);
    boolean open = false;
    for (Scope level = scope; level != null; level = level.outer()) {
      boolean qualified = false;
      for (int length = Math.min(3, name.fieldsFrom() - 1); length > 0; length--) {
        for (Relation table : ranges(name.steps().subList(0, length), level)) {
          List<Value> found = table.named(name.steps().get(length));
          if (!found.isEmpty()) {
            return one(found, name, length);
          }
          qualified = true;
          open |= table.open();
        }
      }
      if (qualified && (strict || open)) {
        break;
      } else if (name.fieldsFrom() == 1 || !strict) {
        List<Value> found = level.from().named(name.steps().get(0));
        if (found.isEmpty() || (level.aliasesFirst() && found.size() > 1)) {
          List<Value> aliases = Relation.named(name.steps().get(0), level.aliases());
          found = aliases.isEmpty() ? found : aliases.subList(0, 1);
        }

        if (!found.isEmpty()
            && (name.fieldsFrom() == 1 || found.stream().anyMatch(Lookup::mayHaveFields))) {
          return one(found, name, 0);
        }
        open |= level.from().open() && !qualified;
      }
    }
    Optional<Value> row = wholeRow(name, scope);
    return row.isPresent() ? row.get() : unknown(name, open);
  }

  private static boolean mayHaveFields(Value value) {
    DataType type = value.type();
    return type == null
        || !type.members().isEmpty()
        || type.kind() == DataType.Kind.JSON
        || type.kind() == DataType.Kind.OTHER;
  }

  private static List<Relation> ranges(List<String> qualifier, Scope level) {
    List<Relation> found = new ArrayList<>(1);
    for (Relation.Range range : level.from().ranges()) {
      if (range.answersTo(qualifier)) {
        found.add(range.relation());
      }
    }
    return found;
  }

  private static Optional<Relation> range(List<String> qualifier, Scope scope) {
    return Stream.iterate(scope, Objects::nonNull, Scope::outer)
        .flatMap(level -> ranges(qualifier, level).stream())
        .findFirst();
  }

  /** A table's name as a value, as in {@code row_to_json(t)} or {@code (t).a}. */
  private Optional<Value> wholeRow(Name name, Scope scope) {
    if (name.fieldsFrom() > 1 || !dialect.has(Rule.WHOLE_ROWS)) {
      return Optional.empty();
    }
    return range(name.steps().subList(0, 1), scope)
        .map(
            table ->
                name.steps().size() > 1
                    ? find(new Name(name.steps(), name.line()), scope)
                    : Value.computed(name.last(), table.sources(), name.line()));
  }

  private Value unknown(Name name, boolean mayExist) {
    String cause = "there is no column " + name;

    // Which step is the column cannot be told once it is gone, so it fails over each.
    for (String step : name.steps()) {
      if (mayExist || name.kind() == Name.Kind.OR_BUILT_IN) {
        binding.mayFail(cause, step, name.line());
      } else if (name.kind() == Name.Kind.COLUMN) {
        binding.fails(cause, step, name.line());
      }
    }
    return Value.computed(name.last(), Set.of(), name.line());
  }

  /** The first of the columns that one step of the name found, and then the fields after it. */
  Value one(List<Value> found, Name name, int step) {
    if (found.size() > 1) {
      found.forEach(value -> named(value, name.line()));
      binding.fails("the name " + name + " is ambiguous", name.steps().get(step), name.line());
    }
    Value value = found.get(0);
    for (String field : name.steps().subList(step + 1, name.steps().size())) {
      Value holder = value.element(dialect);
      List<Value> fields = holder.fields(dialect);
      Value member =
          fields.stream().filter(one -> one.key().equals(field)).findFirst().orElse(null);
      if (member == null) {
        if (!fields.isEmpty()) {
          binding.fails("there is no field " + name, field, name.line());
        }
        named(value, name.line());
        return Value.computed(name.last(), value.sources(), name.line());
      }
      value = member;
    }
    return named(value, name.line()).at(name.line(), false);
  }

  Value named(Value value, int line) {
    value.sources().forEach(source -> binding.uses(source, Binding.Use.NAMED, line));
    return value;
  }

  /** The columns of a star, before any are replaced. */
  Relation expand(Expr.Star star, Scope scope) {
    Relation all =
        star.qualifier().isEmpty() ? scope.from() : range(star.qualifier(), scope).orElse(null);
    if (all == null) {
      Value struct = find(new Name(star.qualifier(), star.line()), scope);
      List<Value> fields = struct.fields(dialect);
      all = new Relation(fields, fields.isEmpty(), fields.isEmpty() ? struct.sources() : Set.of());
    }
    List<Value> columns = new ArrayList<>(all.columns());
    for (Name name : star.except()) {
      List<Value> gone =
          name.steps().size() > 1
              ? List.of(find(name, scope))
              : Relation.named(name.last(), all.columns());
      gone.forEach(value -> named(value, name.line()));
      if (!columns.removeAll(gone)) {
        unknown(name, all.open());
      }
    }
    columns.replaceAll(value -> value.at(star.line(), true));
    return new Relation(columns, all.open(), all.rows());
  }
}
