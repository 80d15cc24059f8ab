package io.schemadrift.model;

import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;

/**
 * A table's fingerprint. Fingerprints are stored, so this encoding may change only with the file
 * format. That is why it hashes the engine's own text, and nothing that a later release might
 * normalise or display differently.
 */
final class Fingerprint {
  private final StringBuilder encoded = new StringBuilder();

  private Fingerprint() {}

  static String of(Table table) {
    Fingerprint fingerprint = new Fingerprint();
    fingerprint.table(table);
    try {
      byte[] bytes = fingerprint.encoded.toString().getBytes(StandardCharsets.UTF_8);
      return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every JDK has SHA-256", e);
    }
  }

  private void table(Table table) {
    text(table.kind().name());
    flag(table.knowsColumns());
    ordered(table.columns(), Fingerprint::column);
    // Version 1 of the format had no invariants, and its fingerprints must still match.
    unordered(
        table.constraints().stream().filter(c -> !c.facts().containsKey(Fact.INVARIANT)).toList(),
        (part, constraint) -> part.constraint(constraint, table.name()));
    unordered(table.indexes(), Fingerprint::index);
    optional(table.comment().value());
    optional(table.viewDefinition().value());
    optional(table.partitioning().value());
    facts(table.facts());
  }

  private void column(Column column) {
    Optional<Generation> generation = column.generation().value();
    boolean serial = generation.filter(g -> g.kind() == Generation.Kind.SERIAL).isPresent();
    text(column.name());
    type(column.type());
    text(column.nullability().name());
    optional(serial ? Optional.empty() : column.defaultValue().value());
    optional(generation.map(g -> g.kind().name()));
    optional(generation.flatMap(Generation::expression));
    optional(column.comment().value());
    facts(column.facts());
  }

  private void type(DataType type) {
    text(type.spelling());
    ordered(type.checks(), Fingerprint::text);
    flag(type.base().isPresent());
    if (type.base().isPresent()) {
      type(type.base().get());
      return;
    }
    optional(beyondSpelling(type, part -> part.collation().value(), Optional.empty()));
    ordered(beyondSpelling(type, DataType::labels, List.of()), Fingerprint::text);
    ordered(beyondSpelling(type, DataType::members, List.of()), Fingerprint::column);
  }

  /** What the spelling says by itself is left out, since a later release may read more from it. */
  private static <T> T beyondSpelling(DataType type, Function<DataType, T> aspect, T nothing) {
    T value = aspect.apply(type);
    return value.equals(nothing) || value.equals(aspect.apply(DataType.parse(type.spelling())))
        ? nothing
        : value;
  }

  private void constraint(Constraint constraint, TableName owner) {
    Optional<TableName> other = constraint.referencedTable().filter(name -> !name.equals(owner));
    text(constraint.kind().name());
    ordered(constraint.columns(), Fingerprint::text);
    // A schema may be named after its database, so the table's own is not spelled out.
    optional(other.map(TableName::schema).filter(schema -> !schema.equals(owner.schema())));
    optional(other.map(TableName::table));
    ordered(constraint.referencedColumns(), Fingerprint::text);
    optional(constraint.onDelete().map(Enum::name));
    optional(constraint.onUpdate().map(Enum::name));
    optional(constraint.expression());
    ordered(constraint.options(), Fingerprint::text);
    facts(constraint.facts());
  }

  private void index(Index index) {
    flag(index.isUnique());
    ordered(index.keys(), Fingerprint::key);
    ordered(index.includedColumns(), Fingerprint::text);
    optional(index.predicate());
    optional(index.method());
    ordered(index.options(), Fingerprint::text);
    facts(index.facts());
  }

  private void key(Index.Key key) {
    text(key.text());
    flag(key.isExpression());
    flag(key.isDescending());
    optional(key.options());
  }

  /** Nothing is written where there is none, so such a table keeps its fingerprint of version 1. */
  private void facts(Map<Fact, String> facts) {
    List<String> drift =
        facts.keySet().stream()
            .filter(fact -> fact.role() != Fact.Role.CONTEXT)
            .map(fact -> fact.name() + "=" + facts.get(fact))
            .toList();
    if (!drift.isEmpty()) {
      unordered(drift, Fingerprint::text);
    }
  }

  private <T> void ordered(List<T> items, BiConsumer<Fingerprint, T> encoder) {
    encoded.append('[');
    items.forEach(item -> encoder.accept(this, item));
    encoded.append(']');
  }

  private <T> void unordered(List<T> items, BiConsumer<Fingerprint, T> encoder) {
    ordered(items.stream().map(item -> alone(item, encoder)).sorted().toList(), Fingerprint::text);
  }

  private static <T> String alone(T item, BiConsumer<Fingerprint, T> encoder) {
    Fingerprint part = new Fingerprint();
    encoder.accept(part, item);
    return part.encoded.toString();
  }

  private void optional(Optional<String> value) {
    value.ifPresentOrElse(this::text, () -> encoded.append('-'));
  }

  private void flag(boolean value) {
    encoded.append(value ? 'T' : 'F');
  }

  private void text(String value) {
    encoded.append(value.length()).append(':').append(value);
  }
}
