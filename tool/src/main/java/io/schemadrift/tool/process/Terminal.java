package io.schemadrift.tool.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.schemadrift.text.Secrets;
import io.schemadrift.tool.text.ToolException;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Results on stdout and all else on stderr, in UTF-8 whatever the locale. */
public final class Terminal {
  private static final Pattern LABEL =
      Pattern.compile("(?m)^([-\\dT:Z]*  +)(BREAKING|RISKY|SAFE|WAIVED)\\b");
  private static final Map<String, String> COLOURS =
      Map.of("BREAKING", "1;31", "RISKY", "33", "SAFE", "32", "WAIVED", "2");
  private static final long FIRST_PROGRESS_SECONDS = 3;
  private static final long PROGRESS_SECONDS = 10;

  private final OutputStream results;
  private final PrintStream messages;
  private final ProgressLine progress;
  private final boolean colour;
  private final Set<String> warned = ConcurrentHashMap.newKeySet();
  private boolean stackTraces;

  /** A terminal that masks these secrets in its messages. */
  public Terminal(
      OutputStream stdout,
      OutputStream stderr,
      Secrets secrets,
      boolean colour,
      BooleanSupplier stderrIsTerminal) {
    progress = new ProgressLine(stderr, stderrIsTerminal);
    results = stdout;
    messages = new PrintStream(new MaskedLines(stderr, secrets), true, UTF_8);
    this.colour = colour;
  }

  /** Stderr, with secrets masked and control characters spelled out. */
  public PrintStream messages() {
    return messages;
  }

  /** Stdout, for a result that is too large to hold as text. */
  public OutputStream results() {
    return results;
  }

  /** Prints a result as it is. */
  public synchronized void print(String result) {
    progress.clear();
    try {
      results.write(result.getBytes(UTF_8));
      results.flush();
    } catch (IOException e) {
      throw new ToolException("Cannot write to stdout: " + e.getMessage(), e);
    }
  }

  /** Prints a text report, with its impacts in colour on a terminal. */
  public void printReport(String report) {
    print(
        colour
            ? LABEL
                .matcher(report)
                .replaceAll(found -> "$1\033[" + COLOURS.get(found.group(2)) + "m$2\033[0m")
            : report);
  }

  /** Prints a line on stderr. */
  public void say(String message) {
    progress.clear();
    messages.print(message + "\n");
  }

  /** Prints a warning on stderr. */
  public void warn(String message) {
    say("warning: " + message);
  }

  /** Prints a remark on stderr that calls for no action. */
  public void note(String message) {
    say("note: " + message);
  }

  /** Prints a warning on stderr, unless this has printed it before. */
  public void warnOnce(String message) {
    if (warned.add(message)) {
      warn(message);
    }
  }

  /** Adds its stack trace to each later error. */
  public void showStackTraces() {
    stackTraces = true;
  }

  /** Prints a failure on stderr. */
  public void error(Throwable failure) {
    say("error: " + ToolException.describe(failure));
    if (stackTraces) {
      failure.printStackTrace(messages);
    }
  }

  /** Shows how many files have been read, if stderr is a terminal. */
  public void showProgress(int done, int total) {
    progress.update(done, total);
  }

  /** Does some work, and says so now and then if it takes long. */
  public <T> T withProgress(String activity, Supplier<T> work) {
    long began = System.nanoTime();
    ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    Runnable tick =
        () -> {
          long seconds = Duration.ofNanos(System.nanoTime() - began).toSeconds();
          if (!progress.isShown()) {
            say("Still " + activity + " after " + seconds + " s");
          }
        };
    Future<?> ticks =
        timer.scheduleAtFixedRate(tick, FIRST_PROGRESS_SECONDS, PROGRESS_SECONDS, TimeUnit.SECONDS);
    try {
      return work.get();
    } finally {
      ticks.cancel(false);
      timer.shutdown();
    }
  }
}
