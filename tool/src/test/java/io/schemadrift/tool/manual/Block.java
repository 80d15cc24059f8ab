package io.schemadrift.tool.manual;

import java.util.List;
import java.util.Optional;

/** A fenced block. Its {@code info} is what follows the backticks, as in "yaml file=shop.yaml". */
record Block(int line, String info, String text) {
  String language() {
    return words().get(0);
  }

  Optional<String> attribute(String name) {
    return words().stream()
        .filter(word -> word.startsWith(name + "="))
        .map(word -> word.substring(name.length() + 1))
        .findFirst();
  }

  private List<String> words() {
    return List.of(info.split(" +", -1));
  }
}
