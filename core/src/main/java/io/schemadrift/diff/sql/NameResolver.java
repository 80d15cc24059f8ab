package io.schemadrift.diff.sql;

import io.schemadrift.diff.sql.Term.Kind;
import io.schemadrift.model.sql.Quotes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Puts what each name of an expression stands for in its place. One that it cannot tell stays. */
record NameResolver(Side side, NameScope scope) {
  private static final Set<String> BEFORE_ANOTHER_KIND_OF_NAME = Keywords.words("as collate over");

  List<Term> resolve(List<Term> terms) {
    List<Term> resolved = new ArrayList<>();
    for (int i = 0; i < terms.size(); i++) {
      Term term = terms.get(i);
      if (term.kind() == Kind.CAST) {
        resolved.add(cast(term));
      } else if (term.kind() == Kind.GROUP) {
        resolved.add(term.withChildren(inside(term, Term.last(resolved))));
      } else if (!term.isName()) {
        resolved.add(term);
      } else if (Term.last(resolved).isOperator(".")) {
        addFields(partsOf(term), resolved);
      } else if (!mayBeColumn(Term.last(resolved), term, Term.at(terms, i + 1))
          || !addColumn(term, Term.at(terms, i + 1), resolved)) {
        resolved.add(side.global(term));
      }
    }
    return resolved;
  }

  /** Resolves {@code o.*} as an item of a select list, where it is no value. */
  List<Term> star(List<Term> item) {
    Term name = item.get(0);
    Optional<Term> row =
        scope.source(partsOf(name)).map(source -> Term.of(Referent.of(name.text(), source.key())));
    return row.map(term -> List.of(term, item.get(1), item.get(2))).orElseGet(() -> resolve(item));
  }

  private List<Term> inside(Term group, Term previous) {
    List<Term> terms = group.children();
    if (QueryResolver.isQuery(terms)) {
      return new QueryResolver(side, scope).asValue(terms);
    } else if (previous.isWord("extract") && !terms.isEmpty()) {
      return Stream.concat(
              Stream.of(terms.get(0)), resolve(terms.subList(1, terms.size())).stream())
          .toList();
    }
    return resolve(terms);
  }

  private Term cast(Term cast) {
    Term type = Term.at(side.parse(cast.text()), 0);
    Term operand = Term.at(cast.children(), 0);
    if (type.isWord("regclass") && operand.kind() == Kind.STRING) {
      List<Term> name = side.parse(operand.text());
      if (name.size() == 1 && name.get(0).isName()) {
        return Term.of(side.table(name.get(0)));
      }
    }
    return cast.withChildren(resolve(cast.children()))
        .withQualifiers(side.global(type).qualifiers());
  }

  private static boolean mayBeColumn(Term previous, Term name, Term next) {
    if (next.isParentheses()
        || next.isOperator("=>")
        || BEFORE_ANOTHER_KIND_OF_NAME.contains(previous.word())) {
      return false;
    }
    return name.word().isEmpty()
        || (Keywords.expectsOperand(previous) && !Keywords.isReserved(name.word()));
  }

  /** Reads a dotted name as a source, a column and fields, of which any may be missing. */
  private boolean addColumn(Term name, Term next, List<Term> resolved) {
    List<String> parts = partsOf(name);
    Optional<NameScope.Source> row = scope.source(parts);
    if (row.isPresent() && next.isOperator(".")) {
      scope.dependOnNames();
      return resolved.add(Term.of(Referent.of(name.text(), row.get().key())));
    }
    for (int at = Math.min(parts.size() - 1, 3); at >= 0; at--) {
      String column = parts.get(at);
      Optional<Term> found =
          at == 0
              ? scope.column(column).map(Term::of)
              : scope.source(parts.subList(0, at)).map(source -> columnOf(source, column));
      if (found.isPresent()) {
        resolved.add(found.get());
        if (at + 1 < parts.size()) {
          resolved.add(Term.of(Kind.OPERATOR, "."));
          addFields(parts.subList(at + 1, parts.size()), resolved);
        }
        return true;
      }
    }
    row.ifPresent(whole -> scope.dependOnNames());
    // A whole row, unless a column that we don't know has the name.
    String orColumn = scope.columns().isComplete() ? "" : Quotes.name(name.text());
    return row.isPresent()
        && resolved.add(Term.of(Referent.of(name.text(), row.get().key() + orColumn)));
  }

  private Term columnOf(NameScope.Source source, String name) {
    Optional<Referent> known = source.columns().find(name, side.dialect());
    if (known.isEmpty() && scope.hasOneSource() && scope.column(name).isEmpty()) {
      return Term.of(Kind.QUOTED_NAME, name);
    }
    return Term.of(
        known.orElseGet(() -> Referent.of(name, source.key() + "." + Quotes.name(name))));
  }

  /** Adds the fields after a dot, by the later names that they have in the column before it. */
  private static void addFields(List<String> fields, List<Term> resolved) {
    Term holder = Term.at(resolved, resolved.size() - 2);
    if (holder.isSquareBrackets()) {
      holder = Term.at(resolved, resolved.size() - 3);
    }
    while (holder.kind() == Kind.GROUP) {
      holder = Term.at(holder.children(), 0);
    }
    Referent column = holder.referent();
    Map<String, String> later = column == null ? Map.of() : column.laterFields();
    String key =
        fields.stream()
            .map(field -> Quotes.name(later.getOrDefault(field, field)))
            .collect(Collectors.joining("."));
    resolved.add(Term.of(Referent.of("." + String.join(".", fields), key)));
  }

  private static List<String> partsOf(Term name) {
    return Stream.concat(name.qualifiers().stream(), Stream.of(name.text())).toList();
  }
}
