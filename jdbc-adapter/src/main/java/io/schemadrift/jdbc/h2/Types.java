package io.schemadrift.jdbc.h2;

import io.schemadrift.jdbc.catalog.Geometries;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Fact;
import io.schemadrift.model.Observed;
import io.schemadrift.model.TypeFact;
import io.schemadrift.model.sql.Quotes;
import io.schemadrift.model.sql.SqlTokenizer;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads H2's spelling of a type, after writing out what H2 means by a short one. */
final class Types {
  private static final Pattern PARTS =
      Pattern.compile(
          "(?:U&)?(?:'(?:[^']|'')*+'|\"(?:[^\"]|\"\")*+\")"
              + "|\\bTIME\\b(?!\\(| ZONE)"
              + "|\\bFLOAT\\b(?:\\((\\d+)\\))?"
              + "|\\(1000000000\\)"
              + "|(?<=NUMERIC|DECIMAL|DECFLOAT)\\(100000(?:, 0)?\\)"
              + "|(?<=INTERVAL [A-Z]{3,6})\\(2(?:, 6)?\\)"
              + "|(?<=TO SECOND)\\(6\\)"
              + "|(?<=INTERVAL SECOND\\(\\d{1,2}), 6");
  private static final Pattern DECFLOAT = Pattern.compile("decfloat\\((\\d+)\\)");
  private static final Pattern GEOMETRY =
      Pattern.compile(
          "geometry(\\((geometry(collection)?|(multi)?(point|linestring|polygon))( z?m?)?(,\\d+)?\\))?");
  private static final int BITS_OF_REAL = 24;
  private static final int MOST_DIGITS = 100_000;

  private Types() {}

  static DataType parse(String declared) {
    String spelling =
        PARTS.matcher(declared).replaceAll(part -> Matcher.quoteReplacement(respell(part)));
    return asH2MeansIt(DataType.parse(spelling));
  }

  private static DataType asH2MeansIt(DataType parsed) {
    // This is what NUMERIC becomes in the PostgreSQL mode: an exact number of any size.
    if (parsed.spelling().equals("DECFLOAT")) {
      return DataType.builder(parsed.spelling(), DataType.Kind.DECIMAL).build();
    }
    DataType.Builder type =
        parsed.toBuilder()
            .replaceMembers(member -> member.toBuilder().type(asH2MeansIt(member.type())).build());
    if (parsed.kind() == DataType.Kind.TEXT) {
      type.collation(Observed.none());
    } else if (parsed.kind() == DataType.Kind.DECIMAL && parsed.precision().isEmpty()) {
      // H2 2.x rounds to whole numbers here, where PostgreSQL keeps every fraction.
      type.precision(MOST_DIGITS).scale(0);
    } else if (parsed.spelling().equals("BINARY")) {
      type.length(1).fixedLength(true);
    }
    addFacts(parsed, type);
    return type.build();
  }

  private static void addFacts(DataType parsed, DataType.Builder type) {
    String name = parsed.canonicalName();
    switch (parsed.kind()) {
      case BINARY -> type.fact(TypeFact.PADDING, name.equals("binary") ? "zeros" : null);
      case ENUM ->
          type.fact(TypeFact.STRICT_LABELS, Fact.YES).fact(TypeFact.LABELS_IGNORE_CASE, Fact.YES);
      case INTERVAL -> type.fact(TypeFact.BOUNDED_BY_FIRST_FIELD, Fact.YES);
      case STRUCT -> type.fact(TypeFact.POSITIONAL, Fact.YES);
      default -> Geometries.addFacts(name, type);
    }
    type.fact(TypeFact.HAS_TEXT_FORM, isGeometry(name) ? Fact.YES : null);
    Matcher decfloat = DECFLOAT.matcher(name);
    if (decfloat.matches()) {
      type.fact(TypeFact.ALIAS_OF, "numeric").fact(TypeFact.SIGNIFICANT_DIGITS, decfloat.group(1));
    }
  }

  static boolean isGeometry(String canonicalName) {
    return GEOMETRY.matcher(canonicalName).matches();
  }

  private static String respell(MatchResult part) {
    String text = part.group();
    return switch (text.charAt(0)) {
      case 'T' -> "TIME(0)";
      case 'F' -> isReal(part) ? "REAL" : "DOUBLE PRECISION";
      case '(', ',' -> ""; // The size that the type has if none is given.
      case 'U' -> Quotes.within(text.substring(2, 3), SqlTokenizer.tokenize(text).get(0).text());
      default -> text;
    };
  }

  private static boolean isReal(MatchResult floatType) {
    return floatType.group(1) != null && Integer.parseInt(floatType.group(1)) <= BITS_OF_REAL;
  }
}
