package io.schemadrift.json.codec;

import io.schemadrift.json.document.JsonOutput;
import io.schemadrift.json.document.Limits;
import io.schemadrift.json.tree.Node;
import io.schemadrift.model.Scope;
import io.schemadrift.model.TablePattern;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** A scope, on one line. {@code within} has the includes of each scope that it was cut by. */
final class ScopeJson {
  static final List<String> KEYS = List.of("include", "exclude", "within");
  private static final String TOO_DEEP =
      "a scope may lie within at most " + Limits.NESTING + " others";

  private ScopeJson() {}

  static void write(JsonOutput out, Scope scope) throws IOException {
    out.startLine().optionalStrings("include", texts(scope.includes()));
    out.optionalStrings("exclude", texts(scope.excludes()));
    List<List<String>> within = new ArrayList<>();
    for (Scope s = scope.within().orElse(null); s != null; s = s.within().orElse(null)) {
      within.add(texts(s.includes()));
    }
    if (within.size() > Limits.NESTING) {
      throw new IOException(TOO_DEEP);
    }
    if (!within.isEmpty()) {
      out.key("within").list(within, (line, texts) -> line.list(texts, JsonOutput::string));
    }
    out.endObject();
  }

  private static List<String> texts(List<TablePattern> patterns) {
    return patterns.stream().map(TablePattern::toString).toList();
  }

  static Scope read(Node json) {
    Scope scope = json.object(KEYS).find("include").map(ScopeJson::including).orElse(Scope.all());
    Scope excluding =
        json.find("exclude").map(ScopeJson::patterns).map(scope::exclude).orElse(scope);
    List<Node> within = json.findItems("within");
    if (within.size() > Limits.NESTING) {
      throw json.error(TOO_DEEP);
    }
    return within.stream().map(ScopeJson::including).reduce(excluding, Scope::intersect);
  }

  private static Scope including(Node json) {
    String[] patterns = patterns(json);
    return patterns.length == 0 ? Scope.all() : Scope.include(patterns);
  }

  private static String[] patterns(Node json) {
    return texts(json.list(pattern -> pattern.build(() -> TablePattern.parse(pattern.string()))))
        .toArray(String[]::new);
  }
}
