package io.schemadrift.contracts;

import io.schemadrift.contracts.dbt.ManifestFormat;
import io.schemadrift.contracts.dbt.PropertiesFormat;
import io.schemadrift.contracts.odcs.OdcsFormat;
import io.schemadrift.contracts.tree.Place;
import io.schemadrift.expect.Contracts;
import io.schemadrift.expect.spi.ContractFormat;
import java.nio.file.Path;
import java.util.Map;

/**
 * Reads one file whose format you know. It is immutable. {@link Contracts#read} takes the same
 * files, and folders of them, as soon as this library is on the class path.
 *
 * <pre>{@code
 * ContractReader.standard().dbtManifest(Path.of("target/manifest.json")).enforce(snapshot);
 * }</pre>
 *
 * <p>Each method throws {@link io.schemadrift.source.SnapshotException} for a file that is
 * unreadable, malformed or of another format.
 */
public final class ContractReader {
  private final Map<String, String> environment;

  private ContractReader(Map<String, String> environment) {
    this.environment = Map.copyOf(environment);
  }

  /** The reader that takes a file's variables from the environment of this process. */
  public static ContractReader standard() {
    return new ContractReader(System.getenv());
  }

  /** The reader that has only these values for {@code env_var('NAME')} and {@code ${NAME}}. */
  public static ContractReader withEnvironment(Map<String, String> environment) {
    return new ContractReader(environment);
  }

  /** The sources, models, seeds and snapshots in one of dbt's files such as {@code schema.yml}. */
  public Contracts dbtProperties(Path file) {
    return read(new PropertiesFormat(environment), file);
  }

  /** The sources, models, seeds and snapshots in dbt's {@code manifest.json}. */
  public Contracts dbtManifest(Path file) {
    return read(new ManifestFormat(), file);
  }

  /** The schema objects in a contract of the Open Data Contract Standard, version 3. */
  public Contracts odcs(Path file) {
    return read(new OdcsFormat(environment), file);
  }

  private static Contracts read(ContractFormat format, Path file) {
    return format
        .read(file)
        .orElseThrow(() -> Place.of(file).error("it is not " + format.description()));
  }
}
