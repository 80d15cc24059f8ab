package io.schemadrift.maven;

import io.schemadrift.diff.Differ;
import io.schemadrift.expect.Contracts;
import io.schemadrift.json.SchemaJson;
import io.schemadrift.model.Snapshot;
import io.schemadrift.text.Printable;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import javax.inject.Inject;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.apache.maven.settings.crypto.SettingsDecrypter;

/** Writes the source's schema to the golden file, which is then to be committed. */
@Mojo(
    name = "update-golden",
    requiresDependencyResolution = ResolutionScope.TEST,
    threadSafe = true)
public final class UpdateGoldenMojo extends SourceMojo {
  /** For Maven. */
  @Inject
  public UpdateGoldenMojo(SettingsDecrypter decrypter) {
    super(decrypter);
  }

  @Override
  void run() {
    Path file = expected().toAbsolutePath();
    if (!file.toString().toLowerCase(Locale.ROOT).endsWith(".json")
        || Contracts.areIn(file)
        || file.toFile().equals(new File(location()))) {
      throw new IllegalArgumentException(
          file
              + " is left alone: a golden file ends in .json, and is neither a contract nor the source");
    }
    Snapshot snapshot = read(scope());
    Snapshot golden = snapshot.golden();
    if (golden.tables().isEmpty()) {
      throw new IllegalArgumentException(
          "Nothing was written: the source has no table in its scope, but those of Flyway or Liquibase");
    }
    Differ.warnings(snapshot).forEach(one -> getLog().warn(Printable.line(one.toString())));
    try {
      Path folder = file.getParent();
      if (folder != null && !Files.isDirectory(folder)) {
        Files.createDirectories(folder);
      }
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot create the folder of " + file + ": " + e, e);
    }
    SchemaJson.write(golden, file);
    int tables = golden.tables().size();
    getLog().info("Wrote " + tables + (tables == 1 ? " table to " : " tables to ") + file);
  }
}
