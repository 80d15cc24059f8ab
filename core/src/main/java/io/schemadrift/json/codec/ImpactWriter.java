package io.schemadrift.json.codec;

import io.schemadrift.consumers.Affected;
import io.schemadrift.consumers.Effect;
import io.schemadrift.consumers.Unresolved;
import io.schemadrift.diff.Change;
import io.schemadrift.diff.Diff;
import io.schemadrift.json.document.JsonFormat;
import io.schemadrift.json.document.JsonOutput;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The document of a diff's consumers, which refer to its changes by their places. */
public final class ImpactWriter {
  private final Diff diff;
  private final List<Affected> affected;
  private final List<Unresolved> unresolved;
  private final Map<Change, Integer> places = new HashMap<>();

  public ImpactWriter(Diff diff, List<Affected> affected, List<Unresolved> unresolved) {
    this.diff = diff;
    this.affected = affected;
    this.unresolved = unresolved;
    for (int i = 0; i < diff.changes().size(); i++) {
      places.putIfAbsent(diff.changes().get(i), i);
    }
  }

  public String text() {
    return JsonFormat.writeOnly("impact", 2, this, (out, writer) -> writer.write(out));
  }

  private void write(JsonOutput out) throws IOException {
    out.key("consumers").lines(affected, this::consumer);
    out.key("unresolved").lines(unresolved, ImpactWriter::unresolved);
    DiffJson.write(out, diff);
  }

  private void consumer(JsonOutput out, Affected consumer) throws IOException {
    out.startBlock().key("name").string(consumer.name()).key("impact").word(consumer.impact());
    out.key("effects").lines(consumer.effects(), this::effect).endObject();
  }

  /** Only the last step of the way is written, or a long chain would take quadratic room. */
  private void effect(JsonOutput out, Effect effect) throws IOException {
    Integer place = places.get(effect.change());
    if (place == null) {
      throw new IllegalArgumentException("The diff lacks the change " + effect.change());
    }
    List<String> via = effect.via();
    out.startLine().key("change").number(place).key("impact").word(effect.impact());
    out.key("via").string(via.isEmpty() ? null : via.get(via.size() - 1));
    out.key("location").string(effect.location().orElse(null));
    out.key("reason").string(effect.reason()).endObject();
  }

  private static void unresolved(JsonOutput out, Unresolved consumer) throws IOException {
    out.startLine().key("name").string(consumer.name());
    out.key("location").string(consumer.location().orElse(null));
    out.key("cause").string(consumer.cause()).endObject();
  }
}
