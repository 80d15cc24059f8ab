package io.schemadrift.tool.http;

import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.monitor.DeliveryException;
import io.schemadrift.monitor.Monitor;
import io.schemadrift.tool.Receiver;
import io.schemadrift.tool.Sql;
import io.schemadrift.tool.config.MonitorFile;
import io.schemadrift.tool.notify.Notifiers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the page says when a database, a history, a receiver, the server or a token fails. */
class PageTroubleTest extends PageStory {
  @TempDir Path folder;

  @Test
  void aPageLeftOpenTurnsRedWhenTheDatabaseIsCut() {
    Monitor monitor = site.watch("shop", SHOP);
    browser.signIn(site.serve());
    browser.expectIn("#monitors .ok", "shop scanned");
    browser.expect("#count", "No changes yet");

    site.change("shop", "alter table customers drop fax");
    site.sql("shop", "shutdown");
    monitor.start(Duration.ofHours(1));
    browser.expect("#monitors .bad", "shop scans failing");
    browser.expectIn(
        "#notices .bad",
        "The last good scan was on "
            + DateTimeFormatter.ofPattern("MMM d, yyyy, h:mm:ss", Locale.US)
                .format(monitor.health().lastSuccess().orElseThrow().atZone(ZoneOffset.UTC)),
        "not found");
    browser.expect("#feed .what", "column fax removed");
    assertThat(browser.driver().getTitle()).startsWith("Failing");
  }

  @Test
  void onlyTheMonitorWhoseHistoryIsCutIsRed() {
    String history = site.h2("history");
    site.watch(
        "crm", "create table leads (id int)", monitor -> monitor.history(site.history(history)));
    site.watch("shop", SHOP);
    site.change("crm", "alter table leads add source int");
    site.change("shop", "alter table customers drop fax");
    Sql.run(history, "script to '" + folder.resolve("backup.sql") + "'; shutdown");
    browser.signIn(site.serve());
    browser.expect("#monitors .bad", "crm history unavailable");
    browser.expectIn("#monitors .ok", "shop");
    browser.expect("#feed .what", "column fax removed");
    browser.expect("#change h2", "column fax removed");
    browser.expect("#summary dd", "3", "1", "1", "1");
    browser.expectIn("#feed-problem", "The changes of crm are missing");

    Sql.run(
        history.replace(";IFEXISTS=TRUE", ""),
        "runscript from '" + folder.resolve("backup.sql") + "'");
    browser.comeBack();
    browser.expect("#news", "Show the changes that were missing");
    browser.the("#news button").click();
    browser.expect("#count", "2 of 2");
    browser.expect(".bad, .warn");
  }

  @Test
  void aClickWhileTheServerIsDownShowsTheErrorInPlace() {
    site.watch("shop", SHOP);
    site.change("shop", "alter table orders add " + Site.columns("c", 60));
    browser.signIn(site.serve());
    browser.expectIn("#change h2", "c59");

    site.stop();
    browser.choose("c12");
    browser.expectIn(
        "#change .bad", "This change could not be loaded", "The server cannot be reached");
    browser.expectOnScreen("#change .bad");
    browser.expect(".comparison");
    browser.the("#older").click();
    browser.expectIn("#feed-problem", "The server cannot be reached");
    browser.expectOnScreen("#feed-problem .bad");
    browser.comeBack();
    browser.expect("#monitors li", "shop state unknown");

    site.serve();
    browser.the("#change button").click();
    browser.expectIn("#change h2", "c12");
    browser.the("#feed-problem button").click();
    browser.expect("#count", "60 of 60");
    browser.comeBack();
    browser.expectIn("#monitors .ok", "shop");
    browser.expect("#notices > *");
  }

  private void watch(String name, String settings) throws IOException {
    String common = "connection: UNUSED\nschemata: {enabled: true}\n";
    MonitorFile file =
        MonitorFile.read(Files.writeString(folder.resolve(name + ".yaml"), common + settings));
    site.watchAt(
        site.h2(name),
        SHOP,
        url -> {
          Monitor.Builder monitor = file.monitor(JdbcSource.of(url));
          Notifiers notifiers = new Notifiers(site.environment);
          file.notifications()
              .forEach(one -> monitor.listener(one.name(), notifiers.listener(one, List::of)));
          return monitor;
        });
  }

  @Test
  void aMistypedScopeIsAWarningAndABrokenWebhookIsToldInPlainWords() throws IOException {
    try (Receiver receiver = new Receiver()) {
      receiver.failuresLeft.set(Integer.MAX_VALUE);
      watch("crm", "objects: {'pubilc.*': {metadata: true}}");
      watch(
          "shop",
          "objects: {'public.*': {metadata: true}}\non_schema_change: [{name: pager, webhook: '%s'}]"
              .formatted(receiver.url()));
      site.change("shop", "alter table customers drop fax");
      browser.signIn(site.serve());
      browser.expect("#monitors .warn", "crm 1 warning", "shop notification failing");
      browser.expectIn("#notices > :first-child", "pubilc");
      browser.expectIn("#notices > :last-child", "Alerts to pager are waiting", "500");
      browser.expect(".bad");
      assertThat(browser.the("body").getText()).doesNotContain("Exception", "java.", "s3cret");
    }
  }

  @Test
  void alertsThatAreSetAsideAreCounted() {
    site.watch(
        "shop",
        SHOP,
        monitor ->
            monitor.listener(
                "pager",
                batch -> {
                  throw DeliveryException.refused("no such channel");
                }));
    site.change("shop", "alter table customers drop fax");
    browser.signIn(site.serve());
    browser.expect("#monitors .warn", "shop alerts set aside");
    browser.expectIn("#notices", "pager refused 1 batch", "schemadrift schema resend");
  }

  @Test
  void aTokenThatIsNotValidLeavesTheFormAlsoAfterAReload() {
    site.watch("shop", SHOP);
    browser.driver().get(site.serve());
    for (String token : List.of("wrong", "пароль")) {
      browser.the("#token").sendKeys(token + "\n");
      browser.expect("#problem", "The token is not valid");
      browser.driver().navigate().refresh();
      browser.expect("h2", "Enter a token");
    }

    // As an earlier release left it.
    browser.driver().executeScript("sessionStorage.setItem('token', 'пароль')");
    browser.driver().navigate().refresh();
    browser.expect("#problem", "The token is not valid");
    browser.the("#token").sendKeys(Site.TOKEN + "\n");
    browser.expect("#count", "No changes yet");
    browser.the("#sign-out").click();
    browser.driver().navigate().refresh();
    browser.expect("h2", "Enter a token");
  }
}
