package io.schemadrift.expect.support;

import io.schemadrift.expect.mismatch.Wording;
import io.schemadrift.model.Column;
import io.schemadrift.model.Fact;
import io.schemadrift.model.Generation;
import io.schemadrift.model.ObjectAttribute;
import io.schemadrift.model.ObjectKind;
import io.schemadrift.model.SchemaObject;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import io.schemadrift.model.names.Names;
import io.schemadrift.model.sql.SqlToken;
import io.schemadrift.model.sql.SqlTokenizer;
import io.schemadrift.model.uses.Counters;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Whether a schema has a sequence from which entities draw their ids. */
final class SequenceSupport {
  private record Sequence(TableName name, Optional<String> step) {}

  private final Snapshot actual;
  private final List<Sequence> sequences = new ArrayList<>();

  SequenceSupport(Snapshot actual) {
    this.actual = actual;
    for (SchemaObject object : actual.objects(ObjectKind.SEQUENCE)) {
      sequences.add(
          new Sequence(
              TableName.of(object.schema(), object.name()), object.value(ObjectAttribute.STEP)));
    }
    // A snapshot holds the sequence of a serial or identity column as a part of that column.
    for (Table table : actual.tables()) {
      for (Column column : table.columns()) {
        ownSequence(table, column)
            .map(name -> TableName.of(table.name().schema(), name))
            .map(
                name ->
                    new Sequence(
                        name, Optional.of(column.facts().getOrDefault(Fact.COUNTER_STEP, "1"))))
            .ifPresent(sequences::add);
      }
    }
  }

  private static Optional<String> ownSequence(Table table, Column column) {
    if (!Counters.isCounter(column)) {
      return Optional.empty();
    } else if (column.generation().value().orElseThrow().kind() == Generation.Kind.SERIAL) {
      return SqlTokenizer.tokenize(column.defaultValue().value().orElse("")).stream()
          .filter(token -> token.kind() == SqlToken.Kind.STRING)
          .flatMap(literal -> SqlTokenizer.tokenize(literal.text()).stream())
          .map(SqlToken::text)
          .reduce((qualifier, name) -> name);
    }
    // An identity's sequence is not read. Only PostgreSQL lets a program name it.
    return table
        .engine()
        .filter("postgresql"::equals)
        .map(engine -> table.name().table() + "_" + column.name() + "_seq");
  }

  Optional<String> problem(SchemaObject wanted, String schema) {
    TableName name = TableName.of(schema, wanted.name());
    List<Sequence> inSchema =
        sequences.stream().filter(one -> one.name().schema().equals(schema)).toList();
    Optional<Sequence> found = Names.find(inSchema, one -> one.name().table(), wanted.name());
    if (found.isEmpty()) {
      boolean read =
          actual.objectKinds().contains(ObjectKind.SEQUENCE)
              && actual.scope().containsWholeSchema(schema);
      List<String> names = sequences.stream().map(one -> one.name().toString()).toList();
      return Optional.of(
          read
              ? name + ": the sequence is missing" + Wording.nearest(name.toString(), names)
              : name + ": the sequence lies outside what was read of the schema");
    }
    // With a step above 1 the entities give out the values in between themselves.
    String step = wanted.value(ObjectAttribute.STEP).orElse("1");
    Optional<String> real = found.get().step();
    return step.equals("1") || real.equals(Optional.of(step))
        ? Optional.empty()
        : Optional.of(
            "%s: the program takes %s ids at a time, but the sequence's increment is %s"
                .formatted(name, step, real.orElse("unknown")));
  }
}
