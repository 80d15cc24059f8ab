package io.schemadrift.model.sql;

import io.schemadrift.model.Constraint;
import io.schemadrift.model.SqlSyntax;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;

/** Writes a constraint as it stands in {@code CREATE TABLE}. */
public final class ConstraintSql {
  private final Constraint constraint;
  private final SqlSyntax syntax;
  private final Clauses clauses;

  private ConstraintSql(Constraint constraint, SqlSyntax syntax) {
    this.constraint = constraint;
    this.syntax = syntax;
    clauses = new Clauses(constraint.options(), constraint.facts());
  }

  public static String of(Constraint constraint, SqlSyntax syntax) {
    ConstraintSql writer = new ConstraintSql(constraint, syntax);
    return writer.name() + writer.definition() + writer.clauses.rest(syntax);
  }

  /** MySQL calls every primary key PRIMARY, and lets nobody choose that name. */
  private String name() {
    boolean fixed =
        constraint.kind() == Constraint.Kind.PRIMARY_KEY
            && (syntax == SqlSyntax.MYSQL || syntax == SqlSyntax.MARIADB);
    return constraint
        .name()
        .filter(name -> !fixed)
        .map(name -> "CONSTRAINT " + syntax.name(name) + " ")
        .orElse("");
  }

  private String definition() {
    return switch (constraint.kind()) {
      case PRIMARY_KEY -> "PRIMARY KEY " + key();
      case UNIQUE -> "UNIQUE" + clauses.place("NULLS ") + " " + key();
      case FOREIGN_KEY -> foreignKey();
      case CHECK -> "CHECK (" + expression() + ")";
      case EXCLUSION -> "EXCLUDE " + expression();
    };
  }

  private String expression() {
    return syntax.expression(constraint.expression().orElseThrow());
  }

  private String key() {
    StringJoiner columns = new StringJoiner(", ", "(", clauses.place("WITHOUT OVERLAPS") + ")");
    int position = 1;
    for (String column : constraint.columns()) {
      String prefix = clauses.take("PREFIX " + position++ + "(").map(n -> "(" + n).orElse("");
      columns.add(syntax.name(column) + prefix + clauses.placeCollation(column));
    }
    return columns + clauses.take("INCLUDE ").map(list -> " INCLUDE " + names(list)).orElse("");
  }

  private String foreignKey() {
    boolean period = clauses.take("PERIOD").isPresent();
    List<String> referenced = constraint.referencedColumns();
    return "FOREIGN KEY "
        + columns(constraint.columns(), period)
        + " REFERENCES "
        + constraint.referencedTable().orElseThrow().toSql(syntax)
        + (referenced.isEmpty() ? "" : " " + columns(referenced, period))
        + clauses.place("MATCH ")
        + action("DELETE", constraint.onDelete())
        + clauses.take("ON DELETE SET ").map(list -> " " + names(list)).orElse("")
        + action("UPDATE", constraint.onUpdate());
  }

  private String columns(List<String> names, boolean lastIsPeriod) {
    StringJoiner list = new StringJoiner(", ", "(", ")");
    for (int i = 0; i < names.size(); i++) {
      list.add(
          (lastIsPeriod && i == names.size() - 1 ? "PERIOD " : "") + syntax.name(names.get(i)));
    }
    return list.toString();
  }

  private String names(String list) {
    return Requoting.ofNames(list, syntax);
  }

  /** The default goes unsaid, except on MariaDB, whose default is RESTRICT. */
  private String action(String event, Optional<Constraint.Action> action) {
    return action
        .filter(known -> known != Constraint.Action.NO_ACTION || syntax == SqlSyntax.MARIADB)
        .map(known -> " ON " + event + " " + known.name().replace('_', ' '))
        .orElse("");
  }
}
