package io.schemadrift.json.tree;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The words that stand for an enum's constants in a file: their names in lower case. */
public final class Vocabulary<E extends Enum<E>> {
  private final String what;
  private final Map<String, E> constants = new LinkedHashMap<>();

  /** {@code what} names the enum in errors, such as "kind of table". */
  public Vocabulary(String what, Class<E> type) {
    this.what = what;
    for (E constant : type.getEnumConstants()) {
      constants.put(wordFor(constant), constant);
    }
  }

  public static String wordFor(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  /** Reads a word in any letter case. */
  public E read(Node word) {
    return constant(word.string(), word);
  }

  /** The members of an object whose keys are these words. */
  public Map<E, Node> readKeys(Node object) {
    Map<E, Node> members = new LinkedHashMap<>();
    for (String key : object.object().keys()) {
      members.put(constant(key, object.get(key)), object.get(key));
    }
    return members;
  }

  private E constant(String word, Node place) {
    E constant = constants.get(word.strip().toLowerCase(Locale.ROOT).replace(' ', '_'));
    if (constant == null) {
      throw place.unknown(what, word, constants.keySet());
    }
    return constant;
  }

  /** Reads the words under a key that may be left out. */
  public List<E> readAll(Node object, String key) {
    return object.find(key).map(words -> words.list(this::read)).orElse(List.of());
  }
}
