package io.schemadrift.jdbc.types;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/**
 * An engine's types from the files in {@code /types}. A line is a statement that creates a type, or
 * a type followed by the SQL of its edge values, with bars between them.
 */
public record EdgeValues(List<String> setUp, List<ColumnType> types) {
  public record ColumnType(String sql, List<String> values) {}

  public static EdgeValues read(String... files) throws IOException {
    EdgeValues read = new EdgeValues(new ArrayList<>(), new ArrayList<>());
    for (String file : files) {
      try (InputStream in = EdgeValues.class.getResourceAsStream("/types/" + file + ".txt")) {
        new String(in.readAllBytes(), StandardCharsets.UTF_8).lines().forEach(read::add);
      }
    }
    return read;
  }

  private void add(String line) {
    if (line.startsWith("CREATE ")) {
      setUp.add(line);
    } else {
      List<String> cells = List.of(line.split(" +\\| "));
      types.add(new ColumnType(cells.get(0), cells.subList(1, cells.size())));
    }
  }
}
