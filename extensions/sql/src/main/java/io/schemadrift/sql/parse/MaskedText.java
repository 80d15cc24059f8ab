package io.schemadrift.sql.parse;

import io.schemadrift.model.sql.Quotes;
import io.schemadrift.model.sql.SqlToken;
import io.schemadrift.sql.text.Dialect;
import io.schemadrift.sql.text.Script;
import java.util.Arrays;
import java.util.List;
import net.sf.jsqlparser.expression.StringValue;
import net.sf.jsqlparser.parser.ASTNodeAccess;
import net.sf.jsqlparser.parser.CCJSqlParserConstants;
import net.sf.jsqlparser.parser.Node;
import net.sf.jsqlparser.parser.Token;
import org.jspecify.annotations.Nullable;

/**
 * A statement as the parser gets it: on one line, without comments, and with a number in place of
 * each string and quoted name. So the engine's rules for quotes hold, and not the parser's.
 */
final class MaskedText {
  private final Script script;
  private final List<SqlToken> tokens;
  private final int[] offsets;
  private final String text;
  private final boolean insertsByName;

  /**
   * Masks one of the script's statements.
   *
   * @throws Unparsed if it is too long or too deep
   */
  MaskedText(Script script, List<SqlToken> statement) {
    LimitedParser.checkSize(script, statement);
    this.script = script;
    tokens =
        Respelling.of(
            script.dialect().engine() == Dialect.Engine.DUCKDB
                ? FromFirst.reorder(statement)
                : statement,
            script.dialect());
    insertsByName = Respelling.insertsByName(statement);
    offsets = new int[tokens.size()];
    StringBuilder out = new StringBuilder();
    for (int i = 0; i < tokens.size(); i++) {
      SqlToken token = tokens.get(i);
      if (i > 0 && !touches(tokens.get(i - 1), token)) {
        out.append(' ');
      }
      offsets[i] = out.length();
      if (token.kind() == SqlToken.Kind.STRING) {
        out.append('\'').append(i).append('\'');
      } else if (token.kind() == SqlToken.Kind.QUOTED_NAME || SoftKeywords.isName(tokens, i)) {
        out.append('"').append(i).append('"');
      } else {
        out.append(token.text());
      }
    }
    text = out.toString();
  }

  private static boolean touches(SqlToken left, SqlToken right) {
    return left.end() == right.start() && (left.isSymbol() || right.isSymbol());
  }

  Dialect dialect() {
    return script.dialect();
  }

  /** The token that a name or a string in the tree stands for. */
  SqlToken unmask(String masked) {
    boolean numbered = masked.startsWith("\"") || masked.startsWith("'");
    return numbered
        ? tokens.get(Integer.parseInt(masked, 1, masked.length() - 1, 10))
        : new SqlToken(SqlToken.Kind.WORD, masked, 0, 0);
  }

  /** The {@linkplain Dialect#key key} of a name in the tree. */
  String key(String masked) {
    return dialect().key(unmask(masked));
  }

  boolean mayBeString(SqlToken name) {
    return !name.isWord()
        && dialect().has(Dialect.Rule.DOUBLE_QUOTES_FALL_BACK)
        && script.text().charAt(name.start()) == '"';
  }

  boolean insertsByName() {
    return insertsByName;
  }

  String string(StringValue value) {
    return unmask("'" + value.getValue() + "'").text();
  }

  /** The line on which a node starts, or the given one if the parser kept no place for it. */
  int line(Object node, int otherwise) {
    Node linked = node instanceof ASTNodeAccess access ? access.getASTNode() : null;
    return linked == null ? otherwise : script.lineOf(source(linked.jjtGetFirstToken()));
  }

  int firstLine() {
    return script.lineOf(tokens.get(0));
  }

  private SqlToken source(Token parsed) {
    int found = Arrays.binarySearch(offsets, parsed.absoluteBegin - 1);
    return tokens.get(found >= 0 ? found : Math.max(0, -found - 2));
  }

  Unparsed unexpectedAt(@Nullable Token parsed) {
    if (parsed == null) {
      return new Unparsed("the parser refuses it", firstLine());
    } else if (parsed.kind == CCJSqlParserConstants.EOF) {
      return new Unparsed("it ends too early", script.lineOf(tokens.get(tokens.size() - 1)));
    }
    SqlToken token = source(parsed);
    // A string may be a secret.
    String what =
        token.kind() == SqlToken.Kind.STRING
            ? "a string"
            : Quotes.string(script.text().substring(token.start(), token.end()));
    return new Unparsed("the parser stops at " + what, script.lineOf(token));
  }

  @Override
  public String toString() {
    return text;
  }
}
