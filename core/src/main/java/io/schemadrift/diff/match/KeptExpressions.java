package io.schemadrift.diff.match;

import io.schemadrift.diff.match.Match.Grounds;
import io.schemadrift.model.Column;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * Finds the columns of a view that kept their expressions under other names.
 *
 * @param before a key for the expression of each earlier column, or none if they are not known
 * @param after the same for each later column
 */
public record KeptExpressions(List<String> before, List<String> after) {
  public static final KeptExpressions NONE = new KeptExpressions(List.of(), List.of());

  private static final Grounds GROUNDS = Grounds.certain("the view computes it as before");

  void match(TablePair view, Pairing<Column> pairing) {
    if (before.isEmpty() || after.isEmpty()) {
      return;
    }
    UnaryOperator<String> spelled = name -> LetterCase.ofColumn(view.after(), name);
    Map<String, Output> was = outputs(view.before().columns(), before, spelled);
    Map<String, Output> is = outputs(view.after().columns(), after, spelled);

    Pairing<Output> outputs = new Pairing<>(List.copyOf(was.values()), List.copyOf(is.values()));
    outputs.matchBy(output -> List.of(output.name(), output.expression()), Grounds.NAME);
    outputs.matchBy(output -> List.of(output.name(), output.place()), Grounds.NAME);
    outputs.matchBy(Output::expression, GROUNDS);
    Map<String, String> renames = new HashMap<>();
    outputs.matches().stream()
        .filter(match -> match.grounds().equals(GROUNDS))
        .forEach(match -> renames.put(match.before().name(), match.after().name()));

    dropUnexplained(renames, was.keySet(), is.keySet());
    pairing.matchBy(
        column -> renames.get(spelled.apply(column.name())),
        column -> spelled.apply(column.name()),
        GROUNDS);
  }

  /**
   * A name on both sides stays with its column, unless it was both given up and taken by a rename.
   * So {@code upper(name) AS name, name AS raw_name} redefines one column and adds another.
   */
  private static void dropUnexplained(
      Map<String, String> renames, Set<String> namesBefore, Set<String> namesAfter) {
    boolean dropped = true;
    while (dropped) {
      Set<String> givenUp = Set.copyOf(renames.keySet());
      Set<String> taken = new HashSet<>(renames.values());
      dropped =
          renames
              .entrySet()
              .removeIf(
                  rename ->
                      (namesAfter.contains(rename.getKey()) && !taken.contains(rename.getKey()))
                          || (namesBefore.contains(rename.getValue())
                              && !givenUp.contains(rename.getValue())));
    }
  }

  private static Map<String, Output> outputs(
      List<Column> columns, List<String> expressions, UnaryOperator<String> spelled) {
    Map<String, Output> outputs = new HashMap<>();
    for (int i = 0; i < columns.size(); i++) {
      String name = spelled.apply(columns.get(i).name());
      outputs.put(name, new Output(name, i, expressions.get(i)));
    }
    return outputs;
  }

  private record Output(String name, int place, String expression) {}
}
