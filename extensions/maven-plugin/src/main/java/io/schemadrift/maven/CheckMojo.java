package io.schemadrift.maven;

import io.schemadrift.diff.Audience;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.Differ;
import io.schemadrift.diff.Impact;
import io.schemadrift.expect.ContractReport;
import io.schemadrift.expect.ContractResult;
import io.schemadrift.expect.Contracts;
import io.schemadrift.expect.DriftGate;
import io.schemadrift.expect.GateResult;
import io.schemadrift.json.SchemaJson;
import io.schemadrift.model.Snapshot;
import io.schemadrift.report.DiffReport;
import io.schemadrift.report.JUnitReport;
import io.schemadrift.report.ReportFiles;
import java.io.File;
import java.nio.file.Files;
import java.util.List;
import java.util.Locale;
import javax.inject.Inject;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.apache.maven.settings.crypto.SettingsDecrypter;
import org.jspecify.annotations.Nullable;

/** Fails the build if the source differs from its golden file, or breaks its contracts. */
@Mojo(
    name = "check",
    defaultPhase = LifecyclePhase.VERIFY,
    requiresDependencyResolution = ResolutionScope.TEST,
    threadSafe = true)
public final class CheckMojo extends SourceMojo {
  private static final String REPORT =
      "${project.build.directory}/schemadrift-reports/TEST-schemadrift-${mojo.executionId}";

  private enum FailOn {
    ANY,
    RISKY,
    BREAKING,
    NEVER
  }

  /** The least change that fails the build: any, risky, breaking or never. */
  @Parameter(property = "schemadrift.failOn", defaultValue = "any")
  private String failOn = "any";

  /** Judges a change only for readers, or only for writers. */
  @Parameter(property = "schemadrift.audience")
  private @Nullable String audience;

  /** The types of change to leave out, such as {@code column_moved}. */
  @Parameter(property = "schemadrift.ignoreTypes")
  private List<String> ignoreTypes = List.of();

  /** Where the JUnit XML goes. */
  @Parameter(property = "schemadrift.junitReport", defaultValue = REPORT + ".xml")
  private File junitReport = new File("");

  /** Where the Markdown goes. */
  @Parameter(property = "schemadrift.markdownReport", defaultValue = REPORT + ".md")
  private File markdownReport = new File("");

  @Parameter(
      defaultValue = "schemadrift.${project.artifactId}.${mojo.executionId}",
      readonly = true)
  private String suite = "";

  /** For Maven. */
  @Inject
  public CheckMojo(SettingsDecrypter decrypter) {
    super(decrypter);
  }

  @Override
  void run() throws MojoFailureException {
    if (List.of(junitReport, markdownReport).contains(expected().toFile())) {
      throw new IllegalArgumentException("A report would overwrite " + expected());
    }
    ReportFiles files =
        ReportFiles.start(suite, List.of(junitReport.toPath()), List.of(markdownReport.toPath()));
    try {
      FailOn level = word(FailOn.class, "failOn", failOn);
      if (Files.notExists(expected())) {
        throw new IllegalArgumentException(
            expected()
                + " does not exist. To create a golden file, run mvn schemadrift:update-golden, and commit it");
      }
      if (Files.isDirectory(expected()) || Contracts.areIn(expected())) {
        holdToContracts(level, files);
      } else {
        holdToSnapshot(level, files);
      }
    } catch (RuntimeException e) {
      files.writeError(describe(e));
      throw e;
    }
  }

  private void holdToContracts(FailOn level, ReportFiles files) throws MojoFailureException {
    Contracts contracts = Contracts.read(expected());
    contracts.note().ifPresent(getLog()::info);
    ContractResult result = contracts.evaluate(read(scope().intersect(contracts.scope())), scope());
    JUnitReport tests = result.addTo(JUnitReport.named(suite));
    boolean fails = !result.passed() && level != FailOn.NEVER;
    files.write(
        () -> fails ? tests : tests.withoutFailures(), () -> ContractReport.markdown(result));
    if (fails) {
      throw new MojoFailureException(
          "The schema breaks the contracts in " + expected() + ":\n" + result.message());
    }
    log(result.message(), result.passed());
  }

  private void holdToSnapshot(FailOn level, ReportFiles files) throws MojoFailureException {
    Audience who = audience == null ? null : word(Audience.class, "audience", audience);
    DriftGate gate = gate(level, who);
    Snapshot before = SchemaJson.readSnapshot(expected());
    Snapshot after = read(scope());
    GateResult result = gate.evaluate(before, after);
    boolean fails = level != FailOn.NEVER && !result.changes().isEmpty();
    if (!fails && !result.doubts().isEmpty()) {
      throw new IllegalStateException(
          "Cannot tell whether the schema drifted:\n  - " + String.join("\n  - ", result.doubts()));
    }
    DiffReport report = DiffReport.of(result.diff()).audience(who);
    files.write(
        () ->
            JUnitReport.named(suite)
                .tables(before, after)
                .changes(result.diff(), fails ? result.changes() : List.of(), who),
        report::markdown);
    if (fails) {
      throw new MojoFailureException(
          "The schema differs from %s:\n%s%s"
              .formatted(
                  expected(),
                  report.text(),
                  before.database().isEmpty()
                      ? "\nIf that is intended, run mvn schemadrift:update-golden, and commit the file."
                      : ""));
    }
    log(report.text(), result.diff().isEmpty() && result.diff().warnings().isEmpty());
  }

  private DriftGate gate(FailOn level, @Nullable Audience who) {
    ChangeType[] ignored = ignoreTypes.stream().map(ChangeType::parse).toArray(ChangeType[]::new);
    DriftGate gate =
        DriftGate.failOn(
                switch (level) {
                  case ANY -> Impact.SAFE;
                  case RISKY -> Impact.RISKY;
                  case BREAKING, NEVER -> Impact.BREAKING;
                })
            .differ(Differ.builder().ignore(ignored).build());
    return who == null ? gate : gate.onlyFor(who);
  }

  private void log(String text, boolean clean) {
    text.lines().forEach(clean ? getLog()::info : getLog()::warn);
  }

  private static <E extends Enum<E>> E word(Class<E> type, String parameter, String word) {
    try {
      return Enum.valueOf(type, word.strip().toUpperCase(Locale.ROOT));
    } catch (IllegalArgumentException e) {
      String words = List.of(type.getEnumConstants()).toString().toLowerCase(Locale.ROOT);
      throw new IllegalArgumentException(
          "<" + parameter + "> is one of " + words + ", not '" + word + "'", e);
    }
  }
}
