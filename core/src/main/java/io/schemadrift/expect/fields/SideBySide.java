package io.schemadrift.expect.fields;

import io.schemadrift.expect.ExpectedField;
import io.schemadrift.expect.ExpectedSchema;
import io.schemadrift.model.Column;
import io.schemadrift.model.Nullability;
import io.schemadrift.model.Table;
import io.schemadrift.text.Printable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Lays a contract's fields out beside a table's. */
public final class SideBySide {
  private static final String ABSENT = "-";

  private record Row(boolean atFault, String declared, String observed) {}

  private SideBySide() {}

  public static String of(ExpectedSchema contract, Table table) {
    Set<String> atFault =
        contract.violations(table).stream()
            .flatMap(violation -> violation.field().stream())
            .collect(Collectors.toSet());
    FieldBinding binding = new FieldBinding(contract.fields(), table);
    List<Row> rows = new ArrayList<>(List.of(new Row(false, "declared", "observed")));
    for (ExpectedField field : contract.fields()) {
      String declared = Printable.line(field.toString());
      boolean named = atFault.contains(field.name());
      if (binding.of(field).isEmpty()) {
        rows.add(new Row(named, declared, table.knowsColumns() ? ABSENT : "?"));
      }
      for (TableField found : binding.of(field)) {
        rows.add(new Row(named || atFault.contains(found.path()), declared, describe(found)));
      }
    }
    for (TableField found : binding.undeclared()) {
      rows.add(new Row(!contract.allowsOtherFields(), ABSENT, describe(found)));
    }
    int width = rows.stream().mapToInt(row -> row.declared().length()).max().orElseThrow();
    StringBuilder text = new StringBuilder();
    for (Row row : rows) {
      text.append(row.atFault() ? "! " : "  ").append(row.declared());
      text.append(" ".repeat(width - row.declared().length() + 2));
      text.append(row.observed()).append('\n');
    }
    return text.toString();
  }

  private static String describe(TableField field) {
    Column column = field.column();
    String required = column.nullability() == Nullability.REQUIRED ? " not null" : "";
    return Printable.line(field.path() + " " + column.type() + required);
  }
}
