package io.schemadrift.tool.http;

import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.tool.Client;
import io.schemadrift.tool.PackagedTool;
import io.schemadrift.tool.Sql;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/** {@code -Dscreenshot=FILE} also saves a picture of the page, as the manual shows it. */
@Tag("slow")
class PageIT extends PackagedTool {
  private static final String TAG = "<img src=x onerror=alert(1)>";

  private ChromeDriver browser;

  private File program(String variable, String name) {
    Stream<File> onPath =
        Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
            .map(place -> new File(place, name));
    return require(
        Stream.concat(Stream.ofNullable(System.getenv(variable)).map(File::new), onPath)
            .filter(File::canExecute)
            .findFirst(),
        name + " is not on the PATH, and " + variable + " is not set");
  }

  @BeforeEach
  void openABrowser() {
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(program("SCHEMADRIFT_CHROMIUM", "chromium"))
            .addArguments(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--disable-dev-shm-usage",
                "--window-size=1280,900",
                "--user-data-dir=" + folder.resolve("profile"));
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox");
    }
    options.setCapability("goog:loggingPrefs", Map.of("browser", "ALL"));
    browser =
        new ChromeDriver(
            new ChromeDriverService.Builder()
                .usingDriverExecutable(program("SCHEMADRIFT_CHROMEDRIVER", "chromedriver"))
                .build(),
            options);
  }

  @AfterEach
  void closeIt() {
    if (browser != null) {
      browser.quit();
    }
  }

  private void sql(String ddl) {
    Sql.run("jdbc:h2:" + folder.resolve("retail") + ";DATABASE_TO_LOWER=TRUE", ddl);
  }

  private WebElement the(String selector) {
    return browser.findElement(By.cssSelector(selector));
  }

  /** Waits until the elements that a selector finds have these texts. */
  private void expect(String selector, String... texts) throws InterruptedException {
    List<String> found = List.of();
    for (int tries = 0; tries < 600 && (tries == 0 || !found.equals(List.of(texts))); tries++) {
      Thread.sleep(50);
      List<?> shown =
          (List<?>)
              browser.executeScript(
                  "return [...document.querySelectorAll(arguments[0])].filter(e => e.checkVisibility()).map(e => e.textContent)",
                  selector);
      found = shown.stream().map(String::valueOf).toList();
    }
    assertThat(found).as(selector).containsExactly(texts);
  }

  private void choose(String change) {
    browser
        .findElement(By.xpath("//ol[@id='feed']//button[contains(., '" + change + "')]"))
        .click();
  }

  @Test
  void showsTheFeedAndATableBeforeAndAfter() throws Exception {
    Files.writeString(
        folder.resolve("shop.yaml"),
        """
        connection: jdbc:h2:./retail;DATABASE_TO_LOWER=TRUE
        schemata: {enabled: true}
        objects: {"public.*": {metadata: true}}
        consumers:
          using:
            - {name: revenue, table: orders, columns: [price]}
            - {name: <b>faxes</b>, table: customers, columns: [fax]}
        """);
    sql(
        """
        create table customers (id bigint primary key, email varchar(80), fax varchar(20));
        create table products (sku varchar(12) primary key);
        create table orders (id bigint primary key, customer_id bigint not null, price numeric(12,2) not null, qty int default 1 not null, placed_at timestamp)""");
    run("schema", "refresh", "-c", "shop.yaml").exits(0);
    sql(
        """
        alter table orders rename column price to unit_price; alter table orders alter qty set data type bigint;
        alter table orders add coupon varchar(16); alter table customers drop fax; alter table customers alter email set not null;
        create table "%s" ("<b>bold</b>" int)"""
            .formatted(TAG));
    Client api = start("serve", "--port=0", "-c", "shop.yaml").client();
    String page = "http://127.0.0.1:" + api.port() + "/";

    browser.get(page);
    the("#token").sendKeys("wrong\n");
    expect("#problem", "The token is not valid");
    the("#token").sendKeys(TOKEN + "\n");
    expect("#summary dd", "4", "3", "6", "6");
    expect("#count", "6 of 6");

    choose("onerror");
    expect(".side h3 .name", TAG);
    expect(".side td:first-child", "<b>bold</b>");
    assertThat(browser.findElements(By.cssSelector("main img, main b"))).isEmpty();
    assertThat(the("#detail").getText()).contains("It touches none of your consumers");

    choose("renamed");
    expect(".side tr.changed td:first-child", "price", "unit_price");
    expect(".consumers .name", "revenue");
    assertThat(the(".side:first-child").getRect().getY())
        .isEqualTo(the(".side:last-child").getRect().getY());
    if (System.getProperty("screenshot") != null) {
      Files.write(
          Path.of(System.getProperty("screenshot")), browser.getScreenshotAs(OutputType.BYTES));
    }

    the("#type option[value=column_removed]").click();
    expect("#feed .what", "column fax removed");
    expect(".side tr.removed td:first-child", "fax");
    expect(".consumers .name", "<b>faxes</b>");
    assertThat(the("#feed .name").getText()).endsWith("breaks 1 consumer");
    the("#asset").sendKeys("orders\n");
    expect("#count", "No changes");
    the("#type option").click();
    expect("#count", "3 of 3");

    sql(
        IntStream.range(0, 50)
            .mapToObj(i -> "c" + i + " int")
            .collect(Collectors.joining(", ", "alter table orders add (", ")")));
    api.post("orders/refresh?wait=true").ok();
    the("#since option[value='24']").click();
    expect("#count", "50 of 53");
    the("#older").click();
    expect("#count", "53 of 53");

    List<?> fetched =
        (List<?>)
            browser.executeScript(
                "return performance.getEntries().map(e => e.name).filter(name => name.includes('//'))");
    assertThat(fetched)
        .isNotEmpty()
        .allMatch(url -> url.toString().startsWith(page) && !url.toString().contains(TOKEN));
    assertThat(browser.manage().logs().get("browser").getAll())
        .isNotEmpty()
        .allMatch(entry -> entry.getMessage().contains("401"));
    browser.navigate().refresh();
    expect("#count", "50 of 56");
    the("#sign-out").click();
    browser.navigate().refresh();
    expect("h2", "Enter a token");
  }
}
