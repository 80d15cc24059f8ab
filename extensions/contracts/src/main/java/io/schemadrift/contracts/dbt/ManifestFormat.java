package io.schemadrift.contracts.dbt;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import io.schemadrift.contracts.tree.JsonTree;
import io.schemadrift.contracts.tree.Place;
import io.schemadrift.contracts.tree.TextFile;
import io.schemadrift.contracts.tree.Value;
import io.schemadrift.expect.Contracts;
import io.schemadrift.expect.spi.ContractFormat;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells dbt's manifest.json from other JSON, without holding either in memory. */
public final class ManifestFormat implements ContractFormat {
  private static final long LARGEST = 1L << 30;
  private static final int OLDEST_VERSION = 4;
  private static final Pattern VERSION = Pattern.compile("/dbt/manifest/v(\\d{1,9})\\b");

  /** dbt writes the metadata first, but a file whose keys were sorted starts otherwise. */
  private static final Set<String> FIRST_KEYS =
      Set.of(
          "metadata",
          "child_map",
          "disabled",
          "docs",
          "exposures",
          "macros",
          "nodes",
          "sources",
          "unit_tests");

  /** For the service loader. */
  public ManifestFormat() {}

  @Override
  public Optional<Contracts> read(Path file) {
    try {
      Optional<String> adapter = TextFile.endsIn(file, ".json") ? adapter(file) : Optional.empty();
      if (adapter.isEmpty()) {
        return Optional.empty();
      }
      if (Files.size(file) > LARGEST) {
        throw Place.of(file).error("it is larger than the limit of 1 GiB");
      }
      return Optional.of(contracts(file, adapter.get()));
    } catch (IOException e) {
      throw Place.of(file).unreadable(e);
    }
  }

  private static Contracts contracts(Path file, String adapter) throws IOException {
    try (InputStream in = Files.newInputStream(file);
        JsonParser json = JsonTree.JSON.createParser(in)) {
      JsonTree tree = new JsonTree(file, json);
      try {
        return new Manifest(json, tree, adapter).read();
      } catch (JsonProcessingException e) {
        throw tree.malformed(e);
      }
    }
  }

  /** dbt's name for the engine, which may be blank. Empty if the file is no manifest. */
  private static Optional<String> adapter(Path file) throws IOException {
    boolean startsAsOne = false;
    try (InputStream in = Files.newInputStream(file);
        JsonParser json = JsonTree.JSON.createParser(in)) {
      json.nextToken();
      String key = json.nextFieldName();
      startsAsOne = key != null && FIRST_KEYS.contains(key);
      for (; startsAsOne && key != null; key = json.nextFieldName()) {
        json.nextToken();
        if (key.equals("metadata") && json.isExpectedStartObjectToken()) {
          return adapter(
              new JsonTree(file, json)
                  .read(Set.of("dbt_schema_version", "adapter_type")::contains));
        }
        json.skipChildren();
      }
      return Optional.empty();
    } catch (JsonProcessingException | CharConversionException leftToTheReader) {
      return startsAsOne && file.endsWith("manifest.json") ? Optional.of("") : Optional.empty();
    }
  }

  private static Optional<String> adapter(Value metadata) {
    Value address = metadata.get("dbt_schema_version");
    Matcher version = VERSION.matcher(address.word());
    if (!version.find()) {
      return Optional.empty();
    }
    if (Integer.parseInt(version.group(1)) < OLDEST_VERSION) {
      throw address.error(
          "it is a manifest of version "
              + version.group(1)
              + ". Those from version 4 on, which dbt 1.0 writes, are read");
    }
    return Optional.of(metadata.get("adapter_type").word());
  }

  @Override
  public String description() {
    return "dbt's manifest.json";
  }
}
