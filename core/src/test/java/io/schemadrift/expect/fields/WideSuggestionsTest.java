package io.schemadrift.expect.fields;

import static io.schemadrift.diff.Sketch.column;
import static io.schemadrift.diff.Sketch.table;
import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.expect.ExpectedSchema;
import io.schemadrift.model.Table;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A wide table is searched through an index, which must find what comparing every name would. */
class WideSuggestionsTest {
  private static Optional<String> suggestion(String missing, Table.Builder table) {
    return ExpectedSchema.builder()
        .field(missing)
        .build()
        .violations(table.build())
        .get(0)
        .suggestion();
  }

  private static Table.Builder crowd() {
    return table(
        "t",
        IntStream.range(0, 400).mapToObj(i -> "order_metric_" + i + " int").toArray(String[]::new));
  }

  private static Table.Builder amid(Table.Builder table) {
    IntStream.range(0, 50).forEach(i -> table.column(column("z" + i + " int").build()));
    return table;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          o_custkey           | o_cust_key int        | o_cust_key
          quantity            | qty int               | qty
          adress              | address int           | address
          category            | categories int        | categories
          date_of_birth       | dob int               | dob
          order_total         | totalOrder int        | totalOrder
          name                | username int          | username
          zip                 | home struct<zip:int>  | home.zip
          home.zip            | home_zip int          | home_zip
          home.zip            | home struct<zips:int> | home.zips
          """)
  void aNameIsFoundAmongHundreds(String missing, String column, String expected) {
    assertThat(suggestion(missing, amid(crowd().column(column(column).build()))))
        .contains(expected);
  }

  @Test
  void aFormerNameBeatsEveryLikeness() {
    Table.Builder table =
        crowd().column(column("total int").formerNames(List.of("order_metric")).build());
    assertThat(suggestion("order_metric", amid(table))).contains("total");
    assertThat(suggestion("weight", crowd())).isEmpty();
  }
}
