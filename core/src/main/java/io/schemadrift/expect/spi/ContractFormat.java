package io.schemadrift.expect.spi;

import io.schemadrift.expect.Contracts;
import java.nio.file.Path;
import java.util.Optional;

/**
 * Reads contracts of one format for {@link Contracts#read}, which finds it with {@link
 * java.util.ServiceLoader}. Of a folder, it is offered each {@code .json}, {@code .yaml} and {@code
 * .yml} file, so it meets files of other programs, large and broken ones too.
 */
public interface ContractFormat {
  /**
   * The contracts in a file, which may be none. Empty if the file is not of this format.
   *
   * @throws io.schemadrift.source.SnapshotException if it is of this format, but malformed
   */
  Optional<Contracts> read(Path file);

  /** What it reads, for a list in an error message, such as "dbt's schema.yml". */
  String description();
}
