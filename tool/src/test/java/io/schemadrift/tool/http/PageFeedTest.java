package io.schemadrift.tool.http;

import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.consumers.Consumers;
import io.schemadrift.monitor.FeedEntry;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;

/** Finding a change, linking to it and opening it. */
class PageFeedTest extends PageStory {
  private static final String TITLE = "#change h2";

  private String serveTwoMonitors() {
    site.watch("shop", SHOP);
    site.watch(
        "crm",
        "create schema sales; create table sales.customer_notes (id int); create table sales.leads (id int)");
    site.change("shop", "alter table customers drop fax; alter table orders add coupon text");
    site.change(
        "shop",
        "alter table customers add phone int; alter table orders alter qty set data type bigint");
    site.change("crm", "alter table sales.customer_notes add body int");
    return site.serve();
  }

  @Test
  void theUrlHoldsTheFilterAndTheChangeThroughReloadBackAndSigningIn() {
    String page = serveTwoMonitors();
    browser.signIn(page);
    browser.the("#search").sendKeys("cust\n");
    browser.expect("#count", "3 of 3");
    browser.choose("fax");
    browser.expect(TITLE, "column fax removed");
    String link = browser.driver().getCurrentUrl();
    assertThat(link).startsWith(page + "#search=cust&change=");

    browser.driver().navigate().refresh();
    browser.expect(TITLE, "column fax removed");
    browser.expect("#feed [aria-current] .what", "column fax removed");
    assertThat(browser.the("#search").getDomProperty("value")).isEqualTo("cust");
    browser.choose("phone");
    browser.expectIn(TITLE, "phone");
    browser.driver().navigate().back();
    browser.expect(TITLE, "column fax removed");
    browser.driver().navigate().back();
    browser.driver().navigate().back();
    browser.expect("#count", "5 of 5");
    assertThat(browser.the("#search").getDomProperty("value")).isEmpty();

    browser.the("#sign-out").click();
    browser.driver().get("about:blank");
    browser.signIn(link);
    browser.expect(TITLE, "column fax removed");
    browser.expect("#count", "3 of 3");
    assertThat(browser.driver().getCurrentUrl()).isEqualTo(link);
  }

  @Test
  void anAlertsLinkOpensAChangeThatIsNotOnTheFirstPage() {
    site.watch("shop", SHOP);
    FeedEntry old = site.change("shop", "alter table customers drop fax").get(0);
    site.change("shop", "alter table orders add " + Site.columns("c", 60));
    String page = site.serve();
    browser.signIn(page + "#change=" + old.id());
    browser.expect("#count", "50 of 61");
    browser.expect(TITLE, "column fax removed");
    browser.expectOnScreen("tr.marked");

    browser.the("#older").click();
    browser.expect("#count", "61 of 61");
    browser.driver().navigate().refresh();
    browser.expect("#count", "61 of 61");
    browser.expectOnScreen("#feed [aria-current]");

    browser.driver().get(page + "#change=pruned&monitor=gone");
    browser.expectIn("#change", "could not be loaded", "The feed has no entry of this id");
    browser.expectIn("#feed-problem", "'gone' is not one of shop");
    browser.the("#clear").click();
    browser.expect("#count", "50 of 61");
  }

  @Test
  void aChangeInAWideTableIsOnScreenWithTheRestFolded() {
    site.watch("shop", "create table wide " + Site.columns("c", 250));
    site.change("shop", "alter table wide drop c3; alter table wide alter c200 bigint");
    browser.signIn(site.serve());
    browser.choose("c200");
    browser.expect("tr.marked :is(del, ins)", "INTEGER", "BIGINT");
    browser.expectOnScreen("tr.marked");
    browser.expect(
        ".fold", "Show 199 rows, of which the same scan changed 1", "Show 47 unchanged rows");
    List<String> near = List.of("c198", "c199", "c200", "c201", "c202");
    assertThat(browser.texts(".before b")).isEqualTo(browser.texts(".after b")).isEqualTo(near);

    browser.the(".fold button").click();
    browser.expect(".other b", "c3");
    assertThat(browser.texts(".same.columns .before"))
        .hasSize(201)
        .isEqualTo(browser.texts(".same.columns .after"));
  }

  @Test
  void changesThatLandWhilePagingWaitBehindANotice() {
    site.watch("shop", SHOP);
    site.watch("crm", "create table leads (id int)");
    site.change("crm", "alter table leads add " + Site.columns("a", 30));
    site.change("shop", "alter table orders add " + Site.columns("b", 50));
    browser.signIn(site.serve());
    browser.expect("#count", "50 of 80");

    site.change("crm", "alter table leads add " + Site.columns("late", 55));
    site.change("shop", "alter table orders add latest int");
    browser.the("#older").click();
    browser.expect("#count", "80 of 80");
    assertThat(browser.texts("#feed .what"))
        .isEqualTo(
            IntStream.range(0, 80)
                .mapToObj(
                    i -> "column " + (i < 50 ? "b" + (49 - i) : "a" + (79 - i)) + " added: INTEGER")
                .toList());

    browser.comeBack();
    browser.expect("#news", "Show 56 newer changes");
    browser.expectOnScreen("#news button");
    browser.the("#news button").click();
    browser.expect("#feed li:first-child .what", "column latest added: INTEGER");
    browser.expect("#news button");
  }

