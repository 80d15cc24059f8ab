package io.schemadrift.diff;

import io.schemadrift.model.Column;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Fact;
import io.schemadrift.model.Generation;
import io.schemadrift.model.Index;
import io.schemadrift.model.Observed;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * Seeded snapshots of one database, in which everything is known and ids are used as engines do.
 */
public final class RandomSchemas {
  private static final List<String> SCHEMAS = List.of("app", "App", "a.b");
  private static final List<String> TABLES = List.of("t", "u", "v", "T", "it's 100%", "x.y");
  private static final List<String> COLUMNS = List.of("a", "b", "c", "d", "e", "A", "größe", "p.q");
  private static final List<String> TYPES =
      List.of(
          "integer",
          "bigint",
          "text",
          "varchar(9)",
          "numeric(8,2)",
          "date",
          "integer[]",
          "enum('x','y')");

  private final Random random;
  private final boolean withIdentities;

  public RandomSchemas(long seed) {
    random = new Random(seed);
    withIdentities = random.nextBoolean();
  }

  /** Each call draws from the same few names and ids, so two snapshots overlap in every way. */
  public Snapshot next() {
    List<String> schemas = some(SCHEMAS, 1, 3);
    Snapshot.Builder snapshot = Snapshot.builder().engine("engine").origin("instance");
    schemas.forEach(snapshot::schema);
    List<String> names = some(TABLES, 0, 6);
    List<String> ids = ids(7);
    for (int i = 0; i < names.size(); i++) {
      String schema =
          rarely() ? one(schemas) : schemas.stream().sorted().toList().get(schemas.size() - 1);
      snapshot.table(
          table(
              TableName.of(schema, names.get(i)),
              rarely() ? ids.get(i) + "r" : names.get(i),
              rarely() && i == 0));
    }
    return snapshot.build();
  }

  private Table table(TableName name, String id, boolean sharesId) {
    Table.Kind kind = rarely() ? one(List.of(Table.Kind.values())) : Table.Kind.TABLE;
    List<Column> columns = columns(2);
    List<String> names = columns.stream().map(Column::name).toList();
    Table.Builder table =
        Table.builder(name)
            .kind(kind)
            .identity(withIdentities ? (sharesId ? "shared" : id) : null)
            .columns(columns)
            .constraints(List.of())
            .indexes(List.of())
            .comment(maybe("one", "two"))
            .partitioning(maybe("RANGE (k)", "HASH (k)"))
            .viewDefinition(
                kind.isView()
                    ? Observed.of(one(List.of("select 1", "select 2")))
                    : Observed.none());
    if (kind.isView()) {
      table.fact(Fact.VIEW_ERROR, rarely() ? "no such table" : null);
    } else {
      table.fact(Fact.REPLICA_IDENTITY, rarely() ? one(List.of("full", "nothing")) : null);
    }
    if (random.nextBoolean()) {
      table.constraint(Constraint.primaryKey(one(names)));
    }
    if (rarely()) {
      table.constraint(Constraint.unique(some(names, 1, 2).toArray(String[]::new)));
    }
    if (rarely()) {
      table.constraint(Constraint.check('"' + one(names) + "\" > 0"));
    }
    if (rarely()) {
      table.constraint(
          Constraint.foreignKey(
              List.of(one(names)), TableName.of("elsewhere", one(TABLES)), List.of("id")));
    }
    for (int i = random.nextInt(3); i > 0; i--) {
      table.index(Index.on(one(names)));
    }
    return table.build();
  }

  private List<Column> columns(int depth) {
    List<String> names = some(COLUMNS, 1, 7);
    List<String> ids = ids(8);
    List<Column> columns = new ArrayList<>();
    for (String name : names) {
      boolean nested = depth > 0 && name.equals("a") && !rarely();
      boolean generated = rarely();
      columns.add(
          Column.builder(
                  name,
                  nested
                      ? DataType.builder("struct").fields(columns(depth - 1)).build()
                      : DataType.parse(one(TYPES)))
              .identity(withIdentities ? ids.get(columns.size()) : null)
              .nullable(!rarely())
              .defaultValue(generated ? Observed.none() : maybe("1", "2"))
              .generation(
                  Observed.of(
                      generated
                          ? Generation.of(Generation.Kind.STORED, one(List.of("1", "2")))
                          : null))
              .comment(maybe("one", "two"))
              .build());
    }
    return columns;
  }

  private List<String> ids(int count) {
    return some(IntStream.range(0, count).mapToObj(String::valueOf).toList(), count, count);
  }

  private Observed<String> maybe(String... values) {
    return rarely() ? Observed.of(one(List.of(values))) : Observed.none();
  }

  private boolean rarely() {
    return random.nextInt(5) == 0;
  }

  private <T> T one(List<T> items) {
    return items.get(random.nextInt(items.size()));
  }

  private List<String> some(List<String> items, int least, int most) {
    List<String> shuffled = new ArrayList<>(items);
    Collections.shuffle(shuffled, random);
    return shuffled.subList(0, Math.min(items.size(), least + random.nextInt(most - least + 1)));
  }
}
