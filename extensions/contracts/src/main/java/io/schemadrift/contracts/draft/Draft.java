package io.schemadrift.contracts.draft;

import io.schemadrift.contracts.tree.Value;
import io.schemadrift.expect.Contracts;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The tables of one file, and the parts of it that were skipped. */
public final class Draft {
  private static final int MOST_FIELDS = 1_000_000;
  private static final int MOST_NOTED = 30;
  private static final int LONGEST_NOTED = 100;

  private final List<TableDraft> tables = new ArrayList<>();
  private final Set<String> skipped = new LinkedHashSet<>();
  private int fields;

  /** Starts the contract of a table. An empty schema is any. */
  public TableDraft table(String schema, String name) {
    TableDraft table = new TableDraft(this, schema, name);
    tables.add(table);
    return table;
  }

  /** A few versions of a model, or a type with many fields, make many fields of a small file. */
  void countField(Value source) {
    if (++fields > MOST_FIELDS) {
      throw source.error("it has more than the limit of 1,000,000 fields");
    }
  }

  /** Names a part in the note. */
  public void skip(String part) {
    String brief = part.length() > LONGEST_NOTED ? part.substring(0, LONGEST_NOTED) + "..." : part;
    skipped.add(skipped.size() < MOST_NOTED || skipped.contains(brief) ? brief : "more");
  }

  /**
   * Names each key that is not known, so that a mistyped one shows too.
   *
   * @param known in lower case: the keys that are read, and those that only describe
   */
  public void skipOtherKeys(Value mapping, Set<String> known) {
    for (String key : mapping.keys()) {
      if (!known.contains(key.toLowerCase(Locale.ROOT)) && !mapping.get(key).isEmpty()) {
        skip(key);
      }
    }
  }

  public Contracts build() {
    return Contracts.of(tables.stream().map(TableDraft::build).toList(), List.copyOf(skipped));
  }
}
