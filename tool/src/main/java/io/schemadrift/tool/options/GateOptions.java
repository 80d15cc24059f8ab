package io.schemadrift.tool.options;

import io.schemadrift.diff.Audience;
import io.schemadrift.diff.Change;
import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Impact;
import io.schemadrift.expect.DriftGate;
import io.schemadrift.expect.GateResult;
import io.schemadrift.model.Warning;
import io.schemadrift.report.JUnitReport;
import io.schemadrift.tool.process.ExitCode;
import io.schemadrift.tool.text.ToolException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Decides the exit code of a comparison. */
public final class GateOptions {
  /** The values of {@code --fail-on}. */
  public enum FailOn {
    ANY,
    RISKY,
    BREAKING,
    NEVER;

    /** What the help says of the flag. */
    public static final String HELP =
        "Exit with 1 on: any (the default), risky, breaking or never.";

    /** The least impact that counts. */
    public Impact level() {
      return switch (this) {
        case ANY -> Impact.SAFE;
        case RISKY -> Impact.RISKY;
        case BREAKING, NEVER -> Impact.BREAKING;
      };
    }
  }

  @Option(names = "--fail-on", paramLabel = "LEVEL", description = FailOn.HELP)
  public FailOn failOn = FailOn.ANY;

  @Option(
      names = "--audience",
      paramLabel = "WHO",
      description = "Judge, label and count the impact only for readers, or only for writers.")
  public @Nullable Audience audience;

  @Mixin public AgreementOption agreement = new AgreementOption();

  /**
   * Whether the diff holds drift.
   *
   * @throws ToolException if it holds none, but cannot prove that there is none
   */
  public int exitCode(Diff diff) {
    return exitCode(gate().evaluate(diff), "the schema drifted");
  }

  /** The changes of a diff that give exit code 1. */
  public List<Change> failing(Diff diff) {
    return failOn == FailOn.NEVER ? List.of() : gate().evaluate(diff).changes();
  }

  /**
   * Applies the flags to a report's tests so far: they may only inform, and files may have to
   * agree.
   */
  public void settle(JUnitReport tests, List<Warning> warnings) {
    agreement.addTests(failOn == FailOn.NEVER ? tests.withoutFailures() : tests, warnings);
  }

  /** The gate that the flags describe. */
  public DriftGate gate() {
    DriftGate gate = DriftGate.failOn(failOn.level());
    gate = agreement.required ? gate.filesMustAgree() : gate;
    return audience == null ? gate : gate.onlyFor(audience);
  }

  /**
   * Whether the {@link #gate} found something.
   *
   * @param question what it was to find, such as "the schema drifted"
   * @throws ToolException if it found nothing, but cannot prove that there is nothing
   */
  public int exitCode(GateResult result, String question) {
    if ((failOn != FailOn.NEVER && !result.changes().isEmpty())
        || !result.disagreements().isEmpty()) {
      return ExitCode.DRIFT;
    }
    requireNoDoubt(result, question);
    return ExitCode.NO_DRIFT;
  }

  static void requireNoDoubt(GateResult result, String question) {
    if (!result.doubts().isEmpty()) {
      throw new ToolException(
          "Cannot tell whether " + question + ":\n  - " + String.join("\n  - ", result.doubts()));
    }
  }
}
