package app;

import io.schemadrift.files.FileSource;
import io.schemadrift.source.SnapshotSource;
import java.nio.file.Path;

/** Reads a folder of data files through the provider, and names the files that differ. */
public final class UsesFiles {
  public static void main(String[] arguments) {
    System.out.println(SnapshotSource.open(arguments[0]).snapshot());
    System.out.println(FileSource.of(Path.of(arguments[0])).fleet());
  }
}
