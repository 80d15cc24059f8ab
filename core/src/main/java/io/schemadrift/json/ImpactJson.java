package io.schemadrift.json;

import io.schemadrift.consumers.Affected;
import io.schemadrift.consumers.Consumers;
import io.schemadrift.consumers.Unresolved;
import io.schemadrift.diff.Diff;
import io.schemadrift.json.codec.ImpactWriter;
import java.util.List;

/** A diff and the consumers that it affects, as JSON for programs. Nothing reads it back. */
public final class ImpactJson {
  private ImpactJson() {}

  /** What the diff does to these consumers, as JSON text. */
  public static String write(Diff diff, Consumers consumers) {
    return write(diff, consumers.affectedBy(diff), consumers.unresolved());
  }

  /**
   * The same for a diff that has been judged already, as by a gate.
   *
   * @throws IllegalArgumentException if a consumer is affected by a change that the diff lacks
   */
  public static String write(Diff diff, List<Affected> affected, List<Unresolved> unresolved) {
    return new ImpactWriter(diff, affected, unresolved).text();
  }
}
