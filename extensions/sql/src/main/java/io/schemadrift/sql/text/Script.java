package io.schemadrift.sql.text;

import io.schemadrift.model.sql.SqlToken;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** SQL text as statements, each a list of tokens, and the line of each token. */
public final class Script {
  private final String text;
  private final Dialect dialect;
  private final int[] lineStarts;
  private List<SqlToken> tokens = List.of();
  private int @Nullable [] templateLines;

  public Script(String text, Dialect dialect) {
    this.text = text.replace("\r\n", "\n").replace('\r', '\n');
    this.dialect = dialect;
    lineStarts =
        IntStream.rangeClosed(0, this.text.length())
            .filter(at -> at == 0 || this.text.charAt(at - 1) == '\n')
            .toArray();
  }

  /** Made on demand, so that a text that is too long can be refused without them. */
  private List<SqlToken> tokens() {
    if (tokens.isEmpty()) {
      tokens = dialect.tokenize(text).stream().map(this::withStrings).toList();
    }
    return tokens;
  }

  /** Makes its lines those of the template that it was compiled from, or 0 where none matches. */
  public Script compiledFrom(String template) {
    templateLines = TemplateLines.of(text, template);
    return this;
  }

  public Dialect dialect() {
    return dialect;
  }

  /** The text that the tokens' offsets refer to. */
  public String text() {
    return text;
  }

  public int lineOf(SqlToken token) {
    return templateLines == null ? ownLine(token) : templateLines[ownLine(token) - 1];
  }

  /** The first brace that opens a Jinja tag. */
  public Optional<SqlToken> firstJinja() {
    return tokens().stream()
        .filter(
            token ->
                token.is("{")
                    && token.end() < text.length()
                    && "{%#".indexOf(text.charAt(token.end())) >= 0)
        .findFirst();
  }

  private int ownLine(SqlToken token) {
    int found = Arrays.binarySearch(lineStarts, token.start());
    return found >= 0 ? found + 1 : -found - 1;
  }

  /**
   * Splits at semicolons and at lines that say {@code GO}, and leaves out most of psql's commands.
   */
  public List<List<SqlToken>> statements() {
    List<List<SqlToken>> statements = new ArrayList<>();
    Splitter splitter = Splitter.ofPieces(this);
    for (Statement next = splitter.next(); next != null; next = splitter.next()) {
      // That one reads or writes tables.
      if (!next.isCommand() || next.startsWith("\\", "copy")) {
        statements.add(next.tokens().stream().map(this::withStrings).toList());
      }
    }
    return statements;
  }

  private SqlToken withStrings(SqlToken token) {
    return dialect.has(Dialect.Rule.DOUBLE_QUOTED_STRINGS) && text.charAt(token.start()) == '"'
        ? new SqlToken(SqlToken.Kind.STRING, token.text(), token.start(), token.end())
        : token;
  }
}
