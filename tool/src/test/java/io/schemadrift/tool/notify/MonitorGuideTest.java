package io.schemadrift.tool.notify;

import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.tool.manual.Manual;
import java.io.IOException;
import org.junit.jupiter.api.Test;

/** Checks the Slack messages that the guide shows, which its transcripts do not print. */
class MonitorGuideTest extends AlertStory {
  private static final String CUSTOMERS =
      "create table customers (id integer primary key, contact text); ";

  @Test
  void aNewNotificationHearsOfTheNextBreakingChangeOnly() throws IOException {
    monitor(
        "", CUSTOMERS + "create table orders (id integer primary key, total numeric, note text)");
    deploy("alter table orders drop column note").exits(0);
    notifying("{slack: SLACK, min_impact: breaking}");
    deploy("alter table orders drop column total").exits(0);

    assertThat(message()).isEqualTo(Manual.block("guides/monitor.md", "MonitorGuideTest#breaking"));
  }

  @Test
  void thePrivacyChannelHearsOfSensitiveColumns() throws IOException {
    monitor(
        "{slack: SLACK, name: privacy, new_columns: ['*email*', '*ssn*', '*password*']}",
        CUSTOMERS + "create table orders (id integer primary key)");
    deploy(
            """
            alter table orders add column gift_Password text;
            alter table orders add column weight real;
            alter table customers rename column contact to contact_email;
            create table staff (id integer primary key, name text, SSN text)""")
        .exits(0);

    assertThat(message())
        .isEqualTo(Manual.block("guides/monitor.md", "MonitorGuideTest#sensitive"));
  }

  private String message() {
    assertThat(receiver.taken()).hasSize(1);
    return receiver.taken().get(0).text() + "\n";
  }
}
