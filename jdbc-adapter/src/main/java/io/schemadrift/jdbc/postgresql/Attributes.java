package io.schemadrift.jdbc.postgresql;

import static io.schemadrift.jdbc.catalog.CatalogChangedException.unlessPresent;

import io.schemadrift.model.Fact;
import io.schemadrift.model.Generation;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The columns of a table, or the fields of a composite type, by their numbers. */
final class Attributes {
  /** A dropped column leaves a gap. */
  private final List<@Nullable Attribute> byNumber = new ArrayList<>(24);

  void add(Attribute attribute) {
    if (byNumber.size() == attribute.number - 1) {
      byNumber.add(attribute);
      return;
    }
    while (byNumber.size() < attribute.number) {
      byNumber.add(null);
    }
    byNumber.set(attribute.number - 1, attribute);
  }

  Attribute get(long number) throws SQLException {
    return unlessPresent(
        number >= 1 && number <= byNumber.size() ? byNumber.get((int) number - 1) : null);
  }

  List<String> names(long[] numbers) throws SQLException {
    String[] names = new String[numbers.length];
    for (int i = 0; i < names.length; i++) {
      names[i] = get(numbers[i]).name;
    }
    return List.of(names);
  }

  List<Attribute> inOrder() {
    List<Attribute> present = new ArrayList<>(byNumber);
    present.removeIf(Objects::isNull);
    return present;
  }

  /** A row of pg_attribute, to which later queries add. */
  static final class Attribute {
    final int number;
    final String name;
    final Types.Use type;
    final boolean notNull;
    Generation.@Nullable Kind generation;
    @Nullable String expression;
    @Nullable String comment;
    Map<Fact, String> facts = Map.of();

    Attribute(int number, String name, Types.Use type, boolean notNull) {
      this.number = number;
      this.name = name;
      this.type = type;
      this.notNull = notNull;
    }
  }
}
