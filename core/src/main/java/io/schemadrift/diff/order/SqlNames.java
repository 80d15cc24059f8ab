package io.schemadrift.diff.order;

import io.schemadrift.model.sql.SqlToken;
import io.schemadrift.model.sql.SqlTokenizer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;

/** The names in SQL text, each with the part that its place suggests. It needs no valid syntax. */
final class SqlNames {
  private static final Set<String> BEFORE_A_TABLE = Set.of("from", "join", "into", "update");
  private static final Set<String> AFTER_THE_TABLES =
      Set.of(
          "select", "where", "group", "having", "window", "qualify", "order", "limit", "set",
          "values");

  /**
   * A name with its qualifiers.
   *
   * @param ofTable whether it stands where only a table can
   * @param called whether a bracket follows it
   */
  record Name(List<String> parts, boolean ofTable, boolean called) {}

  private final List<SqlToken> tokens;
  private final List<Name> names = new ArrayList<>();
  private final Deque<Boolean> outerLists = new ArrayDeque<>();
  private boolean inTableList;
  private boolean tableIsNext;

  private SqlNames(String sql) {
    tokens = SqlTokenizer.tokenize(sql);
  }

  static List<Name> in(String sql) {
    SqlNames scan = new SqlNames(sql);
    for (int at = 0; at < scan.tokens.size(); ) {
      at = scan.read(at);
    }
    return scan.names;
  }

  /** Reads one name or other token, and says where the next starts. */
  private int read(int at) {
    SqlToken token = tokens.get(at);
    String word = token.isWord() ? token.lower() : "";
    boolean ofTable = tableIsNext;
    tableIsNext = false;
    if (BEFORE_A_TABLE.contains(word)) {
      inTableList = true;
      tableIsNext = true;
    } else if (AFTER_THE_TABLES.contains(word)) {
      inTableList = false;
    } else if (token.is("(")) {
      outerLists.push(inTableList);
      inTableList = ofTable;
      tableIsNext = ofTable;
    } else if (token.is(")")) {
      inTableList = !outerLists.isEmpty() && outerLists.pop();
    } else if (token.is(",") || token.is("only")) {
      tableIsNext = inTableList;
    } else if (token.kind() == SqlToken.Kind.STRING && namesASequence(at)) {
      names.addAll(in(token.text()));
    } else if (token.isName()) {
      return readName(at, ofTable);
    }
    return at + 1;
  }

  private int readName(int start, boolean ofTable) {
    List<String> parts = new ArrayList<>(List.of(tokens.get(start).text()));
    int at = start + 1;
    for (; is(at, ".") && at + 1 < tokens.size() && tokens.get(at + 1).isName(); at += 2) {
      parts.add(tokens.get(at + 1).text());
    }
    names.add(new Name(parts, ofTable, is(at, "(")));
    return at;
  }

  private boolean namesASequence(int at) {
    return is(at - 2, "nextval")
        || is(at - 2, "currval")
        || is(at - 2, "setval")
        || is(at + 3, "regclass");
  }

  private boolean is(int at, String word) {
    return at >= 0 && at < tokens.size() && tokens.get(at).is(word);
  }
}
