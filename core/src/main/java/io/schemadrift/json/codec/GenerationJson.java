package io.schemadrift.json.codec;

import io.schemadrift.json.document.JsonOutput;
import io.schemadrift.json.tree.Node;
import io.schemadrift.json.tree.Vocabulary;
import io.schemadrift.model.Generation;
import io.schemadrift.model.Observed;
import java.io.IOException;
import java.util.List;

/** A generation: null for none, its kind alone, or an object if it has an expression. */
final class GenerationJson {
  static final List<String> KEYS = List.of("kind", "expression");
  private static final Vocabulary<Generation.Kind> KINDS =
      new Vocabulary<>("kind of generation", Generation.Kind.class);

  private GenerationJson() {}

  static void write(JsonOutput out, Observed<Generation> known) throws IOException {
    Generation generation = known.value().orElse(null);
    if (generation == null) {
      out.string(null);
    } else if (generation.expression().isEmpty()) {
      out.word(generation.kind());
    } else {
      out.startLine().key("kind").word(generation.kind());
      out.optional("expression", generation.expression()).endObject();
    }
  }

  static Observed<Generation> read(Node owner, String key) {
    return owner
        .member(key)
        .map(json -> Observed.of(json.isNull() ? null : read(json)))
        .orElse(Observed.unknown());
  }

  private static Generation read(Node json) {
    Generation.Kind kind = KINDS.read(json.isString() ? json : json.object(KEYS).get("kind"));
    return json.findString("expression")
        .map(sql -> Generation.of(kind, sql))
        .orElseGet(() -> Generation.of(kind));
  }
}
