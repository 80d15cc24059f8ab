package io.schemadrift.contracts.draft;

import io.schemadrift.contracts.tree.Value;
import io.schemadrift.expect.ExpectedSchema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** One table's contract, while a file's statements about it are gathered. */
public final class TableDraft {
  private final Draft file;
  private final ExpectedSchema.Builder contract = ExpectedSchema.builder();
  private final Map<String, FieldDraft> fields = new LinkedHashMap<>();
  private final Map<String, FieldDraft> inAnyCase = new HashMap<>();
  private final List<FieldDraft> primaryKey = new ArrayList<>();

  TableDraft(Draft file, String schema, String name) {
    this.file = file;
    contract.table(schema, name);
  }

  /** A name without the quotes of SQL, BigQuery or SQL Server that it may be written in. */
  public static String unquoted(String name) {
    int last = name.length() - 1;
    int quote = last < 2 ? -1 : "\"`[".indexOf(name.charAt(0));
    return quote >= 0 && name.indexOf("\"`]".charAt(quote), 1) == last
        ? name.substring(1, last)
        : name;
  }

  /** The field with this path, which is declared now if it was not. */
  public FieldDraft field(String path, Value source) {
    FieldDraft field = fields.get(path);
    if (field == null) {
      file.countField(source);
      field = new FieldDraft(this, path, source);
      fields.put(path, field);
      inAnyCase.putIfAbsent(path.toLowerCase(Locale.ROOT), field);
    }
    return field;
  }

  /** The declared field that a key or a test means by this path. */
  public Optional<FieldDraft> find(String path) {
    return Optional.ofNullable(
        fields.getOrDefault(path, inAnyCase.get(path.toLowerCase(Locale.ROOT))));
  }

  public void allowOtherFields(boolean allow) {
    contract.allowOtherFields(allow);
  }

  /** Says whether a query may have made the table, so that it cannot show what is never null. */
  public void mayBeDerived(boolean derived) {
    contract.mayBeDerived(derived);
  }

  /** Makes these the next columns of the primary key. */
  public void addToPrimaryKey(List<FieldDraft> columns) {
    primaryKey.addAll(columns);
  }

  public void uniqueKey(List<FieldDraft> columns) {
    contract.uniqueKey(paths(columns));
  }

  private static String[] paths(List<FieldDraft> columns) {
    return columns.stream().map(FieldDraft::path).distinct().toArray(String[]::new);
  }

  ExpectedSchema build() {
    fields.values().forEach(field -> contract.field(field.build()));
    return (primaryKey.isEmpty() ? contract : contract.primaryKey(paths(primaryKey))).build();
  }
}
