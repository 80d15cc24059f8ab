package io.schemadrift.tool.http;

import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.tool.PackagedTool;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.openqa.selenium.By;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.WindowType;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/**
 * One Chromium for all tests, with a new tab for each. {@code -Dscreenshots=FOLDER} saves a picture
 * of how each test leaves the page.
 */
final class Browser implements BeforeEachCallback, AfterEachCallback {
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  private record Shared(ChromeDriver driver, String firstTab) implements AutoCloseable {
    @Override
    public void close() {
      driver.quit();
    }
  }

  private Shared shared;

  private static File program(String variable, String name) {
    Stream<File> onPath =
        Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
            .map(place -> new File(place, name));
    return PackagedTool.require(
        Stream.concat(Stream.ofNullable(System.getenv(variable)).map(File::new), onPath)
            .filter(File::canExecute)
            .findFirst(),
        name + " is not on the PATH, and " + variable + " is not set");
  }

  /** ChromeDriver gives it a new, empty profile, and removes that afterwards. */
  private static Shared start() {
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
                "--hide-scrollbars");
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox");
    }
    options.setCapability("goog:loggingPrefs", Map.of("browser", "ALL"));
    ChromeDriver driver =
        new ChromeDriver(
            new ChromeDriverService.Builder()
                .usingDriverExecutable(program("SCHEMADRIFT_CHROMEDRIVER", "chromedriver"))
                .build(),
            options);
    return new Shared(driver, driver.getWindowHandle());
  }

  @Override
  public void beforeEach(ExtensionContext test) {
    shared =
        test.getRoot()
            .getStore(ExtensionContext.Namespace.GLOBAL)
            .getOrComputeIfAbsent(Shared.class, type -> start(), Shared.class);
    driver().switchTo().newWindow(WindowType.TAB);
    emulate("setTimezoneOverride", Map.of("timezoneId", "UTC"));
    emulate("setLocaleOverride", Map.of("locale", "en-US"));
    resize(1360, 900);
  }

  /** No test may leave a script's error, or a refusal by the content security policy. */
  @Override
  public void afterEach(ExtensionContext test) throws IOException {
    if (shared == null) {
      return;
    }
    try {
      if (System.getProperty("screenshots") != null) {
        save(
            Path.of(
                System.getProperty("screenshots"),
                test.getRequiredTestMethod().getName() + ".png"));
      }
      assertThat(driver().manage().logs().get("browser").getAll())
          .allMatch(entry -> entry.getMessage().contains("Failed to load resource"));
    } finally {
      driver().close();
      driver().switchTo().window(shared.firstTab());
    }
  }

  ChromeDriver driver() {
    return shared.driver();
  }

  void emulate(String command, Map<String, Object> parameters) {
    driver().executeCdpCommand("Emulation." + command, parameters);
  }

  void resize(int width, int height) {
    emulate(
        "setDeviceMetricsOverride",
        Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", width < 600));
  }

  void save(Path picture) throws IOException {
    Files.write(picture, driver().getScreenshotAs(OutputType.BYTES));
  }

  /** Opens an address of the page, and enters the token that it asks for. */
  void signIn(String url) {
    driver().get(url);
    expect("#sign-in h2", "Enter a token");
    the("#token").sendKeys(Site.TOKEN + "\n");
    expect("#sign-out", "Sign out");
  }

  WebElement the(String selector) {
    return driver().findElement(By.cssSelector(selector));
  }

  /** Clicks the row of the feed that has this text, and waits until the row is the chosen one. */
  void choose(String text) {
    await(
        "[...document.querySelectorAll('#feed[aria-busy=false] a')].some(a => a.textContent.includes(arguments[0]))",
        text);
    driver().findElement(By.xpath("//ol[@id='feed']//a[contains(., '" + text + "')]")).click();
  }

  /** Has the page refresh itself now, as it does when its tab comes to the front. */
  void comeBack() {
    driver().executeScript("document.dispatchEvent(new Event('visibilitychange'))");
  }

  /** The texts of the elements on show that a selector finds, with their spaces as drawn. */
  List<String> texts(String selector) {
    return strings(
        "[...document.querySelectorAll(arguments[0])].filter(e => e.checkVisibility()).map(e => e.innerText)",
        selector);
  }

  List<String> strings(String expression, Object... arguments) {
    List<?> found = (List<?>) driver().executeScript("return " + expression, arguments);
    return found.stream().map(String::valueOf).toList();
  }

  /** Waits until the elements that a selector finds have these texts. */
  void expect(String selector, String... texts) {
    eventually(() -> assertThat(texts(selector)).as(selector).containsExactly(texts));
  }

  /** Waits until the one element that a selector finds has all these texts in it. */
  void expectIn(String selector, String... parts) {
    eventually(
        () -> assertThat(texts(selector)).as(selector).singleElement().asString().contains(parts));
  }

  /** Waits until the first element that a selector finds lies wholly within the screen. */
  void expectOnScreen(String selector) {
    await(
        "(r => r?.height > 0 && r.top > -1 && r.bottom < innerHeight + 1 && r.right <= innerWidth)(document.querySelector(arguments[0])?.getBoundingClientRect())",
        selector);
  }

  void await(String condition, Object... arguments) {
    eventually(
        () ->
            assertThat(driver().executeScript("return " + condition, arguments))
                .as("%s with %s", condition, List.of(arguments))
                .isEqualTo(true));
  }

  static void eventually(Runnable assertion) {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (true) {
      try {
        assertion.run();
        return;
      } catch (AssertionError notYet) {
        if (System.nanoTime() - deadline > 0) {
          throw notYet;
        }
        LockSupport.parkNanos(Duration.ofMillis(30).toNanos());
      }
    }
  }
}
