package io.schemadrift.expect.fields;

import io.schemadrift.expect.ExpectedField;
import io.schemadrift.expect.ExpectedField.Presence;
import io.schemadrift.expect.ExpectedSchema;
import io.schemadrift.expect.FieldType;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Nullability;
import io.schemadrift.model.Table;
import io.schemadrift.model.inferred.Evidence;
import io.schemadrift.model.inferred.KeyCount;
import java.util.List;
import java.util.function.BiFunction;

/** Takes what a contract asks for from a table. */
public final class Inference {
  private Inference() {}

  public static ExpectedSchema contractOf(Table table) {
    return contractOf(table, Inference::field).build();
  }

  /** Also asks for labels and unique keys, and takes no more from a sample than it shows. */
  public static ExpectedSchema.Builder startingPoint(Table table) {
    ExpectedSchema.Builder contract = contractOf(table, Inference::fieldToStartFrom);
    List<String> primaryKey = table.primaryKey().map(Constraint::columns).orElse(List.of());
    ContractCheck.uniqueKeys(table)
        .filter(key -> !key.equals(primaryKey))
        .forEach(key -> contract.uniqueKey(key.stream().distinct().toArray(String[]::new)));
    return contract;
  }

  private static ExpectedSchema.Builder contractOf(
      Table table, BiFunction<String, TableField, ExpectedField> asking) {
    ExpectedSchema.Builder contract = ExpectedSchema.builder();
    FieldLookup lookup = new FieldLookup(table);
    lookup.all().forEach(found -> contract.field(asking.apply(lookup.nameOf(found), found)));
    table.primaryKey().ifPresent(key -> contract.primaryKey(key.columns().toArray(String[]::new)));
    return contract;
  }

  private static ExpectedField field(String name, TableField found) {
    DataType type = found.column().type();
    return asNullableAs(
        found,
        Evidence.isInferred(type)
            ? SampledFields.expected(name, found, KeyCount::isUsual)
            : exactlyTyped(ExpectedField.required(name), type));
  }

  private static ExpectedField fieldToStartFrom(String name, TableField found) {
    DataType type = found.column().type();
    if (Evidence.isInferred(type)) {
      return SampledFields.expected(name, found, count -> count.present() == count.objects());
    }
    // The labels say more than an enum's name, and the same on every engine.
    return type.kind() == DataType.Kind.ENUM && !type.labels().isEmpty()
        ? asNullableAs(
            found,
            ExpectedField.required(name).withLabels(type.labels().stream().distinct().toList()))
        : field(name, found);
  }

  private static ExpectedField asNullableAs(TableField found, ExpectedField field) {
    Nullability nullability = found.column().nullability();
    return nullability == Nullability.UNKNOWN
        ? field
        : field.nullable(nullability == Nullability.NULLABLE);
  }

  public static List<ExpectedField> typedLike(Table reference, List<ExpectedField> fields) {
    FieldBinding binding = new FieldBinding(fields, reference);
    return fields.stream().map(field -> typedLike(binding.of(field), field)).toList();
  }

  private static ExpectedField typedLike(List<TableField> found, ExpectedField field) {
    if (!new TypeDemand(field).asksNothing()
        || field.presence() == Presence.FORBIDDEN
        || found.size() != 1
        || SampledFields.isEmpty(found.get(0))) {
      return field;
    }
    DataType type = found.get(0).column().type();
    FieldType family = SampledFields.familyOf(type);
    // Two types that the library does not know have nothing in common but that.
    return family == FieldType.OTHER ? exactlyTyped(field, type) : field.ofType(family);
  }

  /**
   * A file keeps only a type's spelling, so the family serves where that would mislead. It also
   * serves for a type with parts, each of which is a field of its own.
   */
  private static ExpectedField exactlyTyped(ExpectedField field, DataType type) {
    ExpectedField exact = field.ofExactType(type.spelling());
    return type.members().isEmpty()
            && !type.spelling().isBlank()
            && new TypeDemand(exact).accepts(type)
        ? exact
        : field.ofType(FieldType.of(type));
  }
}
