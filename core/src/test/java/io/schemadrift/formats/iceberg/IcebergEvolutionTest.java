package io.schemadrift.formats.iceberg;

import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.diff.Change;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Differ;
import io.schemadrift.formats.IcebergSchemas;
import io.schemadrift.formats.Tables;
import io.schemadrift.model.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.iceberg.Schema;
import org.apache.iceberg.UpdateSchema;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.inmemory.InMemoryCatalog;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;
import org.junit.jupiter.api.Test;

/** Iceberg applies one operation at a time, and the diff has to name exactly that one. */
class IcebergEvolutionTest {
  private static final int SCHEMAS = 1_000;
  private static final int STEPS = 3;
  private static final List<Type> SCALARS =
      List.of(
          Types.IntegerType.get(),
          Types.FloatType.get(),
          Types.DecimalType.of(9, 2),
          Types.LongType.get(),
          Types.StringType.get(),
          Types.TimestampType.withZone(),
          Types.FixedType.ofLength(4));

  /** A field, element or value, with the fields beside it, and the field that holds its type. */
  private record Site(String parent, NestedField field, List<NestedField> siblings, String holder) {
    String path() {
      return join(parent, field.name());
    }

    boolean isField() {
      return !siblings.isEmpty();
    }
  }

  /** What was done, and the paths of which a right diff names one. */
  private record Expected(ChangeType type, Set<String> paths) {}

  private final Random random = new Random(8);
  private final AtomicInteger ids = new AtomicInteger();

  @Test
  void theDiffNamesExactlyTheOperation() throws Exception {
    Map<String, Integer> counts = new TreeMap<>();
    try (InMemoryCatalog catalog = new InMemoryCatalog()) {
      catalog.initialize("test", Map.of());
      catalog.createNamespace(Namespace.of("lake"));
      for (int i = 0; i < SCHEMAS; i++) {
        TableIdentifier name = TableIdentifier.of("lake", "t" + i);
        org.apache.iceberg.Table table = catalog.createTable(name, new Schema(struct(0).fields()));
        Table before = Tables.of(table);
        for (int step = 0; step < STEPS; step++) {
          UpdateSchema update = table.updateSchema();
          Expected expected = null;
          while (expected == null) {
            expected = operate(update, table.schema());
          }
          update.commit();
          Table after = IcebergSchemas.table(Tables.NAME, Tables.metadata(table));
          Diff diff = Differ.standard().diff(before, after);
          assertThat(diff.changes()).as("schema %d: %s", i, expected).hasSize(1);
          assertThat(diff.warnings()).isEmpty();
          Change change = diff.changes().get(0);
          assertThat(change.type()).as("schema %d", i).isEqualTo(expected.type());
          assertThat(change.columnName().orElseThrow()).as("schema %d", i).isIn(expected.paths());
          if (change.type() == ChangeType.COLUMN_RENAMED) {
            assertThat(change.confidence()).hasValue(1);
          }
          counts.merge(
              change.type() + (change.columnPath().size() > 1 ? " nested" : ""), 1, Integer::sum);
          before = after;
        }
      }
    }
    assertThat(counts)
        .hasSize(12)
        .allSatisfy((operation, count) -> assertThat(count).isGreaterThan(30));
  }

  /** Null if the drawn operation does not apply to the drawn site. */
  private Expected operate(UpdateSchema update, Schema schema) {
    List<Site> sites = new ArrayList<>();
    collect(schema.asStruct(), "", "", sites);
    Site site = pick(sites);
    int operation = random.nextInt(6);
    if (operation == 0) {
      return promote(update, site);
    }
    if (operation == 1 && site.field().isRequired()) {
      update.makeColumnOptional(site.path());
      return new Expected(ChangeType.COLUMN_NULLABILITY_CHANGED, Set.of(site.path()));
    }
    if (!site.isField()) {
      return null;
    }
    String name = "f" + ids.incrementAndGet();
    if (operation == 2) {
      update.addColumn(site.parent().isEmpty() ? null : site.parent(), name, type(2));
      return new Expected(ChangeType.COLUMN_ADDED, Set.of(join(site.parent(), name)));
    }
    if (operation == 3) {
      update.renameColumn(site.path(), name);
      return new Expected(ChangeType.COLUMN_RENAMED, Set.of(join(site.parent(), name)));
    }
    if (operation == 4 && site.siblings().size() > 1) {
      update.deleteColumn(site.path());
      return new Expected(ChangeType.COLUMN_REMOVED, Set.of(site.path()));
    }
    return operation == 5 ? move(update, site) : null;
  }

  private static Expected promote(UpdateSchema update, Site site) {
    Type type = site.field().type();
    Type.PrimitiveType wider =
        switch (type.typeId()) {
          case INTEGER -> Types.LongType.get();
          case FLOAT -> Types.DoubleType.get();
          case DECIMAL -> Types.DecimalType.of(((Types.DecimalType) type).precision() + 1, 2);
          default -> null;
        };
    if (wider == null) {
      return null;
    }
    update.updateColumn(site.path(), wider);
    return new Expected(ChangeType.COLUMN_TYPE_CHANGED, Set.of(site.holder()));
  }

  private Expected move(UpdateSchema update, Site site) {
    int from = site.siblings().indexOf(site.field());
    int to = random.nextInt(site.siblings().size());
    String other = join(site.parent(), site.siblings().get(to).name());
    if (from == to) {
      return null;
    } else if (to == 0) {
      update.moveFirst(site.path());
    } else if (to < from) {
      update.moveBefore(site.path(), other);
    } else {
      update.moveAfter(site.path(), other);
    }
    // When neighbours swap, either of them has moved.
    return new Expected(
        ChangeType.COLUMN_MOVED,
        Math.abs(from - to) == 1 ? Set.of(site.path(), other) : Set.of(site.path()));
  }

  private static void collect(Type type, String path, String holder, List<Site> sites) {
    if (!type.isNestedType()) {
      return;
    }
    List<NestedField> fields = type.asNestedType().fields();
    for (NestedField field : fields) {
      // Iceberg lets nobody change a map's key.
      if (!field.name().equals("key")) {
        Site site =
            type.isStructType()
                ? new Site(path, field, fields, join(path, field.name()))
                : new Site(path, field, List.of(), holder);
        sites.add(site);
        collect(field.type(), site.path(), site.holder(), sites);
      }
    }
  }

  private Types.StructType struct(int depth) {
    List<NestedField> fields = new ArrayList<>();
    for (int count = 2 + random.nextInt(4); count > 0; count--) {
      int id = ids.incrementAndGet();
      Type type = type(depth + 1);
      fields.add(
          random.nextBoolean()
              ? NestedField.required(id, "f" + id, type)
              : NestedField.optional(id, "f" + id, type));
    }
    return Types.StructType.of(fields);
  }

  private Type type(int depth) {
    return switch (depth > 3 ? -1 : random.nextInt(8)) {
      case 0 -> struct(depth);
      case 1 -> Types.ListType.ofRequired(ids.incrementAndGet(), type(depth + 1));
      case 2 ->
          Types.MapType.ofRequired(
              ids.incrementAndGet(),
              ids.incrementAndGet(),
              Types.StringType.get(),
              type(depth + 1));
      default -> pick(SCALARS);
    };
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static String join(String parent, String name) {
    return parent.isEmpty() ? name : parent + "." + name;
  }
}
