package io.schemadrift.expect.contracts;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.schemadrift.expect.Contracts;
import io.schemadrift.expect.spi.ContractFormat;
import io.schemadrift.json.document.JsonFormat;
import io.schemadrift.json.tree.JsonReader;
import io.schemadrift.source.SnapshotException;
import io.schemadrift.text.Printable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * SchemaDrift's own contract files.
 *
 * @param inFolder whether the file was only come upon. Then another program's file must not be
 *     taken for a contract, and a contract with a slip in it must not be passed over.
 */
record OwnFormat(boolean inFolder) implements ContractFormat {
  private static final JsonFactory JSON = new JsonFactory();

  /** The keys that mark SchemaDrift's other documents, which may be huge. */
  private static final Set<String> OTHER_DOCUMENTS = Set.of("tables", "changes", "violations");

  private static final int START = 4096;
  private static final Pattern QUOTED_KEY =
      Pattern.compile("\"(format_version|fields|contracts|tables|changes)\"\\s*:");

  @Override
  public Optional<Contracts> read(Path file) {
    Map<String, JsonToken> keys = new HashMap<>();
    boolean whole = readKeys(file, keys);
    if (!whole) {
      // A comment or a merge conflict may stand before the keys that mark a contract.
      QUOTED_KEY
          .matcher(startOf(file))
          .results()
          .forEach(key -> keys.putIfAbsent(key.group(1), JsonToken.NOT_AVAILABLE));
    }
    boolean versioned = keys.containsKey(JsonFormat.VERSION_KEY);
    if (keys.containsKey("contracts") && (versioned || (whole && !inFolder && keys.size() == 1))) {
      return Optional.of(Contracts.of(ContractDocument.MANY.read(file), List.of()));
    }
    if (keys.keySet().stream().anyMatch(OTHER_DOCUMENTS::contains)
        || (keys.get("table") == JsonToken.START_OBJECT
            && !(whole && keys.containsKey("fields")))) {
      return Optional.empty();
    }
    // Schema files have fields at their top too, but a type beside them.
    boolean hasFields = keys.containsKey("fields") && !keys.containsKey("type");
    boolean isContract =
        inFolder
            ? (hasFields
                    && (versioned || (whole && ContractDocument.KEYS.containsAll(keys.keySet()))))
                || lacksOnlyFields(keys)
            : hasFields && (versioned || whole);
    return isContract
        ? Optional.of(Contracts.of(ContractDocument.ONE.read(file)))
        : Optional.empty();
  }

  /** Other programs have a format_version too, but seldom with nothing else or with our keys. */
  private static boolean lacksOnlyFields(Map<String, JsonToken> keys) {
    return keys.get(JsonFormat.VERSION_KEY) == JsonToken.VALUE_NUMBER_INT
        && (keys.size() <= 2 || keys.keySet().stream().anyMatch(ContractDocument.KEYS::contains));
  }

  private String startOf(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      return new String(in.readNBytes(START), StandardCharsets.UTF_8);
    } catch (IOException e) {
      if (inFolder) {
        throw new SnapshotException(
            Printable.line("Cannot read " + file + ": " + JsonReader.reason(e)), e);
      }
      return "";
    }
  }

  /** Collects the top-level keys without building a tree. False if the text is not JSON. */
  private static boolean readKeys(Path file, Map<String, JsonToken> keys) {
    try (InputStream in = Files.newInputStream(file);
        JsonParser json = JSON.createParser(in)) {
      json.nextToken();
      while (json.nextToken() == JsonToken.FIELD_NAME) {
        String key = json.currentName();
        keys.put(key, JsonToken.NOT_AVAILABLE);
        keys.put(key, json.nextToken());
        if (key.equals("tables")) {
          break;
        }
        json.skipChildren();
      }
      return true;
    } catch (IOException leftToTheReader) {
      return false;
    }
  }

  @Override
  public String description() {
    return "SchemaDrift's contract files";
  }
}
