package io.schemadrift.tool.connect;

import io.schemadrift.source.SnapshotException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Loads on another thread what a command is about to need. Closing waits for that. */
public final class HeadStart implements AutoCloseable {
  private final CompletableFuture<?> loading;

  private HeadStart(CompletableFuture<?> loading) {
    this.loading = loading;
  }

  /** Starts work whose failure is ignored, since the real use follows and tells of it. */
  public static HeadStart on(Runnable work) {
    return new HeadStart(
        CompletableFuture.runAsync(
            work, task -> new Thread(task, "schemadrift-head-start").start()));
  }

  /** Loads SQLite's library, if an argument is a SQLite file or URL. */
  public static HeadStart onSqlite(List<String> arguments) {
    return arguments.stream().anyMatch(HeadStart::isSqlite)
        ? on(() -> NativeLibraries.loadFor(Database.ofEngine("sqlite")))
        : new HeadStart(CompletableFuture.completedFuture(null));
  }

  private static boolean isSqlite(String argument) {
    try {
      return argument.startsWith("sqlite://")
          || argument.startsWith("jdbc:sqlite:")
          || EmbeddedFiles.recognise(Path.of(argument))
              .filter(database -> database.engine().equals("sqlite"))
              .isPresent();
    } catch (InvalidPathException | SnapshotException toldByTheCommand) {
      return false;
    }
  }

  @Override
  public void close() {
    loading.handle((loaded, failure) -> true).join();
  }
}
