package io.schemadrift.expect.versions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.schemadrift.diff.Audience;
import io.schemadrift.diff.Impact;
import io.schemadrift.expect.ContractChange;
import io.schemadrift.expect.ContractDiff;
import io.schemadrift.expect.ContractJson;
import io.schemadrift.expect.ContractReport;
import io.schemadrift.expect.Contracts;
import io.schemadrift.expect.ExpectedSchema;
import io.schemadrift.report.JUnitReport;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ContractVersionsTest {
  private static Contracts contract(String members) {
    return Contracts.of(
        ContractJson.read(
            ("{'format_version': 2, " + members + "}").replace('\'', '"').replace('^', '\'')));
  }

  private static Contracts field(@Nullable String members) {
    return contract(
        members == null ? "'fields': []" : "'fields': [{'name': 'a', " + members + "}]");
  }

  /** Each change as READERS/WRITERS. */
  private static String impacts(Contracts before, Contracts after) {
    List<ContractChange> changes = before.diff(after).changes();
    for (ContractChange change : changes) {
      for (Audience audience : Audience.values()) {
        assertThat(change.reasonFor(audience).isEmpty())
            .isEqualTo(change.impactOn(audience) == Impact.SAFE);
      }
    }
    return changes.isEmpty()
        ? "none"
        : changes.stream()
            .map(
                change ->
                    change.impactOn(Audience.READERS) + "/" + change.impactOn(Audience.WRITERS))
            .collect(Collectors.joining(" "));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
                                       | 'presence': 'required'             | SAFE/BREAKING     | BREAKING/SAFE
                                       | 'nullable': true                   | SAFE/RISKY        | BREAKING/SAFE
                                       | 'presence': 'optional'             | SAFE/SAFE         | RISKY/SAFE
                                       | 'presence': 'forbidden'            | SAFE/BREAKING     | RISKY/SAFE
          'presence': 'optional'       | 'presence': 'required'             | SAFE/BREAKING     | BREAKING/SAFE
          'type': 'date'               | 'presence': 'forbidden'            | BREAKING/BREAKING | RISKY/BREAKING
          'nullable': true             | 'nullable': false                  | SAFE/BREAKING     | BREAKING/SAFE
          'presence': 'required'       | 'nullable': true                   | SAFE/RISKY        | SAFE/SAFE
          'presence': 'required'       | 'type': 'date'                     | SAFE/BREAKING     | BREAKING/SAFE
          'type': 'string'             | 'type': 'date'                     | BREAKING/BREAKING | BREAKING/BREAKING
          'type': 'integral'           | 'exact_type': 'int'                | SAFE/BREAKING     | RISKY/SAFE
          'exact_type': 'bigint'       | 'exact_type': 'int'                | SAFE/BREAKING     | RISKY/SAFE
          'exact_type': 'INTEGER'      | 'exact_type': 'int'                | none              | none
          'exact_type': 'int'          | 'exact_type': 'date'               | BREAKING/BREAKING | BREAKING/BREAKING
          'exact_type': 'numeric(9,2)' | 'exact_type': 'numeric(7,0)'       | RISKY/BREAKING    | RISKY/SAFE
          'exact_type': 'timestamp'    | 'exact_type': 'timestamptz'        | RISKY/RISKY       | RISKY/RISKY
          'custom_type': 'mood'        | 'custom_type': 'colour'            | BREAKING/BREAKING | BREAKING/BREAKING
          'exact_type': 'varchar(9)'   | 'type': 'string', 'max_length': 9  | none              | none
          'max_length': 9              | 'max_length': 8                    | SAFE/BREAKING     | RISKY/SAFE
          'labels': ['x', 'y']         | 'labels': ['x']                    | SAFE/BREAKING     | RISKY/SAFE
          'labels': ['x', 'y']         | 'exact_type': 'enum(^y^,^x^)'      | none              | none
          'type': 'string'             | 'labels': ['x']                    | SAFE/BREAKING     | BREAKING/SAFE
          'labels': ['x']              | 'type': 'string', 'labels': ['x']  | RISKY/SAFE        | SAFE/BREAKING
          """)
  void aFieldChanges(@Nullable String before, String after, String forward, String backward) {
    assertThat(impacts(field(before), field(after))).isEqualTo(forward);
    assertThat(impacts(field(after), field(before))).isEqualTo(backward);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'description': ''           | 'allow_other_fields': false | SAFE/BREAKING           | RISKY/SAFE
          'description': ''           | 'require_order': true       | SAFE/BREAKING           | BREAKING/SAFE
          'description': ''           | 'primary_key': ['a']        | SAFE/BREAKING           | BREAKING/SAFE
          'primary_key': ['a', 'b']   | 'primary_key': ['A']        | RISKY/BREAKING          | BREAKING/BREAKING
          'unique_keys': [['a', 'b']] | 'unique_keys': [['b', 'a']] | none                    | none
          'unique_keys': [['a', 'b']] | 'unique_keys': [['a']]      | SAFE/SAFE SAFE/BREAKING | BREAKING/SAFE SAFE/SAFE
          """)
  void theWholeChanges(String before, String after, String forward, String backward) {
    Contracts was = contract(before + ", 'fields': ['a', 'b']");
    Contracts is = contract(after + ", 'fields': ['A', 'b']");
    assertThat(impacts(was, is)).isEqualTo(forward);
    assertThat(impacts(is, was)).isEqualTo(backward);
  }

  @Test
  void orderAndOtherFieldsDecideWhatAFieldsChangeDoes() {
    String strict = "'require_order': true, 'allow_other_fields': false, 'fields': ";
    Contracts before = contract(strict + "['a', 'b']");
    assertThat(impacts(before, contract(strict + "['b', 'a']"))).isEqualTo("BREAKING/BREAKING");
    assertThat(impacts(before, contract(strict + "['b']"))).isEqualTo("BREAKING/BREAKING");
  }

  @Test
  void beingDerivedMattersWhereNotNullIsPromised() {
    String notNull = "'fields': [{'name': 'a', 'nullable': false}]";
    Contracts derived = contract("'may_be_derived': true, " + notNull);
    assertThat(impacts(contract(notNull), derived)).isEqualTo("RISKY/SAFE");
    assertThat(impacts(derived, contract(notNull))).isEqualTo("SAFE/BREAKING");
    assertThat(impacts(contract("'fields': ['a']"), derived)).isEqualTo("SAFE/BREAKING");
  }

  @Test
  void onlyTheLabelsThatDifferAreNamed() {
    assertThat(field("'labels': ['x', 'y']").diff(field("'labels': ['z', 'y']")).changes())
        .map(ContractChange::description)
        .containsExactly("field a lost the labels [x] and gained the labels [z]");
  }

  @Test
  void nestedFieldsComeAndGoWithTheirHolder() {
    Contracts nested = contract("'fields': [{'name': 'a', 'presence': 'optional'}, 'a.b']");
    assertThat(impacts(field(null), nested)).isEqualTo("SAFE/SAFE");
    assertThat(impacts(field("'presence': 'optional'"), nested)).isEqualTo("SAFE/BREAKING");
  }

  @Test
  void contractsArePairedByTheirTables() {
    Contracts before = Contracts.of(of("orders", "id"), of("s.gone", "id"), of("s.same", "id"));
    Contracts after = Contracts.of(of("s.same", "id"), of("s.fresh", "id"), of("s.ORDERS", "key"));
    assertThat(before.diff(after).changes())
        .map(ContractChange::toString)
        .containsExactly(
            "s.ORDERS: field id removed",
            "s.ORDERS: field key added",
            "s.gone: contract removed",
            "s.fresh: contract added");
    assertThat(contract("'fields': ['id']").diff(Contracts.of(of("t", "id"))).changes()).isEmpty();
    assertThatIllegalArgumentException().isThrownBy(() -> field(null).diff(after));
  }

  private static ExpectedSchema of(String table, String field) {
    return ExpectedSchema.builder().table(table).field(field).build();
  }

  @Test
  void aDiffHasAVerdictAndAReportForEachAudience() {
    ExpectedSchema newer = of("t", "id");
    ContractDiff diff =
        Contracts.of(newer.toBuilder().field("note").build()).diff(Contracts.of(newer));

    assertThat(diff.impact()).isEqualTo(Impact.BREAKING);
    assertThat(diff.impactOn(Audience.WRITERS)).isEqualTo(Impact.SAFE);
    assertThat(ContractReport.text(diff))
        .isEqualTo(
            """
            1 change in 1 contract: 1 breaking

            t
              BREAKING  field note removed
                        breaks readers: it is no longer sure to be there
            """);
    assertThat(ContractReport.markdown(diff, Audience.WRITERS))
        .startsWith("**1 change in 1 contract: 1 safe**\n");
    assertThat(ContractJson.write(diff))
        .contains(
            "\"description\": \"field note removed\"",
            "\"impact\": {\"readers\": \"breaking\", \"writers\": \"safe\"}");
    assertThat(diff.addTo(JUnitReport.named("c"), Impact.RISKY, null).hasFailures()).isTrue();
    assertThat(diff.addTo(JUnitReport.named("c"), Impact.RISKY, Audience.WRITERS).hasFailures())
        .isFalse();
  }
}
