package io.schemadrift.monitor.store;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schemadrift.json.codec.SnapshotJson;
import io.schemadrift.json.codec.TableJson;
import io.schemadrift.json.tree.Node;
import io.schemadrift.json.tree.Vocabulary;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.TableName;
import io.schemadrift.monitor.Asset;
import io.schemadrift.monitor.HistoryException;
import io.schemadrift.monitor.spi.Commit;
import io.schemadrift.monitor.spi.StoredState;
import io.schemadrift.monitor.state.Pin;
import io.schemadrift.monitor.state.State;
import io.schemadrift.monitor.state.StoredTable;
import io.schemadrift.monitor.state.TrackedAsset;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * The stored form of a state: one head, and documents by asset, so a commit writes what changed.
 */
final class StateDocuments {
  private static final String HEAD = "head";
  private static final String ASSET = "asset/";
  private static final String TABLE = "table/";
  private static final String PINNED = "pinned/";
  private static final Vocabulary<Asset.Status> STATUSES =
      new Vocabulary<>("status", Asset.Status.class);

  private StateDocuments() {}

  static void write(State before, State after, Commit.Builder commit) {
    String head = head(after);
    if (!before.hasBaseline() || !head.equals(head(before))) {
      commit.put(HEAD, head);
    }
    writeEach(
        ASSET,
        before.assets(),
        after.assets(),
        (was, is) -> facts(was).equals(facts(is)),
        StateDocuments::asset,
        commit);
    Function<StoredTable, String> table =
        t -> Documents.write(Documents.tree(TableJson.FORMAT, t.get()));
    writeEach(TABLE, tables(before), tables(after), StoredTable::storesSameAs, table, commit);
    writeEach(PINNED, pinned(before), pinned(after), StoredTable::storesSameAs, table, commit);
  }

  private static <T> void writeEach(
      String prefix,
      Map<UUID, T> before,
      Map<UUID, T> after,
      BiPredicate<T, T> same,
      Function<T, String> document,
      Commit.Builder commit) {
    after.forEach(
        (id, is) -> {
          T was = before.get(id);
          if (was == null || !same.test(was, is)) {
            commit.put(prefix + id, document.apply(is));
          }
        });
    before.keySet().stream()
        .filter(id -> !after.containsKey(id))
        .forEach(id -> commit.remove(prefix + id));
  }

  private static Map<UUID, StoredTable> tables(State state) {
    return state.assets().values().stream()
        .collect(Collectors.toMap(TrackedAsset::id, TrackedAsset::table));
  }

  private static Map<UUID, StoredTable> pinned(State state) {
    Pin pin = state.pin();
    return pin == null ? Map.of() : pin.tables();
  }

  private static String head(State state) {
    ObjectNode head =
        Documents.create()
            .put("position", state.lastSequence())
            .put("last_detection", state.lastDetection().toString());
    head.set("snapshot", Documents.tree(SnapshotJson.FORMAT, state.frame()));
    Pin pin = state.pin();
    if (pin != null) {
      ObjectNode pinned = head.putObject("pin");
      pin.schemas().stream().sorted().forEach(pinned.putArray("schemas")::add);
      pin.dropped().stream().map(UUID::toString).sorted().forEach(pinned.putArray("dropped")::add);
      if (!pin.objects().objects().equals(state.frame().objects())
          || !pin.objects().objectKinds().equals(state.frame().objectKinds())) {
        pinned.set("objects", Documents.tree(SnapshotJson.FORMAT, pin.objects()));
      }
    }
    return Documents.write(head);
  }

  private static List<Object> facts(TrackedAsset asset) {
    return List.of(
        asset.name(), asset.status(), asset.formerNames(), asset.lastEntry(), asset.dropRecorded());
  }

  private static String asset(TrackedAsset asset) {
    ObjectNode document =
        Documents.create()
            .put("status", Vocabulary.wordFor(asset.status()))
            .put("last_entry", asset.lastEntry())
            .put("drop_recorded", asset.dropRecorded());
    putName(document, asset.name());
    ArrayNode former = document.putArray("former_names");
    asset.formerNames().forEach(name -> putName(former.addObject(), name));
    return Documents.write(document);
  }

  private static void putName(ObjectNode object, TableName name) {
    object.put("schema", name.schema()).put("table", name.table());
  }

  static State read(StoredState stored) {
    if (stored.version() == StoredState.NO_VERSION) {
      return State.NONE;
    }
    return Documents.read("a state", required(stored, HEAD), head -> read(stored, head));
  }

  private static State read(StoredState stored, Node head) {
    Map<UUID, TrackedAsset> assets = new HashMap<>();
    Map<UUID, StoredTable> pinned = new HashMap<>();
    for (String key : stored.documents().keySet()) {
      String text = required(stored, key);
      if (key.startsWith(ASSET)) {
        UUID id = UUID.fromString(key.substring(ASSET.length()));
        StoredTable table = table(required(stored, TABLE + id));
        assets.put(id, Documents.read("an asset", text, json -> asset(id, json, table)));
      } else if (key.startsWith(PINNED)) {
        pinned.put(UUID.fromString(key.substring(PINNED.length())), table(text));
      }
    }
    Snapshot frame = SnapshotJson.FORMAT.readEmbedded(head.get("snapshot"));
    return new State(
        stored.version(),
        frame,
        assets,
        Documents.sequence(head, "position"),
        Instant.parse(head.get("last_detection").string()),
        head.find("pin").map(pin -> pin(pin, pinned, frame)).orElse(null));
  }

  private static Pin pin(Node pin, Map<UUID, StoredTable> tables, Snapshot frame) {
    return new Pin(
        Set.copyOf(pin.get("schemas").list(Node::string)),
        tables,
        pin.find("objects").map(SnapshotJson.FORMAT::readEmbedded).orElse(frame),
        Set.copyOf(pin.get("dropped").list(id -> UUID.fromString(id.string()))));
  }

  private static TrackedAsset asset(UUID id, Node document, StoredTable table) {
    return new TrackedAsset(
        id,
        name(document),
        STATUSES.read(document.get("status")),
        document.get("former_names").list(StateDocuments::name),
        Documents.sequence(document, "last_entry"),
        document.get("drop_recorded").flag(),
        table);
  }

  private static TableName name(Node object) {
    return TableName.of(object.get("schema").string(), object.get("table").string());
  }

  private static StoredTable table(String text) {
    return new StoredTable(() -> Documents.parse("a table", text, TableJson.FORMAT::readEmbedded));
  }

  private static String required(StoredState stored, String key) {
    String document = stored.documents().get(key);
    if (document == null) {
      throw new HistoryException("The history is damaged: its document " + key + " is missing");
    }
    return document;
  }
}
