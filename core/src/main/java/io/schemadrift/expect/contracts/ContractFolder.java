package io.schemadrift.expect.contracts;

import io.schemadrift.expect.ExpectedSchema;
import io.schemadrift.json.tree.JsonReader;
import io.schemadrift.model.names.Names;
import io.schemadrift.source.SnapshotException;
import io.schemadrift.text.Printable;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Writes a file for each contract, under a name that every file system takes. */
public final class ContractFolder {
  private static final int LONGEST_NAME = 120;

  /** A leading dot hides a file, and Windows keeps the names of its devices. */
  private static final Pattern UNSAFE =
      Pattern.compile("(?i)[^a-z0-9_.-]|^[.-]|(?<=^(con|prn|aux|nul|com\\d|lpt\\d))(\\.|$)");

  private ContractFolder() {}

  /** Returns the files that it wrote. One that already holds its contract is left as it is. */
  public static List<Path> write(List<ExpectedSchema> contracts, Path folder, boolean overwrite) {
    if (Files.exists(folder) && !Files.isDirectory(folder)) {
      throw failure(folder, "it is not a folder");
    }
    Map<Path, ExpectedSchema> files = files(contracts, folder);
    files.entrySet().removeIf(file -> holds(file.getKey(), file.getValue()));
    List<String> inTheWay =
        files.keySet().stream()
            .filter(file -> Files.exists(file, LinkOption.NOFOLLOW_LINKS))
            .map(file -> String.valueOf(file.getFileName()))
            .toList();
    if (!overwrite && !inTheWay.isEmpty()) {
      throw new IllegalStateException(
          Printable.line(
              "Nothing was written, as these files in %s have other content: %s"
                  .formatted(folder, String.join(", ", inTheWay))));
    }
    try {
      Files.createDirectories(folder);
    } catch (IOException e) {
      throw failure(folder, JsonReader.reason(e));
    }
    files.forEach((file, contract) -> ContractDocument.ONE.write(contract, file));
    return List.copyOf(files.keySet());
  }

  private static boolean holds(Path file, ExpectedSchema contract) {
    try {
      return Files.isRegularFile(file) && ContractDocument.ONE.read(file).equals(contract);
    } catch (SnapshotException ofAnotherKind) {
      return false;
    }
  }

  private static Map<Path, ExpectedSchema> files(List<ExpectedSchema> contracts, Path folder) {
    Map<String, Long> caseTwins =
        contracts.stream()
            .collect(Collectors.groupingBy(one -> Names.fold(tableOf(one)), Collectors.counting()));
    Map<Path, ExpectedSchema> files = new LinkedHashMap<>();
    Set<String> taken = new HashSet<>();
    for (ExpectedSchema contract : contracts) {
      String table = tableOf(contract);
      String plain = UNSAFE.matcher(table).replaceAll("_");
      plain = plain.substring(0, Math.min(plain.length(), LONGEST_NAME));
      // The mark depends on the table alone, so that a later run finds the same file.
      String name =
          plain.equals(table) && caseTwins.getOrDefault(Names.fold(table), 1L) == 1
              ? plain
              : plain + "-" + mark(table);
      while (!taken.add(Names.fold(name))) {
        name = plain + "-" + mark(name);
      }
      files.put(folder.resolve(name + ".json"), contract);
    }
    return files;
  }

  private static String mark(String name) {
    return UUID.nameUUIDFromBytes(name.getBytes(StandardCharsets.UTF_8)).toString().substring(0, 8);
  }

  private static String tableOf(ExpectedSchema contract) {
    return contract
        .table()
        .orElseThrow(() -> new IllegalArgumentException("A contract in a folder needs a table"));
  }

  private static SnapshotException failure(Path folder, String problem) {
    return new SnapshotException(
        Printable.line("Cannot write contracts to " + folder + ": " + problem));
  }
}
