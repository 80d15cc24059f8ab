package io.schemadrift.consumers.judge;

import io.schemadrift.consumers.Affected;
import io.schemadrift.consumers.Consumer;
import io.schemadrift.consumers.Use;
import io.schemadrift.diff.Diff;
import io.schemadrift.model.TableName;
import io.schemadrift.model.names.Names;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.stream.IntStream;

/** Knows who uses which table, so that a diff costs only as much as the consumers that it meets. */
public final class ConsumerGraph implements Serializable {
  private static final long serialVersionUID = 1;

  /** Each after those that it reads, as far as cycles allow. */
  private final List<Consumer> consumers;

  /** Places in {@link #consumers}, by the {@link #key} of a table that they use or define. */
  private final Map<String, List<Integer>> concerned = new HashMap<>();

  public ConsumerGraph(List<Consumer> unordered) {
    consumers = upstreamFirst(unordered);
    for (int place = 0; place < consumers.size(); place++) {
      Consumer consumer = consumers.get(place);
      List<String> keys = new ArrayList<>(keysUsedBy(consumer));
      consumer.output().ifPresent(output -> keys.add(key(output.name())));
      for (String key : keys) {
        concerned.computeIfAbsent(key, k -> new ArrayList<>()).add(place);
      }
    }
  }

  static String key(TableName table) {
    return Names.fold(table.table());
  }

  private static List<String> keysUsedBy(Consumer consumer) {
    return consumer.uses().stream().map(Use::table).distinct().map(ConsumerGraph::key).toList();
  }

  private static List<Consumer> upstreamFirst(List<Consumer> all) {
    Map<String, List<Integer>> producers = new HashMap<>();
    List<List<Integer>> readers = new ArrayList<>();
    for (int i = 0; i < all.size(); i++) {
      readers.add(new ArrayList<>());
      if (all.get(i).output().isPresent()) {
        String key = key(all.get(i).output().get().name());
        producers.computeIfAbsent(key, k -> new ArrayList<>()).add(i);
      }
    }
    int[] awaited = new int[all.size()];
    for (int i = 0; i < all.size(); i++) {
      for (TableName used : all.get(i).uses().stream().map(Use::table).distinct().toList()) {
        for (int producer : producers.getOrDefault(key(used), List.of())) {
          TableName made = all.get(producer).output().orElseThrow().name();
          if (producer != i && Effects.mayBeSame(made, used)) {
            readers.get(producer).add(i);
            awaited[i]++;
          }
        }
      }
    }
    PriorityQueue<Integer> ready = new PriorityQueue<>();
    IntStream.range(0, all.size()).filter(i -> awaited[i] == 0).forEach(ready::add);
    List<Consumer> ordered = new ArrayList<>();
    while (!ready.isEmpty()) {
      int next = ready.remove();
      ordered.add(all.get(next));
      readers.get(next).stream().filter(reader -> --awaited[reader] == 0).forEach(ready::add);
    }
    IntStream.range(0, all.size())
        .filter(i -> awaited[i] > 0)
        .forEach(i -> ordered.add(all.get(i)));
    return ordered;
  }

  public List<Affected> affectedBy(Diff diff, Set<String> schemas) {
    Effects effects = new Effects(diff, schemas);
    BitSet waiting = new BitSet();
    effects.keys().forEach(key -> concerned.getOrDefault(key, List.of()).forEach(waiting::set));
    BitSet felt = new BitSet();
    List<Affected> affected = new ArrayList<>();
    // Each consumer passes its effects on once, which is what ends a cycle.
    for (int place = waiting.nextSetBit(0); place >= 0; place = waiting.nextSetBit(0)) {
      waiting.clear(place);
      Consumer consumer = consumers.get(place);
      Trial trial = new Trial(consumer, effects);
      if (trial.isHarmless()) {
        continue;
      }
      felt.set(place);
      if (consumer.isListed()) {
        affected.add(Affected.of(consumer.name(), consumer.file().orElse(null), trial.causes()));
      }
      consumer
          .output()
          .ifPresent(
              output -> {
                effects.pass(trial.effectsOn(output), trial.outputAfter());
                concerned.getOrDefault(key(output.name()), List.of()).stream()
                    .filter(reader -> !felt.get(reader))
                    .forEach(waiting::set);
              });
    }
    return affected.stream().sorted(Comparator.comparing(Affected::impact).reversed()).toList();
  }
}
