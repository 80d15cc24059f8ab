package io.schemadrift.json.codec;

import io.schemadrift.diff.Audience;
import io.schemadrift.diff.Change;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.Diff;
import io.schemadrift.diff.compare.OldNames;
import io.schemadrift.json.document.JsonFormat;
import io.schemadrift.json.document.JsonOutput;
import io.schemadrift.json.tree.Node;
import io.schemadrift.model.SchemaObject;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The document of a diff. */
public final class DiffJson implements JsonFormat.Reading<Diff> {
  public static final JsonFormat<Diff> FORMAT =
      new JsonFormat<>(
          "diff",
          SnapshotJson.VERSION,
          List.of("changes", "warnings"),
          DiffJson::new,
          DiffJson::write);

  private final SharedValues shared = new SharedValues();
  private final List<Change> changes = new ArrayList<>();

  private DiffJson() {}

  static void write(JsonOutput out, Diff diff) throws IOException {
    ColumnWriter columns = new ColumnWriter();
    OldNames told = new OldNames(diff.changes());
    out.key("changes")
        .lines(diff.changes(), (at, change) -> writeChange(at, change, columns, told));
    out.key("warnings").lines(diff.warnings(), WarningJson::write);
  }

  private static void writeChange(
      JsonOutput out, Change change, ColumnWriter columns, OldNames told) throws IOException {
    out.since(change.type().compareTo(ChangeType.TABLE_OPTION_CHANGED) < 0 ? 1 : 2);
    out.startBlock().key("change_type").string(change.type().id());
    out.key("schema").string(change.schema());
    out.key("table").string(change.table().map(TableName::table).orElse(null));
    out.optional("object_kind", change.object().map(SchemaObject::kind), JsonOutput::word);
    out.optional("object_name", change.object().map(SchemaObject::name));
    out.optionalStrings("column_path", change.columnPath());
    out.optional("column_name", change.columnName());
    writeOldNames(out, change, told);
    DetailsWriter.write(out.key("details"), change);
    out.key("impact").startLine().key("readers").word(change.impactOn(Audience.READERS));
    out.key("writers").word(change.impactOn(Audience.WRITERS)).endObject();
    String readers = change.reasonFor(Audience.READERS);
    String writers = change.reasonFor(Audience.WRITERS);
    if (!readers.isEmpty() || !writers.isEmpty()) {
      out.key("reasons").startLine().key("readers").string(readers);
      out.key("writers").string(writers).endObject();
    }
    JsonFormat.Writing<Table> tables = (at, table) -> TableJson.write(at, table, columns, null);
    out.optional("column_before", change.columnBefore(), columns::write);
    out.optional("column_after", change.columnAfter(), columns::write);
    out.optional("object_before", change.objectBefore(), ObjectJson::write);
    out.optional("object_after", change.objectAfter(), ObjectJson::write);
    out.optional("table_before", change.tableBefore(), tables);
    out.optional("table_after", change.tableAfter(), tables).endObject();
  }

  /** Only those that no rename in the document tells, as when a history stores a change alone. */
  private static void writeOldNames(JsonOutput out, Change change, OldNames told)
      throws IOException {
    TableName table = change.oldTable().orElse(null);
    if (table != null && told.lackTableOf(change)) {
      out.since(2).key("old_schema").string(table.schema());
      out.key("old_table").string(table.table());
    }
    if (told.lackPathOf(change)) {
      out.since(2).optionalStrings("old_column_path", change.oldColumnPath());
    }
  }

  @Override
  public boolean take(Node json) {
    return changes.add(ChangeReader.read(json, shared));
  }

  @Override
  public Diff finish(Node document) {
    document.get("changes").items().forEach(this::take);
    changes.replaceAll(new OldNames(changes)::addTo);
    return Diff.of(
        changes, document.findItems("warnings").stream().map(WarningJson::read).toList());
  }
}