  @Test
  void theSearchAndTheFiltersNarrowTheFeedAndEveryCount() {
    browser.signIn(serveTwoMonitors());
    browser.expect("#summary dd", "5", "3", "5", "5");
    browser.expect(".chip .figure", "1", "1", "3");

    browser.the("#search").sendKeys("CUST");
    browser.expect("#count", "3 of 3");
    browser.expect("#summary dd", "2", "2", "3", "3");
    browser.expect(".chip .figure", "1", "0", "2");

    browser.the("#search").sendKeys(Keys.chord(Keys.CONTROL, "a"), "public.*");
    browser.expect("#count", "4 of 4");
    browser.expect("#summary dd", "3", "2", "4", "4");
    browser.the(".chip.breaking").click();
    browser.the(".chip.risky").click();
    browser.expect("#feed .badge", "risky", "breaking");
    browser.expect("#summary dd", "3", "2", "2", "2");
    browser.expect(".chip .figure", "1", "1", "2");
    assertThat(browser.the("#type").getText())
        .contains("column removed (1)")
        .doesNotContain("added");
    assertThat(browser.the(".bar[title]").getDomAttribute("title"))
        .endsWith(": 1 breaking, 1 risky");
    browser.the("#type option[value=column_removed]").click();
    browser.expect("#feed .what", "column fax removed");

    browser.the("#monitor option[value=crm]").click();
    browser.expect("#count", "No changes match");
    browser.expect("#summary dd", "0", "0", "0", "0");
    browser.the("#clear").click();
    browser.the("#monitor option[value=crm]").click();
    browser.the("#since option[value='24h']").click();
    browser.expect("#feed .name", "crm.crm.sales.customer_notes");
    browser.expect("#summary dd", "2", "1", "1", "1");
  }

  @Test
  void aTapOnAPhoneBringsTheChangeIntoView() {
    site.watch("shop", SHOP);
    site.change("shop", "alter table customers drop fax");
    site.change("shop", "alter table orders add " + Site.columns("c", 30));
    browser.resize(390, 760);
    browser.signIn(site.serve());
    browser.choose("fax");
    browser.expect(TITLE, "column fax removed");
    browser.expectOnScreen(TITLE);
    browser.expectOnScreen("tr.marked");
    browser.await("document.documentElement.scrollWidth === 390");

    browser.driver().navigate().back();
    browser.expectOnScreen("#feed li:last-child a");
    browser.choose("c7");
    browser.the("#back").click();
    browser.expectOnScreen("#feed a:focus");
    browser.expect("#feed a:focus .what", "column c7 added: INTEGER");
    browser.await("document.documentElement.scrollWidth === 390");
  }

  @Test
  void theFeedWorksByKeyboard() {
    browser.signIn(serveTwoMonitors());
    browser.expect("#count", "5 of 5");
    browser.the("#since").sendKeys(Keys.TAB);
    browser.driver().switchTo().activeElement().sendKeys(Keys.ARROW_DOWN);
    browser.driver().switchTo().activeElement().sendKeys(Keys.ENTER);
    browser.expect(TITLE, "column qty changed type from INTEGER to BIGINT");
    browser.driver().switchTo().activeElement().sendKeys(Keys.ARROW_RIGHT);
    browser.expectIn("#detail:focus", "column qty");
    browser.driver().switchTo().activeElement().sendKeys(Keys.ARROW_LEFT);
    browser.expect("#feed [aria-current]:focus .badge", "risky");
  }

  @Test
  void namesStayTextWithTheirSpacesAndNothingIsLoadedFromElsewhere() {
    String tag = "<img src=x  onerror=alert(1)>";
    site.watch(
        "shop",
        SHOP,
        monitor ->
            monitor.consumers(
                before ->
                    Consumers.builder(before).reads("<b>faxes</b>", "customers", "fax").build()));
    FeedEntry entry =
        site.change(
                "shop",
                "alter table customers drop fax; alter table orders add a int; drop table products; create table \"%s\" (\"<b>two  spaces</b>\" int)"
                    .formatted(tag))
            .get(0);
    String page = site.serve();
    browser.signIn(page);
    browser.choose("onerror");
    browser.expect(".meta .name", "shop.shop.public." + tag);
    browser.expect(".columns b", "<b>two  spaces</b>");
    browser.expectIn("#change", "It touches none of your consumers");
    assertThat(browser.texts("#feed .name")).contains("shop.shop.public." + tag);
    String year = String.valueOf(entry.detectedAt().atZone(ZoneOffset.UTC).getYear());
    for (String date : List.of(".day", ".permalink", "#monitors .state")) {
      browser.expectIn(date, year);
    }
    // Four tables have changes, but one of them is gone.
    browser.expect("#summary dd", "3", "3", "4", "4");

    browser.choose("breaks 1 consumer");
    browser.expect(".consumers .name", "<b>faxes</b>");
    assertThat(browser.driver().findElements(By.cssSelector("main img, .name *, td b *")))
        .isEmpty();
    assertThat(
            browser.strings(
                "performance.getEntries().map(e => e.name).filter(name => name.includes('//'))"))
        .isNotEmpty()
        .allMatch(url -> url.startsWith(page) && !url.contains(Site.TOKEN));
  }
}
