package io.schemadrift.diff.types;

import io.schemadrift.diff.match.Lists;
import io.schemadrift.diff.match.TypeParts;
import io.schemadrift.diff.options.Strictness;
import io.schemadrift.model.Column;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Nullability;
import io.schemadrift.model.inferred.Evidence;
import io.schemadrift.model.names.Names;
import java.util.Comparator;
import java.util.List;

/** Holds a column's type to one that a person wrote down, nested fields included. */
public final class DeclaredType {
  private static final Strictness DECLARED = new Strictness(false, false, true, true);

  private DeclaredType() {}

  public static boolean matches(DataType declared, DataType actual) {
    // An engine may print a type in a way that only its reader can take apart.
    if (declared.kind() == DataType.Kind.OTHER
        && !actual.members().isEmpty()
        && declared.spelling().equals(actual.spelling())) {
      return true;
    }
    boolean bothHaveMembers =
        declared.kind() == actual.kind()
            && TypeParts.knowsMembers(declared)
            && TypeParts.knowsMembers(actual);
    return (SampledValues.couldBe(actual, declared)
            || TypeComparison.isDeclaredAs(DECLARED, declared, actual))
        && (!bothHaveMembers
            || Lists.pairwise(
                declared.members(), inOrderOf(declared, actual), DeclaredType::memberMatches));
  }

  /** What becomes of the values if one written type takes the place of another. */
  public static TypeShift shift(DataType before, DataType after) {
    return TypeComparison.toColumn(DECLARED, before, after);
  }

  /** The order of a JSON object's keys means nothing. */
  private static List<Column> inOrderOf(DataType declared, DataType actual) {
    if (!Evidence.isInferred(actual)) {
      return actual.members();
    }
    List<String> names = declared.members().stream().map(m -> Names.fold(m.name())).toList();
    return actual.members().stream()
        .sorted(Comparator.comparingInt(member -> names.indexOf(Names.fold(member.name()))))
        .toList();
  }

  private static boolean memberMatches(Column declared, Column actual) {
    return DECLARED.sameName(declared.name(), actual.name())
        && (declared.nullability() == actual.nullability()
            || declared.nullability() == Nullability.UNKNOWN
            || actual.nullability() == Nullability.UNKNOWN)
        && matches(declared.type(), actual.type());
  }
}
