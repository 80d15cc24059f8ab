package io.schemadrift.json.codec;

import io.schemadrift.json.document.JsonOutput;
import io.schemadrift.json.tree.Node;
import io.schemadrift.json.tree.Vocabulary;
import io.schemadrift.model.Fact;
import io.schemadrift.model.TypeFact;
import java.io.IOException;
import java.util.Map;
import java.util.function.BiConsumer;

/** The facts of a table, of one of its parts or of a type: an object on one line. */
final class FactsJson {
  static final Vocabulary<Fact> OF_TABLES = new Vocabulary<>("fact", Fact.class);
  static final Vocabulary<TypeFact> OF_TYPES = new Vocabulary<>("fact of a type", TypeFact.class);

  private FactsJson() {}

  static void write(JsonOutput out, Map<? extends Enum<?>, String> facts) throws IOException {
    if (facts.isEmpty()) {
      return;
    }
    out.since(2).key("facts").startLine();
    for (Map.Entry<? extends Enum<?>, String> fact : facts.entrySet()) {
      out.key(Vocabulary.wordFor(fact.getKey())).string(fact.getValue());
    }
    out.endObject();
  }

  static <F extends Enum<F>> void read(
      Node owner, Vocabulary<F> words, SharedValues shared, BiConsumer<F, String> builder) {
    owner
        .find("facts")
        .map(words::readKeys)
        .ifPresent(
            facts -> facts.forEach((fact, json) -> builder.accept(fact, shared.string(json))));
  }
}
