package io.schemadrift.model;

import io.schemadrift.model.DataType.Kind;
import io.schemadrift.model.sql.SqlToken;
import io.schemadrift.model.sql.SqlTokenizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringJoiner;

/** Reads the SQL spelling of a type, by recursive descent. */
final class TypeParser {
  private static final int LONGEST_NAME_IN_WORDS = 4;
  private static final Set<String> INTERVAL_FIELDS =
      Set.of("year", "month", "day", "hour", "minute", "second", "to");
  private static final Set<String> WORDS_AFTER_A_FIELD_TYPE = Set.of("not", "comment", "array");

  private final String text;
  private final List<SqlToken> tokens;
  private int next;

  private TypeParser(String text) {
    this.text = text;
    this.tokens = SqlTokenizer.tokenize(text);
  }

  static DataType parse(String spelling) {
    TypeParser parser = new TypeParser(spelling);
    try {
      DataType type = parser.type(1);
      parser.require(parser.atEnd());
      return type.spelling().equals(spelling) ? type : type.toBuilder().spelling(spelling).build();
    } catch (IllegalArgumentException unreadable) {
      return DataType.named(spelling, parser.canonical(0, parser.tokens.size()), Kind.OTHER)
          .build();
    }
  }

  private DataType type(int depth) {
    require(depth <= DataType.MAX_DEPTH && !atEnd());
    int start = next;
    DataType type = withoutArraySuffix(depth).spelling(source(start)).build();
    while (at("[") || at("array")) {
      DataType.Builder array = DataType.named("", "array", Kind.ARRAY).element(type);
      accept("array");
      if (accept("[") && !accept("]")) {
        array.length(number());
        expect("]");
      }
      type = array.spelling(source(start)).build();
    }
    return type;
  }

  private DataType.Builder withoutArraySuffix(int depth) {
    int start = next;
    String word = tokens.get(next).isWord() ? tokens.get(next).lower() : "";
    next++;
    return switch (word) {
      case "array", "list" -> array(depth);
      case "map" -> map(depth);
      case "struct", "row", "record" -> fields("struct", Kind.STRUCT, depth);
      case "union" -> fields("union", Kind.UNION, depth);
      case "enum" -> labels("enum", Kind.ENUM);
      case "set" -> labels("set", Kind.SET);
      case "interval" -> interval(start);
      default -> scalar(start);
    };
  }

  private DataType.Builder array(int depth) {
    DataType.Builder array = DataType.named("", "array", Kind.ARRAY);
    String close = open();
    if (!close.isEmpty()) {
      array.element(member("element", depth));
      expect(close);
    }
    return array;
  }

  private DataType.Builder map(int depth) {
    DataType.Builder map = DataType.named("", "map", Kind.MAP);
    String close = open();
    if (!close.isEmpty()) {
      Column key = member("key", depth);
      expect(",");
      map.entries(key, member("value", depth));
      expect(close);
    }
    return map;
  }

  private DataType.Builder fields(String name, Kind kind, int depth) {
    List<Column> fields = new ArrayList<>();
    String close = open();
    if (!close.isEmpty() && !accept(close)) {
      do {
        require(!atEnd() && tokens.get(next).isName());
        String field = tokens.get(next++).text();
        accept(":");
        fields.add(member(field, depth));
      } while (accept(","));
      expect(close);
    }
    return DataType.named("", name, kind).fields(fields);
  }

  private Column member(String name, int depth) {
    Column.Builder member = Column.builder(name, type(depth + 1));
    if (accept("not")) {
      expect("null");
      member.nullable(false);
    }
    if (accept("comment")) {
      member.comment(string());
    }
    return member.build();
  }

  private DataType.Builder labels(String name, Kind kind) {
    List<String> labels = new ArrayList<>();
    if (accept("(")) {
      do {
        labels.add(string());
      } while (accept(","));
      expect(")");
    }
    return modifiers(DataType.named("", name, kind).labels(labels));
  }

  private DataType.Builder interval(int start) {
    while (at("(") || (!atEnd() && INTERVAL_FIELDS.contains(tokens.get(next).lower()))) {
      if (at("(")) {
        skipBrackets();
      } else {
        next++;
      }
    }
    return DataType.named("", canonical(start, next), Kind.INTERVAL);
  }

  private DataType.Builder scalar(int start) {
    next = start;
    if (accept("pg_catalog") && !accept(".")) {
      next = start;
    }
    for (int words = LONGEST_NAME_IN_WORDS; words > 0; words--) {
      DataType known = TypeNames.find(words(words));
      if (known != null) {
        next += words;
        if (at(".")) {
          break;
        }
        return modifiers(parameters(known));
      }
    }
    return unknown(start);
  }

  private String words(int count) {
    StringJoiner words = new StringJoiner(" ");
    for (int i = next; i < next + count; i++) {
      if (i >= tokens.size() || !tokens.get(i).isWord()) {
        return "";
      }
      words.add(tokens.get(i).lower());
    }
    return words.toString();
  }

