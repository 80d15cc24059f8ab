package io.schemadrift.diff.sql;

import io.schemadrift.model.TableName;
import io.schemadrift.model.sql.Quotes;
import io.schemadrift.model.sql.SqlToken;
import io.schemadrift.model.sql.SqlTokenizer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Gives the old and the new name of something renamed one spelling, wherever a text has it with its
 * schema. That is how the engines that follow a rename print it.
 */
public final class Respelling {
  private record Name(TableName name, boolean ofRoutine) {}

  private final Map<Name, TableName> earlier = new HashMap<>();
  private final Map<Name, TableName> later = new HashMap<>();

  /** Notes a rename. A routine may share its name with a table, a type or a sequence. */
  public void add(TableName was, TableName is, boolean ofRoutine) {
    earlier.put(new Name(was, ofRoutine), is);
    later.put(new Name(is, ofRoutine), is);
  }

  public boolean isEmpty() {
    return earlier.isEmpty();
  }

  /** A text of the earlier snapshot. */
  public String ofEarlier(String sql) {
    return respell(sql, earlier);
  }

  /** A text of the later snapshot. */
  public String ofLater(String sql) {
    return respell(sql, later);
  }

  /** Whether two different texts differ in nothing but such names. */
  public boolean explains(String was, String is) {
    return !isEmpty() && !was.equals(is) && ofEarlier(was).equals(ofLater(is));
  }

  private static String respell(String sql, Map<Name, TableName> names) {
    if (names.isEmpty()) {
      return sql;
    }
    List<SqlToken> tokens = SqlTokenizer.tokenize(sql);
    StringBuilder text = new StringBuilder();
    int copied = 0;
    for (int i = 0; i + 2 < tokens.size(); i++) {
      SqlToken first = tokens.get(i);
      SqlToken third = tokens.get(i + 2);
      if (first.start() < copied) {
        continue;
      }
      if (first.isName() && tokens.get(i + 1).is(".") && third.isName()) {
        TableName name = TableName.of(first.text(), third.text());
        TableName now =
            names.getOrDefault(
                new Name(name, isAt(tokens, i + 3, "(")), names.get(new Name(name, false)));
        if (now != null) {
          text.append(sql, copied, first.start());
          text.append(Quotes.name(now.schema())).append('.').append(Quotes.name(now.table()));
          copied = third.end();
        }
      } else if (first.kind() == SqlToken.Kind.STRING && isAt(tokens, i + 3, "regclass")) {
        text.append(sql, copied, first.start()).append(Quotes.string(respell(first.text(), names)));
        copied = first.end();
      }
    }
    return text.append(sql, copied, sql.length()).toString();
  }

  private static boolean isAt(List<SqlToken> tokens, int place, String wordOrSymbol) {
    return place < tokens.size() && tokens.get(place).is(wordOrSymbol);
  }
}
