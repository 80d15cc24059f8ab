package io.schemadrift.diff.rules;

import io.schemadrift.diff.match.TablePair;
import io.schemadrift.diff.sql.SqlEquivalence;
import io.schemadrift.model.Column;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.Index;
import io.schemadrift.model.names.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Marks the columns and the SQL of one side's keys for a {@link Lookup}. Parts that {@link
 * KeyEquivalence} takes for the same always share a mark.
 */
public record KeyMarks(TablePair pair, SqlEquivalence sql, boolean earlier) {
  public List<Set<?>> ofConstraint(Constraint constraint) {
    List<Set<?>> marks = ofColumns(constraint);
    constraint.expression().ifPresent(text -> marks.add(ofSql(text)));
    return marks;
  }

  public List<Set<?>> ofColumns(Constraint constraint) {
    List<Set<?>> marks = new ArrayList<>();
    constraint.columns().forEach(column -> marks.add(ofColumn(column)));
    return marks;
  }

  public List<Set<?>> ofIndex(Index index) {
    List<Set<?>> marks = new ArrayList<>();
    for (Index.Key key : index.keys()) {
      marks.add(key.isExpression() ? ofSql(key.text()) : ofColumn(key.text()));
    }
    index.predicate().ifPresent(text -> marks.add(ofSql(text)));
    return marks;
  }

  /** With those of the indexes that have its columns in one letter case. */
  public List<Set<?>> ofIndexOrCoarser(Index index) {
    List<Set<?>> marks = ofIndex(index);
    for (Index.Key key : index.keys()) {
      if (!key.isExpression()) {
        KeyEquivalence.inOneCase(key).forEach(text -> marks.add(ofSql(text)));
      }
    }
    return marks;
  }

  private Set<String> ofColumn(String name) {
    String later =
        earlier
            ? pair.newNameOf(pair.before().findColumn(name).map(Column::name).orElse(name))
            : name;
    return Set.of(Names.fold(later));
  }

  private Set<String> ofSql(String text) {
    return earlier ? sql.formsOfEarlier(text) : Set.of(sql.formOfLater(text));
  }
}
