package io.schemadrift.json;

import io.schemadrift.diff.Audience;
import io.schemadrift.diff.Change;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Impact;
import io.schemadrift.model.Column;
import io.schemadrift.model.ColumnOrder;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Generation;
import io.schemadrift.model.Index;
import io.schemadrift.model.Nullability;
import io.schemadrift.model.ObjectAttribute;
import io.schemadrift.model.ObjectKind;
import io.schemadrift.model.Observed;
import io.schemadrift.model.SchemaObject;
import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import io.schemadrift.model.Warning;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Anything that the model's builders allow, with names that are hard on a file format. */
public final class OddValues {
  private static final String[] TEXTS = {
    "id",
    "ID",
    "a.b",
    "",
    " ",
    "\"",
    "\\",
    "'x'",
    "größe",
    "名前",
    "\uD83D\uDE00",
    "\uD83D",
    "\uDE00x",
    "a\nb\r\n",
    "\n<<<<<<< HEAD",
    "\u0000",
    "\u2028",
    "\uFEFF",
    "null",
    "%_*?",
    "element",
    "tables"
  };
  private static final String[] SPELLINGS = {
    "int",
    "INT UNSIGNED",
    "text",
    "varchar(20)",
    "varchar(5) collate \"C\"",
    "numeric(12,2)",
    "",
    "text[]",
    "enum('a','b')",
    "set('a')",
    "struct<a:int,b:string not null>",
    "map<text,int>",
    "union(a int)",
    "timestamp(3) with time zone",
    "public.mood",
    "geometry(Point,4326)",
    "(("
  };
  private static final String[] PATTERNS = {"*.*", "*", "i?", "\"a.b\".*", "*.*i*", "*.ID", "x.*"};

  private final Random random;

  public OddValues(long seed) {
    random = new Random(seed);
  }

  Snapshot snapshot() {
    Snapshot.Builder snapshot = Snapshot.builder().schemaless(oneIn(4)).scope(scope());
    snapshot.database(maybe(this::text)).engine(maybe(this::text)).origin(maybe(this::text));
    some(2, this::text).forEach(snapshot::schema);
    some(1, this::text).forEach(snapshot::systemSchema);
    some(2, this::warning).forEach(snapshot::warning);
    some(4, this::tableName).stream().distinct().forEach(name -> snapshot.table(table(name)));
    snapshot.objects(some(2, () -> pick(ObjectKind.values())), List.of());
    some(3, this::text).stream().distinct().forEach(name -> snapshot.object(object(name)));
    return snapshot.build();
  }

  private SchemaObject object(String name) {
    SchemaObject.Builder object = SchemaObject.builder(pick(ObjectKind.values()), text(), name);
    some(1, this::tableName).forEach(object::table);
    for (ObjectAttribute attribute : some(3, () -> pick(ObjectAttribute.values()))) {
      object.attribute(attribute, some(attribute.shape().isPlural() ? 3 : 1, this::text));
    }
    object
        .signature(maybe(this::text))
        .identity(maybe(this::text))
        .usedBy(some(2, this::tableName));
    return object.definition(observed(this::text)).comment(observed(this::text)).build();
  }

  Diff diff() {
    return Diff.of(some(5, this::change), some(2, this::warning));
  }

  private Change change() {
    ChangeType type = pick(ChangeType.values());
    Change.Builder change;
    if (type.name().startsWith("SCHEMA_")) {
      change = Change.builder(type, text());
    } else if (type.isOfObject()) {
      change = oneIn(2) ? Change.builder(type, text()) : Change.builder(type, tableName());
      change.objects(maybe(() -> object(text())), object(text())).aspects(some(2, this::text));
    } else if (type == ChangeType.INDEX_RENAMED) {
      change = Change.builder(type, tableName()).index(index()).indexBefore(index());
    } else if (type.name().startsWith("COLUMN_")
        || (type == ChangeType.COMMENT_CHANGED && oneIn(2))) {
      change = Change.builder(type, tableName()).columnPath(atLeastOne(this::text));
      change.columns(maybe(() -> column(text(), 2)), maybe(() -> column(text(), 2)));
      change.positions(maybe(() -> random.nextInt(9)), maybe(() -> random.nextInt(9)));
    } else {
      change = Change.builder(type, tableName());
      change.tables(maybe(() -> table(tableName())), maybe(() -> table(tableName())));
      change.constraint(maybe(() -> constraint(pick(Constraint.Kind.values()))));
      change.index(maybe(this::index));
    }
    if (oneIn(2)) {
      change.confidence(oneIn(3) ? 1 : random.nextDouble());
    }
    for (Audience audience : Audience.values()) {
      change.impact(audience, pick(Impact.values()), text());
    }
    return change.evidence(some(2, this::text)).mayBeLostAccess(oneIn(4)).build();
  }

  private Scope scope() {
    Scope scope = oneIn(3) ? Scope.include(pick(PATTERNS), pick(PATTERNS)) : Scope.all();
    scope = oneIn(20) ? Scope.table(tableName()) : scope;
    scope = oneIn(5) ? scope.exclude(pick(PATTERNS)) : scope;
    return oneIn(3) ? scope.intersect(scope()) : scope;
  }

  private Warning warning() {
    return oneIn(2) ? Warning.of(text(), text()) : Warning.of(text(), tableName(), text());
  }

