package io.schemadrift.contracts.odcs;

import io.schemadrift.contracts.draft.Draft;
import io.schemadrift.contracts.tree.Place;
import io.schemadrift.contracts.tree.TextFile;
import io.schemadrift.contracts.tree.Value;
import io.schemadrift.expect.Contracts;
import io.schemadrift.expect.spi.ContractFormat;
import io.schemadrift.source.SnapshotException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Tells a contract of the Open Data Contract Standard from other files, and checks its version. */
public final class OdcsFormat implements ContractFormat {
  private static final Pattern ANY_MARK = Pattern.compile("(?i)DataContract|apiVersion");
  private static final Pattern TOP_MARK =
      Pattern.compile(
          "(?im)(^|\")kind\"?\\h*+:\\h*+['\"]?DataContract\\b|^dataContractSpecification\\h*+:");
  private static final Pattern VERSION_3 = Pattern.compile("v?3(\\..*)?");
  private static final Set<String> KEYS =
      Set.of(
          "apiversion contractcreatedts dataproduct description domain id kind name schema status tags tenant version"
              .split(" ", -1));

  private final Map<String, String> environment;

  /** For the service loader. */
  public OdcsFormat() {
    this(System.getenv());
  }

  public OdcsFormat(Map<String, String> environment) {
    this.environment = environment;
  }

  @Override
  public Optional<Contracts> read(Path file) {
    if (!TextFile.endsIn(file, ".yaml", ".yml", ".json", ".odcs")) {
      return Optional.empty();
    }
    boolean byName = TextFile.endsIn(file, ".odcs.yaml", ".odcs.yml", ".odcs.json", ".odcs");
    TextFile text = TextFile.read(file);
    List<Value> documents;
    try {
      documents = byName || text.shows(ANY_MARK) ? text.documents() : List.of();
    } catch (SnapshotException malformed) {
      if (byName || text.shows(TOP_MARK)) {
        throw malformed;
      }
      return Optional.empty();
    }
    List<Value> contracts =
        documents.stream().filter(document -> byName || isContract(document)).toList();
    if (contracts.isEmpty() && byName) {
      throw Place.of(file).error("it is empty");
    }
    if (contracts.isEmpty()) {
      return Optional.empty();
    }
    Draft draft = new Draft();
    contracts.forEach(contract -> read(contract, draft));
    return Optional.of(draft.build());
  }

  private static boolean isContract(Value document) {
    if (!document.isMapping()) {
      return false;
    }
    Value kind = document.get("kind");
    return (kind.isText() && kind.word().equals("datacontract"))
        || document.get("dataContractSpecification").isText()
        || (kind.isAbsent()
            && document.get("apiVersion").isText()
            && document.get("schema").isList());
  }

  private void read(Value contract, Draft draft) {
    Value rival = contract.get("dataContractSpecification");
    if (!rival.isAbsent()) {
      throw rival.error(
          "it follows the Data Contract Specification, which is another format than the Open Data Contract Standard. The Data Contract CLI exports it as ODCS");
    }
    Value version = contract.get("apiVersion");
    if (!VERSION_3.matcher(version.word()).matches()) {
      boolean isOld = version.word().matches("v?2\\..*") || contract.get("dataset").isList();
      throw isOld
          ? version.error(
              "it follows version 2 of the Open Data Contract Standard, and only version 3 is read. There, \"dataset\" is \"schema\" and \"columns\" is \"properties\"")
          : version.unexpected("a version 3 of the Open Data Contract Standard, such as v3.1.0");
    }
    draft.skipOtherKeys(contract, KEYS);
    LogicalTypes types = new LogicalTypes(version.word().matches("v?3(\\.0\\b.*)?"));
    Value servers = contract.get("servers");
    boolean onSnowflake =
        servers.isList()
            && servers.items().stream()
                .anyMatch(
                    server -> server.isMapping() && server.get("type").word().equals("snowflake"));
    SchemaObject.Context context =
        new SchemaObject.Context(types, new Variables(environment), onSnowflake);
    for (Value object : contract.get("schema").items()) {
      SchemaObject.read(object, draft, context);
    }
  }

  @Override
  public String description() {
    return "a contract of the Open Data Contract Standard, version 3";
  }
}
