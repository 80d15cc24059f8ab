package io.schemadrift.model.sql;

import io.schemadrift.model.Fact;
import io.schemadrift.model.SqlSyntax;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The further clauses of a constraint or an index. A snapshot keeps them sorted, and a statement
 * wants some in places of their own, so a writer takes those out and puts the rest at the end.
 */
final class Clauses {
  private final List<String> left;
  private final Optional<String> comment;

  Clauses(List<String> options, Map<Fact, String> facts) {
    left = new ArrayList<>(options);
    comment = Optional.ofNullable(facts.get(Fact.KEY_COMMENT));
    String more = facts.getOrDefault(Fact.KEY_CLAUSES, "");
    int start = 0;
    int depth = 0;
    for (SqlToken token : Requoting.tokens(more)) {
      depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
      if (depth == 0 && token.is(",")) {
        left.add(more.substring(start, token.start()).strip());
        start = token.end();
      }
    }
    if (start < more.length()) {
      left.add(more.substring(start).strip());
    }
  }

  /** Takes out the clause that starts so, and gives what follows that start. */
  Optional<String> take(String start) {
    for (int i = 0; i < left.size(); i++) {
      if (left.get(i).startsWith(start)) {
        return Optional.of(left.remove(i).substring(start.length()));
      }
    }
    return Optional.empty();
  }

  /** Takes out the clause that starts so, and gives all of it after a space, or else nothing. */
  String place(String start) {
    return take(start).map(rest -> " " + start + rest).orElse("");
  }

  /** Takes out the collation that a key has for one column, as SQLite's primary key can. */
  String placeCollation(String column) {
    return take(column + " COLLATE ")
        .or(() -> take(Quotes.name(column) + " COLLATE "))
        .map(name -> " COLLATE " + Requoting.ofNames(name, SqlSyntax.STANDARD))
        .orElse("");
  }

  /** What was not taken out, each after a space. Only MySQL has a comment among the clauses. */
  String rest(SqlSyntax syntax) {
    StringBuilder text = new StringBuilder();
    take("WITH PARSER ").ifPresent(name -> text.append(" WITH PARSER ").append(syntax.name(name)));
    left.forEach(clause -> text.append(' ').append(clause));
    if (syntax == SqlSyntax.MYSQL || syntax == SqlSyntax.MARIADB) {
      comment.ifPresent(words -> text.append(" COMMENT ").append(syntax.string(words)));
    }
    return text.toString();
  }
}
