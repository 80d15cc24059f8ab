package io.schemadrift.benchmarks.measure;

import java.util.Locale;

/** Prints figures with no more digits than a measurement deserves. */
public final class Figures {
  private Figures() {}

  public static String number(double value) {
    return String.format(Locale.ROOT, value < 10 ? "%.2f" : value < 100 ? "%.1f" : "%,.0f", value);
  }

  public static String count(long value) {
    return String.format(Locale.ROOT, "%,d", value);
  }

  public static String millis(long nanos) {
    return number(nanos / 1e6) + " ms";
  }

  public static String megabytes(long bytes) {
    return number(bytes / (double) (1 << 20)) + " MB";
  }

  public static String times(long value, long base) {
    return number(value / (double) base) + "×";
  }

  public static void heading(String title, String... columns) {
    System.out.printf("%n## %s%n%n", title);
    row(columns);
    System.out.println("|---".repeat(columns.length) + "|");
  }

  public static void row(String... cells) {
    System.out.println("| " + String.join(" | ", cells) + " |");
  }
}
