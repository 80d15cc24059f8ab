package io.schemadrift.consumers.judge;

import static io.schemadrift.diff.Impact.BREAKING;
import static io.schemadrift.diff.Impact.RISKY;

import io.schemadrift.consumers.Cause;
import io.schemadrift.consumers.Consumer;
import io.schemadrift.consumers.Use;
import io.schemadrift.consumers.judge.Effect.Kind;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.model.Column;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Judges one consumer against the effects so far, and says what it passes on to its readers. */
final class Trial {
  /** The worst, then the nearest to the change, then the one that says most, then the first. */
  private static final Comparator<Hit> MOST_TELLING =
      Comparator.comparing(Hit::impact, Comparator.reverseOrder())
          .thenComparingInt(hit -> hit.effect().via().size())
          .thenComparing(hit -> hit.effect().path().isEmpty())
          .thenComparingInt(hit -> hit.use().line().orElse(Integer.MAX_VALUE));

  private final Consumer consumer;
  private final Effects effects;
  private final List<Hit> hits = new ArrayList<>();
  private final List<Rules> rules = new ArrayList<>();
  private @Nullable Table outputAfter;

  Trial(Consumer consumer, Effects effects) {
    this.consumer = consumer;
    this.effects = effects;
    List<Effect> own =
        consumer.output().map(output -> effects.on(output.name(), consumer)).orElse(List.of());
    for (Effect effect : own) {
      if (effect.kind() == Kind.BROKEN && effect.via().isEmpty()) {
        Use itself = Use.builder(Use.Kind.TABLE, effect.table()).build();
        hits.add(new Hit(effect, itself, BREAKING, "the engine no longer answers for it"));
      }
    }
    if (own.stream().noneMatch(this::replacesItsQuery)) {
      judgeUses();
    }
  }

  private boolean replacesItsQuery(Effect effect) {
    return effect.via().isEmpty()
        && effect.change().type() == ChangeType.VIEW_DEFINITION_CHANGED
        && consumer.output().filter(output -> output.viewDefinition().isKnown()).isPresent();
  }

  private void judgeUses() {
    Map<TableName, List<Use>> byTable = new LinkedHashMap<>();
    for (Use use : consumer.uses()) {
      byTable.computeIfAbsent(use.table(), table -> new ArrayList<>()).add(use);
    }
    byTable.forEach(
        (table, uses) -> {
          for (Effect effect : effects.on(table, consumer)) {
            rules.add(new Rules(effect, uses, consumer.resolver().isPresent()));
          }
        });
    for (Rules rule : rules) {
      rule.siblings().forEach(use -> add(rule.judge(use)));
    }
    if (consumer.problem().isPresent()) {
      String reason = "it is not understood: " + consumer.problem().get();
      for (Rules rule : rules) {
        Use whole = Use.builder(Use.Kind.TABLE, rule.effect().table()).decidesRows(true).build();
        hits.add(0, new Hit(rule.effect(), whole, RISKY, reason));
      }
    } else if (mayResolveOtherwise()) {
      consumer
          .resolver()
          .ifPresent(resolver -> weigh(resolver.resolve(table -> effects.now(table, consumer))));
    }
  }

  private boolean mayResolveOtherwise() {
    return rules.stream().anyMatch(rule -> rule.effect().bringsAName())
        || hits.stream().anyMatch(hit -> !hit.effect().path().isEmpty());
  }

