package io.schemadrift.contracts.draft;

import io.schemadrift.contracts.tree.Value;
import io.schemadrift.expect.ExpectedField;
import io.schemadrift.expect.FieldType;
import io.schemadrift.model.Column;
import io.schemadrift.model.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a file says of one column or nested field, which may be spread over several statements. */
public final class FieldDraft {
  private static final int LONGEST_PATH = 1_000;

  private final TableDraft table;
  private final String path;
  private final Value source;
  private boolean optional;
  private boolean notNull;
  private List<FieldType> families = List.of();
  private @Nullable String exactType;
  private List<String> labels = List.of();
  private int maxLength = -1;

  FieldDraft(TableDraft table, String path, Value source) {
    if (path.length() > LONGEST_PATH) {
      throw source.error("a field's name or path is longer than the limit of 1,000 characters");
    }
    this.table = table;
    this.path = path;
    this.source = source;
  }

  public String path() {
    return path;
  }

  /** A named field of this struct. */
  public FieldDraft member(String name, Value source) {
    String nested = path + "." + name;
    return table.find(nested).orElseGet(() -> table.field(nested, source));
  }

  /** An array's element, or a map's key or value. Some drivers do not report these. */
  public FieldDraft part(String name) {
    FieldDraft part = table.field(path + "." + name, source);
    part.optional = true;
    return part;
  }

  /** Asks for a type of one of these families, the most usual first. */
  public void ofFamilies(List<FieldType> families) {
    this.families = families;
    exactType = null;
  }

  /** Asks for a type in SQL's words. Each field nested in it becomes a field of the contract. */
  public void ofType(String spelling) {
    ofType(SqlTypes.parse(spelling));
  }

  private void ofType(DataType type) {
    ofFamilies(SqlTypes.families(type));
    if (families.isEmpty()) {
      exactType = type.spelling();
      return;
    }
    for (Column nested : type.members()) {
      (type.fields().isEmpty() ? part(nested.name()) : member(nested.name(), source))
          .ofType(nested.type().spelling());
    }
  }

  public boolean hasType() {
    return exactType != null || !families.isEmpty();
  }

  /** Whether this is the most usual of the families that it asks for. */
  public boolean isA(FieldType family) {
    return !families.isEmpty() && families.get(0) == family;
  }

  /** Whether a catalog can list named fields in it, as it cannot in a JSON document. */
  public boolean canHaveMembers() {
    return !hasType() || families.contains(FieldType.STRUCT);
  }

  public void notNull() {
    notNull = true;
  }

  /** Asks that text, if it is an enum, has these labels. */
  public void withLabels(List<String> labels) {
    ofFamilies(List.of(FieldType.STRING));
    this.labels = labels.stream().distinct().toList();
  }

  public void withMaxLength(int maxLength) {
    ofFamilies(List.of(FieldType.STRING));
    this.maxLength = maxLength;
  }

  ExpectedField build() {
    ExpectedField field = optional ? ExpectedField.optional(path) : ExpectedField.required(path);
    field = notNull ? field.nullable(false) : field;
    if (exactType != null) {
      return field.ofExactType(exactType);
    }
    field =
        families.isEmpty()
            ? field
            : field.ofAnyType(families.get(0), families.toArray(FieldType[]::new));
    if (isA(FieldType.STRING)) {
      field = labels.isEmpty() ? field : field.withLabels(labels);
      field = maxLength < 0 ? field : field.withMaxLength(maxLength);
    }
    return field;
  }
}
