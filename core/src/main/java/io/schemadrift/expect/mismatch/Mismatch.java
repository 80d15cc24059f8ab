package io.schemadrift.expect.mismatch;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** One failure, with the two texts that an IDE shows side by side. Both may be empty. */
public record Mismatch(String message, String expected, String actual) {
  public static Mismatch of(String message) {
    return new Mismatch(message, "", "");
  }

  static Mismatch ofAll(List<Mismatch> all) {
    List<String> messages = all.stream().map(Mismatch::message).toList();
    return all.size() == 1
        ? all.get(0)
        : new Mismatch(
            Wording.list(all.size() + " mismatches", messages),
            lines(all, Mismatch::expected),
            lines(all, Mismatch::actual));
  }

  private static String lines(List<Mismatch> all, Function<Mismatch, String> side) {
    return all.stream()
        .map(side)
        .filter(text -> !text.isEmpty())
        .distinct()
        .collect(Collectors.joining("\n"));
  }

  /** opentest4j's error where the test has that library, and else a plain one. */
  public AssertionError toError() {
    if (expected.equals(actual)) {
      return new AssertionError(message);
    }
    try {
      return Class.forName("org.opentest4j.AssertionFailedError")
          .asSubclass(AssertionError.class)
          .getConstructor(String.class, Object.class, Object.class)
          .newInstance(message, expected, actual);
    } catch (ReflectiveOperationException absent) {
      return new AssertionError(message);
    }
  }
}
