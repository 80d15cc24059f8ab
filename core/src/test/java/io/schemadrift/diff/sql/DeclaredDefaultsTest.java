package io.schemadrift.diff.sql;

import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.diff.Differ;
import io.schemadrift.model.Column;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DeclaredDefaultsTest {
  private static Table table(String type, String defaultValue) {
    return Table.builder(TableName.of("app", "t"))
        .column(Column.builder("a", DataType.parse(type)).defaultValue(defaultValue).build())
        .build();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '@',
      textBlock =
          """
      timestamptz | '2020-01-01 10:00:00+02' | '2020-01-01 08:00:00+00'::timestamp with time zone | true
      timestamptz | '2020-01-01 09:00:00+00' | '2020-01-01 10:00:00+00'::timestamp with time zone | false
      timestamp   | '2020-01-01T10:00'       | TIMESTAMP '2020-01-01 10:00:00'                    | true
      timestamp   | '2020-01-01'             | TIMESTAMP '2020-01-01 00:00:00'                    | true
      timestamp   | '2020-01-01'             | TIMESTAMP '2020-01-01 00:00:01'                    | false
      timestamp   | 'infinity'               | '-infinity'::timestamp                             | false
      timestamp   | now()                    | LOCALTIMESTAMP                                     | true
      timestamp   | '2020-01-01'             | LOCALTIMESTAMP                                     | false
      boolean     | 'yes'                    | true                                               | true
      boolean     | 'off'                    | true                                               | false
      time        | '10:00'                  | '10:00:00'::time without time zone                 | true
      time        | '10:00'                  | '10:01:00'::time without time zone                 | false
      interval    | '24 hours'               | '24:00:00'::interval                               | true
      jsonb       | '{"a":1}'                | '{"a": 1}'::jsonb                                  | true
      jsonb       | '{}'                     | '[]'::jsonb                                        | false
      uuid | 'A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11' | 'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11'::uuid | true
      """)
  void anEnginesSpellingOfADeclaredDefaultIsNoChange(
      String type, String declared, String stored, boolean same) {
    Snapshot live = Snapshot.builder().engine("postgresql").table(table(type, stored)).build();
    assertThat(Differ.standard().diff(Snapshot.of(table(type, declared)), live).isEmpty())
        .isEqualTo(same);
  }
}