  TableName tableName() {
    return TableName.of(text(), text());
  }

  public Table table(TableName name) {
    Table.Builder table = Table.builder(name).mayHideColumns().kind(pick(Table.Kind.values()));
    if (!oneIn(6)) {
      table.columns(columns(3));
    }
    if (oneIn(2)) {
      table.columnOrder(pick(ColumnOrder.values()));
    }
    if (oneIn(2)) {
      table.constraints(List.of());
      for (Constraint.Kind kind : Constraint.Kind.values()) {
        if (oneIn(2)) {
          table.constraint(constraint(kind));
        } else if (oneIn(3)) {
          table.unknownConstraints(kind);
        }
      }
    }
    if (oneIn(2)) {
      table.indexes(some(2, this::index));
    }
    Stream.of(Table.Trait.values()).forEach(trait -> table.trait(trait, oneIn(3)));
    table.comment(observed(this::text)).viewDefinition(observed(this::text));
    table.partitioning(observed(this::text)).identity(maybe(this::text)).uuid(maybe(this::text));
    return table.engine(maybe(() -> pick("h2", "avro"))).origin(maybe(this::text)).build();
  }

  private Constraint constraint(Constraint.Kind kind) {
    Constraint.Builder constraint = Constraint.builder(kind).name(maybe(this::text));
    some(2, this::text).forEach(constraint::option);
    if (kind == Constraint.Kind.CHECK || kind == Constraint.Kind.EXCLUSION) {
      return constraint.expression(text()).build();
    }
    List<String> columns = atLeastOne(this::text);
    if (kind == Constraint.Kind.FOREIGN_KEY) {
      constraint.references(tableName(), oneIn(2) ? columns : List.of());
      some(1, () -> pick(Constraint.Action.values())).forEach(constraint::onDelete);
      some(1, () -> pick(Constraint.Action.values())).forEach(constraint::onUpdate);
    }
    return constraint.columns(columns).build();
  }

  private Index index() {
    Index.Builder index = Index.builder().name(maybe(this::text)).unique(oneIn(2));
    atLeastOne(() -> oneIn(3) ? Index.Key.expression(text()) : Index.Key.column(text()))
        .forEach(key -> index.key(key.descending(oneIn(3)).options(maybe(this::text))));
    some(2, this::text).forEach(index::option);
    index.includedColumns(some(2, this::text));
    return index.predicate(maybe(this::text)).method(maybe(this::text)).build();
  }

  private List<Column> columns(int depth) {
    return some(2 * depth, this::text).stream().distinct().map(n -> column(n, depth)).toList();
  }

  private Column column(String name, int depth) {
    return Column.builder(name, type(depth))
        .nullability(pick(Nullability.values()))
        .defaultValue(observed(this::text))
        .generation(observed(this::generation))
        .comment(observed(this::text))
        .identity(maybe(this::text))
        .formerNames(some(1, this::text))
        .build();
  }

  private Generation generation() {
    Generation.Kind kind = pick(Generation.Kind.values());
    return oneIn(2) ? Generation.of(kind) : Generation.of(kind, text());
  }

  private DataType type(int depth) {
    String spelling = pick(SPELLINGS);
    if (depth == 0 || oneIn(4)) {
      return DataType.parse(spelling);
    }
    if (oneIn(3)) {
      return DataType.builder(spelling).collation(observed(this::text)).build();
    }
    DataType.Builder type =
        switch (random.nextInt(3)) {
          case 0 -> DataType.builder(spelling);
          case 1 -> DataType.builder(spelling, pick(DataType.Kind.values()));
          default -> DataType.domain(text(), type(depth - 1), some(2, this::text)).toBuilder();
        };
    for (int settings = random.nextInt(4); settings > 0; settings--) {
      switch (random.nextInt(10)) {
        case 0 -> type.length(random.nextLong(Long.MAX_VALUE));
        case 1 -> type.precision(random.nextInt(40)).scale(random.nextInt(-5, 5));
        case 2 -> type.fixedLength(oneIn(2)).unsigned(oneIn(2)).timeZone(oneIn(2));
        case 3 -> type.collation(observed(this::text));
        case 4 -> type.labels(some(3, this::text));
        case 5 -> type.element(column("e", depth - 1));
        case 6 -> type.entries(column("k", depth - 1), column("v", depth - 1));
        case 7 -> type.fields(columns(depth - 1));
        case 8 -> type.unbounded();
        default -> type.identity(text());
      }
    }
    return type.build();
  }

  private <T extends Serializable> Observed<T> observed(Supplier<T> value) {
    return oneIn(3) ? Observed.unknown() : Observed.of(maybe(value));
  }

  private String text() {
    return pick(TEXTS);
  }

  private <T> T maybe(Supplier<T> value) {
    return oneIn(2) ? value.get() : null;
  }

  private <T> List<T> some(int most, Supplier<T> value) {
    List<T> values = new ArrayList<>();
    for (int count = random.nextInt(most + 1); count > 0; count--) {
      values.add(value.get());
    }
    return values;
  }

  private <T> List<T> atLeastOne(Supplier<T> value) {
    List<T> values = some(2, value);
    values.add(value.get());
    return values;
  }

  @SafeVarargs
  private <T> T pick(T... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private boolean oneIn(int chances) {
    return random.nextInt(chances) == 0;
  }
}
