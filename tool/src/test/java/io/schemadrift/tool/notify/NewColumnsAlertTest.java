package io.schemadrift.tool.notify;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class NewColumnsAlertTest extends AlertStory {
  private static final String RULE = "new_columns: ['*email*', '*ssn*', '*password*']";
  private static final String SHOP =
      "create table customers (id int, contact text, old_email blob, city text)";
  private static final String MIGRATION =
      """
      alter table customers rename contact to contact_email;
      alter table customers add Password_Hash real;
      alter table customers add age int;
      create table staff (badge int, SSN text, work_email text);
      create table regions (code text)""";

  @Test
  void aWebhookGetsTheChangesThatBringAMatchingName() throws IOException {
    monitor("{webhook: HOOK, " + RULE + "}", SHOP);
    deploy(MIGRATION).exits(0);

    assertThat(receiver.taken()).hasSize(1);
    JsonNode changes = receiver.taken().get(0).body().get("changes");
    assertThat(changes)
        .extracting(change -> change.get("change_type").asText() + " " + change.get("new_columns"))
        .containsExactlyInAnyOrder(
            "column_renamed [\"contact_email\"]",
            "column_added [\"Password_Hash\"]",
            "table_created [\"SSN\",\"work_email\"]");
  }

  @Test
  void slackNamesTheMatchingColumnsOfANewTable() throws IOException {
    monitor("{slack: SLACK, " + RULE + "}", SHOP);
    deploy(MIGRATION).exits(0);

    assertThat(receiver.taken().get(0).text())
        .contains("contact_email", "Password_Hash", "\n    new columns: SSN, work_email")
        .containsOnlyOnce("new column")
        .doesNotContain("regions", "column age");
  }

  @Test
  void otherChangesOfSuchAColumnAreNotSent() throws IOException {
    monitor("{slack: SLACK, " + RULE + "}, {webhook: HOOK}", SHOP);
    deploy("alter table customers drop old_email").exits(0);

    assertThat(receiver.taken()).hasSize(1);
    JsonNode change = receiver.taken().get(0).body().at("/changes/0");
    assertThat(change.get("change_type").asText()).isEqualTo("column_removed");
    assertThat(change.has("new_columns")).isFalse();
  }
}
