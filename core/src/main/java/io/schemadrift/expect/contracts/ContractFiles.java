package io.schemadrift.expect.contracts;

import io.schemadrift.expect.Contracts;
import io.schemadrift.expect.ExpectedSchema;
import io.schemadrift.expect.spi.ContractFormat;
import io.schemadrift.json.tree.JsonReader;
import io.schemadrift.source.SnapshotException;
import io.schemadrift.text.Printable;
import java.io.IOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Offers a file, or each file of a folder, to the installed formats. */
public final class ContractFiles {
  private static final Pattern ENDING =
      Pattern.compile("(?i)(\\.(contract|schema|odcs))?\\.(json|ya?ml)$");

  /** What builds and package managers leave in a project: copies, and other people's contracts. */
  private static final Set<String> GENERATED =
      Set.of("target", "dbt_packages", "dbt_modules", "dbt_internal_packages", "node_modules");

  private final Path path;
  private final boolean isFolder;
  private final List<ContractFormat> formats = new ArrayList<>();

  public ContractFiles(Path path) {
    this.path = path;
    isFolder = Files.isDirectory(path);
    formats.add(new OwnFormat(isFolder));
    ServiceLoader.load(ContractFormat.class).forEach(formats::add);
    formats.add(new JsonSchemaFormat(isFolder));
  }

  /** Whether a format takes a file for its own, be it a malformed one. */
  public boolean holdContracts() {
    return files().stream().anyMatch(this::isClaimed);
  }

  private boolean isClaimed(Path file) {
    try {
      return read(file).isPresent();
    } catch (SnapshotException malformed) {
      return true;
    }
  }

  /** The contracts of each file that has a known format, in the order of the files' paths. */
  public List<Contracts> read() {
    if (!Files.exists(path)) {
      throw failure("there is no such file or folder");
    }
    List<Contracts> found = files().stream().flatMap(file -> read(file).stream()).toList();
    if (found.isEmpty()) {
      throw failure(
          (isFolder ? "no file in it is" : "it is not")
              + " of a known format. These are read: "
              + formats.stream()
                  .map(ContractFormat::description)
                  .collect(Collectors.joining("; ")));
    }
    return found;
  }

  private Optional<Contracts> read(Path file) {
    for (ContractFormat format : formats) {
      Optional<Contracts> found = format.read(file);
      if (found.isPresent()) {
        return isFolder ? found.map(contracts -> namedAfter(file, contracts)) : found;
      }
    }
    return Optional.empty();
  }

  /** The table that a file is named after. */
  public static String tableOf(Path file) {
    return ENDING.matcher(String.valueOf(file.getFileName())).replaceFirst("");
  }

  private static Contracts namedAfter(Path file, Contracts contracts) {
    String name = tableOf(file);
    List<ExpectedSchema> named =
        contracts.list().stream()
            .map(one -> one.table().isPresent() ? one : one.toBuilder().table(name).build())
            .toList();
    return Contracts.of(named, contracts.skipped());
  }

  private List<Path> files() {
    if (!isFolder) {
      return Files.isRegularFile(path) ? List.of(path) : List.of();
    }
    Walk walk = new Walk();
    try {
      Files.walkFileTree(path, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, walk);
    } catch (IOException e) {
      throw failure(e.getMessage() + ": " + JsonReader.reason(e));
    }
    return walk.found.stream().sorted().toList();
  }

  private SnapshotException failure(String problem) {
    return new SnapshotException(
        Printable.line("Cannot read contracts from " + path + ": " + problem));
  }

  private final class Walk extends SimpleFileVisitor<Path> {
    private final List<Path> found = new ArrayList<>();

    @Override
    public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
      // dbt is often installed in a Python environment, of any name, inside the project.
      boolean isInstalled = Files.exists(folder.resolve("pyvenv.cfg"));
      return isLeftOut(folder) || isInstalled
          ? FileVisitResult.SKIP_SUBTREE
          : FileVisitResult.CONTINUE;
    }

    @Override
    public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
      if (attributes.isRegularFile()
          && !isLeftOut(file)
          && ENDING.matcher(file.toString()).find()) {
        found.add(file);
      }
      return FileVisitResult.CONTINUE;
    }

    @Override
    public FileVisitResult visitFileFailed(Path file, IOException e) throws IOException {
      if (e instanceof FileSystemLoopException || isLeftOut(file)) {
        return FileVisitResult.CONTINUE;
      }
      throw e;
    }

    private boolean isLeftOut(Path entry) {
      String name = String.valueOf(entry.getFileName());
      return !entry.equals(path) && (name.startsWith(".") || GENERATED.contains(name));
    }
  }
}
