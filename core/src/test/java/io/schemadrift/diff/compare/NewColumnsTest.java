package io.schemadrift.diff.compare;

import static io.schemadrift.diff.Sketch.database;
import static io.schemadrift.diff.Sketch.diff;
import static io.schemadrift.diff.Sketch.facts;
import static io.schemadrift.diff.Sketch.table;
import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Differ;
import io.schemadrift.json.SchemaJson;
import io.schemadrift.model.Table;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NewColumnsTest {
  /** A listener gets its changes from a history, so they must give the same once stored. */
  private static List<String> newColumns(Diff diff, String... names) {
    List<String> found = in(diff, names);
    assertThat(in(SchemaJson.readDiff(SchemaJson.write(diff)), names)).isEqualTo(found);
    return found;
  }

  private static List<String> in(Diff diff, String... names) {
    return diff.changes().stream().flatMap(change -> change.newColumns(names).stream()).toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a int #1                | a int #1;Work_EMAIL text #2;b int #3  | Work_EMAIL
          contact text #1         | email text #1                         | email
          email text #1           | contact text #1                       |
          email text #1           | email int! #1                         |
          email text #1           | email text #2                         |
          a int #1;email text #2  | a int #1                              |
          a int #1                | a int #1;b struct<email:text> #2      | b.email
          b struct<a:int> #1      | b struct<a:int,email:text> #1         | b.email
          b text #1               | b struct<email:text> #1               | b.email
          b array<int> #1         | b array<struct<email:text>> #1        | b.element.email
          b struct<email:text> #1 | c struct<email:text> #1               |
          a int #1                | a int #1;b map<text,text> #2          |
          """)
  void aChangeOfAColumnGivesTheNamesThatItBrings(String before, String after, String expected) {
    Diff diff = diff(table("t #1", before.split(";", -1)), table("t #1", after.split(";", -1)));

    assertThat(diff.changes()).isNotEmpty();
    assertThat(newColumns(diff, "*email*", "*key*"))
        .isEqualTo(expected == null ? List.of() : List.of(expected));
  }

  @Test
  void aNewTableBringsAllItsColumns() {
    Diff diff = Differ.standard().diff(database(), database(table("staff", "id int", "SSN text")));

    assertThat(newColumns(diff)).containsExactly("id", "SSN");
    assertThat(newColumns(diff, "*ssn*")).containsExactly("SSN");
  }

  @Test
  void aRenamedTableBringsNone() {
    Diff diff = diff(table("staff #1", "ssn text"), table("people #1", "ssn text"));

    assertThat(facts(diff)).containsExactly("table_renamed people");
    assertThat(newColumns(diff)).isEmpty();
  }

  @Test
  void aViewThatReplacesATableBringsThoseThatTheTableLacked() {
    Diff diff =
        diff(table("t", "ssn text"), table("t", "ssn text", "email text").kind(Table.Kind.VIEW));

    assertThat(facts(diff)).containsExactly("table_kind_changed t");
    assertThat(newColumns(diff)).containsExactly("email");
  }
}