  /** Lets the second resolution correct what the uses alone suggested. */
  private void weigh(Consumer again) {
    List<Hit> ofNames = new ArrayList<>();
    for (Rules rule : rules) {
      hits.stream()
          .filter(hit -> rule.effect().takesAName() && hit.effect().equals(rule.effect()))
          .filter(hit -> rule.isNamedBy(hit.use()))
          .forEach(ofNames::add);
    }
    int known = hits.size();
    for (Rules rule : rules) {
      TableName table = rule.siblings().get(0).table();
      again.uses().stream()
          .filter(use -> use.table().equals(table))
          .forEach(use -> add(rule.judgeNew(use)));
    }
    String problem = again.problem().orElse(null);
    if (problem == null) {
      outputAfter = again.output().orElse(null);
      hits.replaceAll(
          hit ->
              ofNames.contains(hit)
                  ? hit.as(RISKY, "its name for " + hit.effect().subject() + " may mean another")
                  : hit);
      return;
    }
    List<Hit> rivals =
        hits.subList(known, hits.size()).stream()
            .filter(hit -> hit.use().kind() == Use.Kind.READ)
            .toList();
    Predicate<Hit> guilty =
        ofNames.isEmpty() && rivals.isEmpty() ? Trial::changesAShape : rivals::contains;
    if (ofNames.isEmpty() && hits.stream().noneMatch(guilty)) {
      guilty = hit -> true;
    }
    for (int i = 0; i < hits.size(); i++) {
      if (guilty.test(hits.get(i))) {
        hits.set(i, hits.get(i).as(BREAKING, problem));
      }
    }
  }

  private static boolean changesAShape(Hit hit) {
    return hit.effect().kind() == Kind.ADDED || hit.effect().kind() == Kind.REMOVED;
  }

  private void add(@Nullable Hit hit) {
    if (hit != null) {
      hits.add(hit);
    }
  }

  boolean isHarmless() {
    return hits.isEmpty();
  }

  /** One for each change, in the diff's order. */
  List<Cause> causes() {
    Map<Integer, Hit> byChange = new TreeMap<>();
    for (Hit hit : hits) {
      byChange.merge(
          effects.placeOf(hit.effect().change()), hit, BinaryOperator.minBy(MOST_TELLING));
    }
    return byChange.values().stream()
        .map(
            hit ->
                Cause.of(
                    hit.effect().change(),
                    hit.impact(),
                    hit.reason(),
                    hit.effect().via(),
                    hit.use().line().orElse(consumer.line().orElse(0))))
        .toList();
  }

  Optional<Table> outputAfter() {
    return Optional.ofNullable(outputAfter);
  }

  /** What the readers of the consumer's output get, with each effect of each change once. */
  List<Effect> effectsOn(Table output) {
    Map<List<Object>, Effect> passed = new LinkedHashMap<>();
    hits.sort(MOST_TELLING);
    for (Hit hit : hits) {
      if (hit.effect().table().equals(output.name()) && hit.effect().via().isEmpty()) {
        continue; // Its readers have this from the diff.
      }
      for (Effect effect : passedOn(hit, output)) {
        passed.putIfAbsent(
            List.of(effects.placeOf(effect.change()), effect.kind(), effect.path()), effect);
      }
    }
    return List.copyOf(passed.values());
  }

  private List<Effect> passedOn(Hit hit, Table output) {
    Effect cause = hit.effect();
    Trail via = cause.via().then(consumer.name());
    if (hit.impact() == BREAKING) {
      return List.of(Effect.ofTable(Kind.BROKEN, output.name(), cause.change(), via));
    }
    List<Effect> passed = new ArrayList<>();
    if (hit.use().decidesRows() || cause.path().isEmpty()) {
      passed.add(Effect.ofTable(Kind.ROWS, output.name(), cause.change(), via));
    }
    if (cause.path().isEmpty()) {
      return passed;
    }
    for (String name : hit.use().feeds()) {
      Column before = output.findColumn(name).orElse(null);
      Column after = outputAfter == null ? before : outputAfter.findColumn(name).orElse(null);
      List<String> path = new ArrayList<>(List.of(name));
      Kind kind = cause.kind() == Kind.MOVED ? Kind.MOVED : Kind.VALUES;
      int held = hit.use().columnPath().size();
      if ((before == null) != (after == null)) {
        kind = before == null ? Kind.ADDED : Kind.REMOVED;
      } else if (before != null
          && !before.type().members().isEmpty()
          && held < cause.path().size()) {
        // The column passes whole, so the change stays one of the field inside it.
        path.addAll(cause.path().subList(held, cause.path().size()));
        kind = cause.kind();
        before = cause.before();
        after = cause.after();
      }
      passed.add(new Effect(kind, output.name(), path, before, after, 0, cause.change(), via));
    }
    return passed;
  }
}
