package io.schemadrift.model.sql;

import io.schemadrift.model.DataType;
import io.schemadrift.model.DataType.Kind;
import io.schemadrift.model.SqlSyntax;
import io.schemadrift.model.TypeFact;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Writes a type as it stands after a column's name. */
public final class TypeSql {
  private static final Pattern WORDS_AND_SIZES =
      Pattern.compile("[A-Za-z][\\w ]*(\\( *\\d+ *(, *-?\\d+ *)?\\))?");
  private static final Pattern ARRAY_SUFFIX = Pattern.compile("(?i)( *ARRAY)?( *\\[\\d*])?");

  private final SqlSyntax syntax;

  private TypeSql(SqlSyntax syntax) {
    this.syntax = syntax;
  }

  public static String of(DataType type, SqlSyntax syntax) {
    TypeSql writer = new TypeSql(syntax);
    String bare = syntax == SqlSyntax.SQLITE ? writer.freeText(type) : writer.bare(type);
    return (bare + writer.srid(type) + writer.collation(type, bare)).strip();
  }

  /** SQLite takes any text for a type, and gives it back without the quotes that it had. */
  private String freeText(DataType type) {
    String spelling = type.spelling();
    DataType read = DataType.parse(spelling);
    boolean plain =
        WORDS_AND_SIZES.matcher(spelling).matches()
            && !List.of(Kind.OTHER, Kind.SET, Kind.UNION).contains(read.kind())
            && !read.collation().isKnown();
    return plain || spelling.isEmpty() ? spelling : syntax.name(spelling);
  }

  private String bare(DataType type) {
    String spelling = type.spelling();
    if (type.base().isPresent()) {
      return Requoting.ofNames(spelling, syntax);
    }
    return switch (type.kind()) {
      case ENUM, SET -> isNamed(type) ? Requoting.ofNames(spelling, syntax) : labels(type);
      case STRUCT, UNION -> isNamed(type) ? Requoting.ofNames(spelling, syntax) : fields(type);
      case ARRAY -> type.element().map(element -> array(type, element)).orElse(spelling);
      case MAP ->
          type.members().isEmpty()
              ? spelling
              : type.members().stream()
                  .map(member -> of(member.type(), syntax))
                  .collect(Collectors.joining(", ", "MAP(", ")"));
      default -> spelling;
    };
  }

  /** Whether the spelling is the name of a type that was created, and not the type written out. */
  private static boolean isNamed(DataType type) {
    List<SqlToken> tokens = Requoting.tokens(type.spelling());
    for (int i = 0; i < tokens.size(); i++) {
      if (i % 2 == 0 ? !tokens.get(i).isName() : !tokens.get(i).is(".")) {
        return false;
      }
    }
    return tokens.size() > 1 || DataType.parse(type.spelling()).kind() != type.kind();
  }

  private String labels(DataType type) {
    return type.labels().isEmpty()
        ? type.spelling()
        : type.labels().stream()
            .map(syntax::string)
            .collect(Collectors.joining(", ", type.kind() + "(", ")"));
  }

  private String fields(DataType type) {
    boolean row =
        type.kind() == Kind.STRUCT
            && (syntax == SqlSyntax.H2 || type.spelling().regionMatches(true, 0, "row", 0, 3));
    return type.fields().stream()
        .map(field -> syntax.name(field.name()) + " " + of(field.type(), syntax))
        .collect(Collectors.joining(", ", (row ? "ROW" : type.kind().name()) + "(", ")"));
  }

  /** The engine's own suffix is kept, since H2 knows no brackets and PostgreSQL one ARRAY only. */
  private String array(DataType type, DataType element) {
    String spelling = type.spelling();
    String suffix =
        spelling.startsWith(element.spelling())
            ? spelling.substring(element.spelling().length())
            : "";
    if (suffix.isEmpty() || !ARRAY_SUFFIX.matcher(suffix).matches()) {
      String size = type.length().isPresent() ? "[" + type.length().getAsLong() + "]" : "";
      suffix = syntax == SqlSyntax.H2 ? " ARRAY" + size : size.isEmpty() ? "[]" : size;
    }
    return bare(element) + suffix;
  }

  private String srid(DataType type) {
    String srid = type.facts().getOrDefault(TypeFact.SRID, "any");
    return switch (syntax) {
      case MYSQL -> srid.equals("any") ? "" : " SRID " + srid;
      case MARIADB -> srid.equals("any") ? "" : " REF_SYSTEM_ID=" + srid;
      default -> ""; // The others have it in the spelling.
    };
  }

  private String collation(DataType type, String written) {
    boolean spelled = Requoting.tokens(written).stream().anyMatch(token -> token.is("collate"));
    return collationOf(type)
        .filter(name -> !spelled)
        .map(name -> " COLLATE " + syntax.name(name))
        .orElse("");
  }

  /** That of an array's elements stands after the array. */
  private static Optional<String> collationOf(DataType type) {
    return type.collation().value().or(() -> type.element().flatMap(TypeSql::collationOf));
  }
}
