package io.schemadrift.expect.fields;

import io.schemadrift.diff.rename.NameWords;
import io.schemadrift.model.names.Names;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;

/**
 * Finds the few fields that are worth comparing with a name, at a cost that does not grow with the
 * table: those that share its rarest parts, and those that stand where it stood.
 */
final class NameIndex {
  private static final int ALL_UP_TO = 50;
  private static final int MOST_BY_NAME = 8;
  private static final int MOST_IN_ALL = 11;
  private static final int MOST_VISITS = 128;
  private static final int OUTLINE = 3;

  private final List<TableField> fields;
  private final Map<String, List<Integer>> holders = new HashMap<>();

  /** How much each field shares with the name at hand. All zero between two searches. */
  private final double[] shared;

  NameIndex(List<TableField> fields) {
    this.fields = fields;
    shared = new double[fields.size()];
    for (int i = 0; i < fields.size() && fields.size() > ALL_UP_TO; i++) {
      TableField field = fields.get(i);
      String name = field.column().name();
      String place = field.path().substring(0, field.path().length() - name.length());
      Set<String> keys = keys(place, name);
      field.column().formerNames().forEach(former -> keys.add(wholeName(place + former)));
      for (String key : keys) {
        holders.computeIfAbsent(key, k -> new ArrayList<>(1)).add(i);
      }
    }
  }

  /** The fields to compare with a path that stood at this place, from 0 to 1, in their order. */
  List<TableField> worthComparing(String path, double place) {
    if (fields.size() <= ALL_UP_TO) {
      return fields;
    }
    int nameAt = path.lastIndexOf('.') + 1;
    Set<String> keys = keys(path.substring(0, nameAt), path.substring(nameAt));
    if (nameAt > 0) {
      keys.addAll(keys("", path));
    }
    NavigableSet<Integer> chosen = new TreeSet<>(sharingMost(keys));
    // A former name is no guess, so it never has to compete for a place.
    holders.getOrDefault(wholeName(path), List.of()).stream().limit(1).forEach(chosen::add);
    int middle = (int) (place * fields.size());
    for (int step = 0; chosen.size() < MOST_IN_ALL; step++) {
      chosen.add(Math.floorMod(middle + (step % 2 == 0 ? step / 2 : -1 - step / 2), fields.size()));
    }
    return chosen.stream().map(fields::get).toList();
  }

  private List<Integer> sharingMost(Set<String> keys) {
    List<List<Integer>> rarestFirst = new ArrayList<>();
    keys.forEach(key -> rarestFirst.add(holders.getOrDefault(key, List.of())));
    rarestFirst.sort(Comparator.comparingInt(List::size));
    List<Integer> seen = new ArrayList<>();
    int visits = 0;
    for (List<Integer> sharing : rarestFirst) {
      for (int i = 0; i < sharing.size() && visits++ < MOST_VISITS; i++) {
        int field = sharing.get(i);
        if (shared[field] == 0) {
          seen.add(field);
        }
        shared[field] += 1.0 / sharing.size();
      }
    }
    seen.sort(Comparator.comparingDouble(field -> -shared[field]));
    seen.forEach(field -> shared[field] = 0);
    return seen.subList(0, Math.min(seen.size(), MOST_BY_NAME));
  }

  /** What a name has in common with one that is respelled, extended, shortened or moved. */
  private static Set<String> keys(String place, String name) {
    String within = Names.fold(place) + " ";
    List<String> words = NameWords.of(name);
    List<String> outlines = words.stream().map(NameIndex::outline).toList();
    Set<String> keys = new LinkedHashSet<>();
    keys.add("moved " + Names.fold(name));
    keys.add(within + String.join("", words));
    keys.add(within + String.join("_", outlines));
    keys.add(within + String.join("_", outlines.stream().sorted().toList()));
    StringBuilder initials = new StringBuilder(within);
    for (int i = 0; i < words.size(); i++) {
      String word = words.get(i);
      initials.append(word.charAt(0));
      keys.add(within + word);
      keys.add(within + outlines.get(i));
      keys.add(within + word.substring(0, Math.min(word.length(), OUTLINE)));
      keys.add(within + word.substring(Math.max(0, word.length() - OUTLINE - 1)));
      // Wide tables combine few words, so only a combination is rare.
      List<String> others = new ArrayList<>(outlines);
      others.remove(i);
      keys.add(within + String.join("_", others));
      if (i > 0) {
        keys.add(within + outlines.get(i - 1) + "_" + outlines.get(i));
      }
    }
    keys.add(initials.toString());
    return keys;
  }

  private static String wholeName(String path) {
    return "was " + Names.fold(path);
  }

  /** The first letter and the next consonants, which a plural or a contraction keeps. */
  private static String outline(String word) {
    if (Character.isDigit(word.charAt(0))) {
      return word;
    }
    StringBuilder outline = new StringBuilder().append(word.charAt(0));
    for (int i = 1; i < word.length() && outline.length() < OUTLINE; i++) {
      if ("aeiou".indexOf(word.charAt(i)) < 0) {
        outline.append(word.charAt(i));
      }
    }
    return outline.toString();
  }
}
