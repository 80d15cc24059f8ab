package io.schemadrift.diff.impact;

import static io.schemadrift.diff.impact.Verdict.breaking;
import static io.schemadrift.diff.impact.Verdict.risky;
import static io.schemadrift.diff.impact.Verdict.safe;

import io.schemadrift.model.ObjectAttribute;
import io.schemadrift.model.SchemaObject;
import java.util.List;
import java.util.stream.Stream;

/** Whom a change of a grant or a policy breaks. */
final class AccessImpacts {
  static final Judgement GRANTED = Judgement.both(safe("nobody loses a privilege"));
  static final Judgement OTHER_OWNER =
      Judgement.both(risky("the former owner keeps only what it was granted"));

  private AccessImpacts() {}

  static Judgement revoked(SchemaObject grant, List<String> privileges) {
    String role = grant.value(ObjectAttribute.OWNER).orElse(grant.name());
    return privileges.stream()
        .filter(privilege -> !isOnTheWholeTableToo(privilege, grant))
        .map(privilege -> revoked(grant, role, privilege))
        .reduce(Judgement::orWorse)
        .orElse(GRANTED);
  }

  private static boolean isOnTheWholeTableToo(String privilege, SchemaObject grant) {
    int column = privilege.indexOf(" (");
    return column > 0
        && !privilege.contains("(sequence of ")
        && grant.values(ObjectAttribute.PRIVILEGES).contains(privilege.substring(0, column));
  }

  private static Judgement revoked(SchemaObject grant, String role, String privilege) {
    Verdict refused = breaking(role + " has lost " + privilege + ", unless another grant gives it");
    Verdict spared = safe("it is no privilege that they need");
    boolean ofSequence =
        privilege.contains("(sequence of ") || grant.signature().orElse("").startsWith("sequence ");
    return switch (privilege.split(" ", 2)[0]) {
      case "select" ->
          new Judgement(refused, risky("updates and deletes with a condition need select too"));
      case "insert", "update", "delete", "truncate" -> new Judgement(spared, refused);
      case "usage", "execute" -> new Judgement(ofSequence ? spared : refused, refused);
      default -> new Judgement(spared, risky(role + " has lost " + privilege));
    };
  }

  /** For a policy that came, went or changed, by the statements that its versions apply to. */
  static Judgement policy(SchemaObject... versions) {
    List<String> events =
        Stream.of(versions).flatMap(one -> one.values(ObjectAttribute.EVENTS).stream()).toList();
    return new Judgement(
        events.isEmpty() || events.contains("all") || events.contains("select")
            ? risky("under row security, queries may see other rows")
            : safe("it applies to no query"),
        risky("under row security, writes may be refused or reach other rows"));
  }
}
