package io.schemadrift.jdbc.postgresql;

import io.schemadrift.jdbc.catalog.Geometries;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Fact;
import io.schemadrift.model.TypeFact;

/** What PostgreSQL and its extensions mean by the types that standard SQL lacks. */
public final class BaseTypes {
  private BaseTypes() {}

  public static DataType.Builder reading(String spelling) {
    DataType parsed = DataType.parse(spelling);
    DataType.Builder type = parsed.toBuilder();
    String name = parsed.canonicalName();
    if (parsed.kind() == DataType.Kind.OTHER && name.endsWith(")")) {
      // A modifier only restricts its type, as in vector(3).
      type.fact(TypeFact.SUBTYPE_OF, name.substring(0, name.indexOf('(')));
    }
    type.fact(TypeFact.HAS_TEXT_FORM, parsed.kind() == DataType.Kind.OTHER ? Fact.YES : null);
    Geometries.addFacts(name, type);
    return switch (name) {
      case "citext" -> type.fact(TypeFact.ALIAS_OF, "text");
      case "name" ->
          type.fact(TypeFact.ALIAS_OF, "varchar(63)").fact(TypeFact.LENGTH_IN_BYTES, "1,3,4");
      case "oid" -> type.fact(TypeFact.ALIAS_OF, "integer unsigned");
      case "cidr" -> type.fact(TypeFact.SUBTYPE_OF, "inet");
      case "int4range" -> type.fact(TypeFact.SUBTYPE_OF, "int8range");
      case "int4multirange" -> type.fact(TypeFact.SUBTYPE_OF, "int8multirange");
      default -> type;
    };
  }
}
