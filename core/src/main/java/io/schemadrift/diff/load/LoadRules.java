package io.schemadrift.diff.load;

import io.schemadrift.diff.match.LetterCase;
import io.schemadrift.diff.match.Match.Grounds;
import io.schemadrift.diff.match.Pairing;
import io.schemadrift.diff.options.Strictness;
import io.schemadrift.model.Column;
import io.schemadrift.model.Fact;
import io.schemadrift.model.Table;
import io.schemadrift.model.names.Names;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * How a load between two tables finds columns by name, and what it may convert.
 *
 * @param converts whether a value may be written in another form, such as a number as text
 */
public record LoadRules(Strictness strictness, boolean converts, Table target) {
  public static LoadRules between(Table source, Table target, boolean ignoreCase) {
    boolean sameDialect = source.engine().equals(target.engine());
    boolean sameEngine = sameDialect && source.engine().isPresent();
    return new LoadRules(
        new Strictness(sameEngine, sameDialect, false, ignoreCase || !sameEngine),
        !target.facts().containsKey(Fact.NEVER_CONVERTS_DATA),
        target);
  }

  /** A load goes by name, so ids do not count, and nor do the source's own former names. */
  public Pairing<Column> pair(List<Column> sources, List<Column> targets) {
    Pairing<Column> pairing = new Pairing<>(sources, targets);
    pairing.matchBy(Column::name, Grounds.NAME);
    pairing.matchBy(column -> key(column.name()), Grounds.NAME);
    Map<String, Integer> unmatched = new HashMap<>();
    for (int from : pairing.removed()) {
      unmatched.put(sources.get(from).name(), from);
    }
    for (int to : pairing.added()) {
      for (String name : targets.get(to).formerNames()) {
        Integer from = unmatched.get(name);
        if (from != null) {
          pairing.match(from, to, Grounds.FORMER_NAME);
        }
      }
    }
    return pairing;
  }

  /** The target's column or field that a source's of this name goes to. */
  public Optional<Column> find(List<Column> targets, String name) {
    return Names.find(targets, Column::name, name).filter(c -> key(c.name()).equals(key(name)));
  }

  /** One text for the names that lead to one column of the target. */
  public String key(String name) {
    return strictness.anyCase() ? Names.fold(name) : LetterCase.ofColumn(target, name);
  }
}
