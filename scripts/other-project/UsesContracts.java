package app;

import io.schemadrift.expect.Contracts;
import io.schemadrift.json.SchemaJson;
import io.schemadrift.model.Snapshot;
import java.nio.file.Path;

/** Checks a snapshot file against contracts, in a format that only the extension reads. */
public final class UsesContracts {
  public static void main(String[] arguments) {
    Snapshot snapshot = SchemaJson.readSnapshot(Path.of(arguments[0]));
    System.out.println(Contracts.read(Path.of(arguments[1])).evaluate(snapshot).message());
  }
}
