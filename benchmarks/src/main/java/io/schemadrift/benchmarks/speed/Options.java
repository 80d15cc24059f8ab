package io.schemadrift.benchmarks.speed;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The command line. */
record Options(
    Set<Part> parts,
    Set<Engine> engines,
    List<Integer> sizes,
    int models,
    @Nullable String peers,
    @Nullable Path release,
    Duration cap,
    boolean keep,
    @Nullable Path chart) {
  private static final String USAGE =
      "Usage: [snapshots] [scaling] [objects] [diff] [files] [renames] [consumers] [fleet]"
          + " [postgresql] [mariadb] [mysql] [h2] [sqlite] [duckdb]"
          + " [--sizes=100,1000,10000] [--models=2000] [--release=FOLDER] [--peers=WORD]"
          + " [--no-peers] [--cap=SECONDS] [--keep] [--chart=FILE.svg]";

  enum Part {
    SNAPSHOTS,
    SCALING,
    OBJECTS,
    DIFF,
    FILES,
    RENAMES,
    CONSUMERS,
    FLEET
  }

  static Options parse(String[] arguments) {
    Set<Part> parts = EnumSet.noneOf(Part.class);
    Set<Engine> engines = EnumSet.noneOf(Engine.class);
    List<Integer> sizes = List.of(100, 1_000, 10_000);
    int models = 2_000;
    String peers = "";
    Path release = null;
    Duration cap = Duration.ofSeconds(30);
    boolean keep = false;
    Path chart = null;
    for (String argument : arguments) {
      String value = argument.substring(argument.indexOf('=') + 1);
      String word = argument.toUpperCase(Locale.ROOT);
      try {
        if (argument.startsWith("--sizes=")) {
          sizes = Arrays.stream(value.split(",")).map(Options::positive).sorted().toList();
        } else if (argument.startsWith("--models=")) {
          models = positive(value);
        } else if (argument.startsWith("--cap=")) {
          cap = Duration.ofSeconds(positive(value));
        } else if (argument.startsWith("--chart=")) {
          chart = Path.of(value);
        } else if (argument.equals("--no-peers")) {
          peers = null;
        } else if (argument.startsWith("--peers=")) {
          peers = value;
        } else if (argument.startsWith("--release=")) {
          release = Path.of(value);
        } else if (argument.equals("--keep")) {
          keep = true;
        } else if (Arrays.stream(Part.values()).anyMatch(part -> part.name().equals(word))) {
          parts.add(Part.valueOf(word));
        } else {
          engines.add(Engine.valueOf(word));
        }
      } catch (IllegalArgumentException e) {
        throw new IllegalArgumentException("Cannot use " + argument + ". " + USAGE, e);
      }
    }
    return new Options(
        parts.isEmpty() ? EnumSet.allOf(Part.class) : parts,
        engines.isEmpty() ? EnumSet.allOf(Engine.class) : engines,
        sizes,
        models,
        peers,
        release,
        cap,
        keep,
        chart);
  }

  private static int positive(String text) {
    int number = Integer.parseInt(text);
    if (number <= 0) {
      throw new IllegalArgumentException(text + " is not positive");
    }
    return number;
  }

  boolean runsPeer(String name) {
    return peers != null && name.contains(peers);
  }

  boolean runs(Part part) {
    return parts.contains(part);
  }
}
