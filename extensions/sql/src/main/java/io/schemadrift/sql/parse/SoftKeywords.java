package io.schemadrift.sql.parse;

import io.schemadrift.model.sql.SqlToken;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Words that JSqlParser reserves or cannot read, although engines take them as names. */
final class SoftKeywords {
  /** Each word is a name, unless one of the words after its colon follows. */
  private static final Map<String, Set<String>> KEYWORD_BEFORE =
      Stream.of(
              """
              absent:on approximate:count connect:by csv: current:row,of,date,time,timestamp errors:
              excludes: extend: file: final: force:index,key,view global:temporary,temp high: import:
              includes: inverse: low: minus:select,( optimize: output:inserted,deleted pivot:(,xml
              preferring: procedure: public: returns: sample:(,block,bernoulli,system script: semi:join
              settings: start:with statement: tables: unbounded:preceding,following
              unpivot:(,include,exclude use:index,key verify:"""
                  .split("\\s+"))
          .map(entry -> entry.split(":", -1))
          .collect(
              Collectors.toMap(
                  entry -> entry[0],
                  entry -> entry[1].isEmpty() ? Set.of() : Set.of(entry[1].split(","))));

  /** These start a phrase, so each is a name only where an operand ends after it. */
  private static final Set<String> PHRASE_STARTS =
      Set.of("top", "interval", "key", "prior", "nextval", "skip");

  private static final Set<String> AFTER_OPERANDS =
      Set.of(
          "", ",", ")", "=", "<", ">", "+", "from", "as", "is", "in", "and", "or", "then", "else",
          "end", "order", "group", "asc", "desc");

  private SoftKeywords() {}

  static boolean isName(List<SqlToken> tokens, int at) {
    SqlToken token = tokens.get(at);
    if (!token.isWord()) {
      return false;
    }
    String before = at == 0 ? "" : plain(tokens.get(at - 1));
    String after = at + 1 == tokens.size() ? "" : plain(tokens.get(at + 1));
    String word = token.lower();
    if (before.equals(".") || after.equals(".") || !word.chars().allMatch(c -> c < 128)) {
      return true;
    } else if (PHRASE_STARTS.contains(word)) {
      return !before.equals("primary")
          && !(word.equals("interval") && (before.equals(":") || before.equals("as")))
          && AFTER_OPERANDS.contains(after);
    }
    return KEYWORD_BEFORE.containsKey(word) && !KEYWORD_BEFORE.get(word).contains(after);
  }

  private static String plain(SqlToken token) {
    return token.isWord() || token.isSymbol() ? token.lower() : "?";
  }
}
