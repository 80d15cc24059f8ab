package io.schemadrift.report;

import io.schemadrift.consumers.Affected;
import io.schemadrift.consumers.Consumers;
import io.schemadrift.consumers.Unresolved;
import io.schemadrift.diff.Change;
import io.schemadrift.diff.Diff;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * The consumers that a diff affects, for people: each change that reaches one, worst first, with
 * its consumers below it. Lines end in {@code \n}, and names are escaped, so they stay text. {@code
 * io.schemadrift.json.ImpactJson} writes the same for programs.
 *
 * <pre>{@code
 * System.out.print(ImpactReport.of(diff, consumers).text());
 * }</pre>
 */
public final class ImpactReport {
  private final ImpactOutline outline;

  private ImpactReport(ImpactOutline outline) {
    this.outline = outline;
  }

  /** The report of what the diff does to these consumers. */
  public static ImpactReport of(Diff diff, Consumers consumers) {
    return of(diff, consumers.affectedBy(diff), consumers.unresolved());
  }

  /** The report of a diff that has been judged already, as by a gate. */
  public static ImpactReport of(Diff diff, List<Affected> affected, List<Unresolved> unresolved) {
    Map<Change, List<AffectedConsumer>> byChange = AffectedConsumer.byChange(affected);
    return new ImpactReport(
        new ImpactOutline(diff, change -> byChange.getOrDefault(change, List.of()), unresolved));
  }

  /** The report of changes whose consumers were stored with them, as in a monitor's feed. */
  public static ImpactReport ofStored(
      Diff diff, Function<Change, List<AffectedConsumer>> affected) {
    return new ImpactReport(new ImpactOutline(diff, affected, List.of()));
  }

  /** A tree in plain text, with each consumer under the view or model that it reads. */
  public String text() {
    return ImpactText.render(outline);
  }

  /** GitHub-flavoured Markdown: a Mermaid graph, and a table for each change. */
  public String markdown() {
    return ImpactMarkdown.render(outline);
  }

  @Override
  public String toString() {
    return text();
  }
}
