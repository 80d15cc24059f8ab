package io.schemadrift.json.codec;

import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.Impact;
import io.schemadrift.json.CheckedInFiles;
import io.schemadrift.json.SchemaJson;
import io.schemadrift.model.ColumnOrder;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Fact;
import io.schemadrift.model.Generation;
import io.schemadrift.model.ObjectAttribute;
import io.schemadrift.model.ObjectKind;
import io.schemadrift.model.Table;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Each version has checked-in files, and between them they use every key and word that is read. */
class FormatCoverageTest {
  @Test
  void ofSnapshots() throws IOException {
    CheckedInFiles file = CheckedInFiles.all(SchemaJson.class, SnapshotJson.FORMAT);

    file.usesKeys(ScopeJson.KEYS, "scope");
    file.usesKeys(WarningJson.KEYS, "warnings");
    file.usesKeys(TableJson.KEYS, "tables");
    file.usesKeys(ColumnReader.KEYS, "columns");
    file.usesKeys(TypeReader.KEYS, "type");
    file.usesKeys(GenerationJson.KEYS, "generation");
    file.usesKeys(ProfileJson.KEYS, "profile");
    file.usesKeys(ConstraintJson.KEYS, "constraints");
    file.usesKeys(ConstraintJson.REFERENCE_KEYS, "references");
    file.usesKeys(IndexJson.KEYS, "indexes");
    file.usesKeys(IndexJson.KEYS_OF_A_KEY, "keys");

    file.usesKeys(ObjectJson.KEYS, "objects");
    file.usesKeys(
        Arrays.stream(ObjectAttribute.values()).map(ObjectAttribute::id).toList(), "attributes");
    file.usesWords(ObjectKind.class, "objects.kind");
    file.usesWords(Table.Kind.class, "tables.kind");
    file.usesWords(Table.Trait.class, "tables.traits");
    file.usesWords(Fact.class, "tables.facts_read");
    file.usesWords(TableJson.Aspect.class, "tables.read");
    file.usesWords(ColumnOrder.class, "tables.column_order");
    file.usesWords(ColumnAspect.class, "tables.read_per_column");
    file.usesWords(ColumnAspect.class, "columns.unknown");
    file.usesWords(DataType.Kind.class, "type.kind");
    file.usesWords(Generation.Kind.class, "columns.generation", "generation.kind");
    file.usesWords(Constraint.Kind.class, "constraints.kind");
    file.usesWords(Constraint.Action.class, "constraints.on_delete", "constraints.on_update");
  }

  @Test
  void ofDiffs() throws IOException {
    CheckedInFiles file = CheckedInFiles.all(SchemaJson.class, DiffJson.FORMAT);

    file.usesKeys(ChangeReader.KEYS, "changes");
    file.usesKeys(Details.KEYS, "details");
    file.usesKeys(WarningJson.KEYS, "warnings");

    file.usesWords(ChangeType.class, "changes.change_type");
    file.usesWords(Impact.class, "impact.readers", "impact.writers");
  }

  @Test
  void ofTables() throws IOException {
    CheckedInFiles.all(SchemaJson.class, TableJson.FORMAT)
        .usesKeys(List.of("engine", "origin"), "table");
  }
}