  private DataType.Builder parameters(DataType known) {
    DataType.Builder type = known.toBuilder();
    if (!accept("(")) {
      return type;
    }
    if (accept("max") || accept("*")) {
      type.unbounded();
    } else {
      type = withParameter(known, number());
    }
    if (accept(",")) {
      int scale = toInt(accept("-") ? -number() : number());
      require(known.kind() == Kind.DECIMAL || known.kind() == Kind.FLOAT);
      // MySQL's FLOAT(7,2) counts decimal digits and rounds to them; its width stays as it is.
      type = (known.kind() == Kind.FLOAT ? known.toBuilder() : type).scale(scale);
    }
    expect(")");
    return type;
  }

  private DataType.Builder withParameter(DataType known, long parameter) {
    DataType.Builder type = known.toBuilder();
    switch (known.kind()) {
      case INTEGER -> {} // A display width holds no data.
      case DECIMAL -> type.precision(toInt(parameter)).scale(0);
      case FLOAT -> type.precision(parameter <= 24 ? 24 : 53);
      case TIME, TIMESTAMP -> type.precision(toInt(parameter));
      case TEXT, BINARY, BIT -> {
        String name = known.canonicalName();
        long unit = lengthUnit();
        require(parameter <= Long.MAX_VALUE / unit);
        type.length(parameter * unit);
        type.fixedLength(known.isFixedLength() || name.equals("binary") || name.equals("bpchar"));
      }
      default -> require(false);
    }
    return type;
  }

  private long lengthUnit() {
    long unit = 1;
    if (accept("k")) {
      unit = 1L << 10;
    } else if (accept("m")) {
      unit = 1L << 20;
    } else if (accept("g")) {
      unit = 1L << 30;
    }
    if (at("char") || at("characters") || at("byte") || at("octets")) {
      next++;
    }
    return unit;
  }

  private DataType.Builder modifiers(DataType.Builder type) {
    while (true) {
      if (accept("unsigned") || accept("zerofill")) {
        type.unsigned(true);
      } else if (at("with") || at("without")) {
        type.timeZone(at("with"));
        next++;
        accept("local");
        expect("time");
        expect("zone");
      } else if (accept("collate")) {
        type.collation(Observed.of(qualifiedName().text()));
      } else if (accept("charset") || (accept("character") && accept("set"))) {
        qualifiedName();
      } else if (!accept("signed")) {
        return type;
      }
    }
  }

  /** A type of the user's or an extension's. Its schema is no part of its canonical name. */
  private DataType.Builder unknown(int start) {
    next = start;
    qualifiedName();
    int nameStart = next - 1;
    while (at("(")
        || (!atEnd()
            && tokens.get(next).isWord()
            && !WORDS_AFTER_A_FIELD_TYPE.contains(tokens.get(next).lower()))) {
      if (at("(")) {
        skipBrackets();
      } else {
        next++;
      }
    }
    return DataType.named("", canonical(nameStart, next), Kind.OTHER);
  }

  private SqlToken qualifiedName() {
    SqlToken last;
    do {
      require(!atEnd() && tokens.get(next).isName());
      last = tokens.get(next++);
    } while (accept("."));
    return last;
  }

  private void skipBrackets() {
    int open = 0;
    do {
      require(!atEnd());
      open += at("(") ? 1 : 0;
      open -= at(")") ? 1 : 0;
      next++;
    } while (open > 0);
  }

  /** The tokens without the letter case and spacing that they were typed in. */
  private String canonical(int from, int to) {
    StringBuilder name = new StringBuilder();
    for (int i = from; i < to; i++) {
      SqlToken token = tokens.get(i);
      if (i > from && !token.isSymbol() && !tokens.get(i - 1).isSymbol()) {
        name.append(' ');
      }
      String typed = text.substring(token.start(), token.end());
      name.append(token.isWord() ? typed.toLowerCase(Locale.ROOT) : typed);
    }
    return name.toString();
  }

  private String source(int firstToken) {
    return text.substring(tokens.get(firstToken).start(), tokens.get(next - 1).end());
  }

  /** Takes an opening bracket and returns the one that closes it, or nothing if none opens. */
  private String open() {
    if (accept("(")) {
      return ")";
    }
    return accept("<") ? ">" : "";
  }

  private long number() {
    require(!atEnd() && tokens.get(next).kind() == SqlToken.Kind.NUMBER);
    return Long.parseLong(tokens.get(next++).text());
  }

  private int toInt(long value) {
    require(value == (int) value);
    return (int) value;
  }

  private String string() {
    require(!atEnd() && tokens.get(next).kind() == SqlToken.Kind.STRING);
    return tokens.get(next++).text();
  }

  private boolean atEnd() {
    return next >= tokens.size();
  }

  private boolean at(String wordOrSymbol) {
    return !atEnd() && tokens.get(next).is(wordOrSymbol);
  }

  private boolean accept(String wordOrSymbol) {
    boolean found = at(wordOrSymbol);
    if (found) {
      next++;
    }
    return found;
  }

  private void expect(String wordOrSymbol) {
    require(accept(wordOrSymbol));
  }

  private void require(boolean condition) {
    if (!condition) {
      throw new IllegalArgumentException("Unreadable type at token " + next);
    }
  }
}
