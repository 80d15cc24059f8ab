package io.schemadrift.tool.options;

import io.schemadrift.report.JUnitReport;
import io.schemadrift.report.ReportFiles;
import io.schemadrift.tool.connect.Sources;
import io.schemadrift.tool.options.ReportTarget.Kind;
import io.schemadrift.tool.process.ExitCode;
import io.schemadrift.tool.process.Invocation;
import io.schemadrift.tool.process.Terminal;
import io.schemadrift.tool.text.ToolException;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.Supplier;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/**
 * Where the result of a command that gives a verdict goes: to stdout, and to the files of {@code
 * --report}. The exit code has the last word on whether those hold a failure.
 */
public final class VerdictOutput extends FormatOption {
  private static final String FLAG = "--report";
  private static final String UNFINISHED = "A part of the work failed. The command's log says why";

  @Option(
      names = FLAG,
      paramLabel = "KIND=FILE",
      description = "Also write junit=FILE or markdown=FILE. May be repeated.")
  List<ReportTarget> targets = new ArrayList<>();

  private final List<Consumer<JUnitReport>> tests = new ArrayList<>();
  private String text = "";
  private String markdown = "";

  /** That of a command, however deep it is mixed in. */
  public static Optional<VerdictOutput> of(CommandSpec command) {
    return command.userObject() instanceof VerdictOutput output
        ? Optional.of(output)
        : command.mixins().values().stream().flatMap(mixin -> of(mixin).stream()).findFirst();
  }

  @Override
  public void print(
      Terminal terminal, Supplier<String> text, Supplier<String> markdown, Supplier<String> json) {
    super.print(terminal, text, markdown, json);
    // What a result is made from may be closed by the time that the command ends.
    this.text = filesOf(Kind.JUNIT).isEmpty() ? "" : text.get();
    this.markdown = writesMarkdown() ? markdown.get() : "";
  }

  /** Says on stderr why there is no result to print, and keeps that for the files. */
  public void refuse(Terminal terminal, String reason) {
    terminal.say(reason);
    text = reason;
    markdown = "**" + reason + "**\n";
  }

  /** Says what the tests of a JUnit report are, should one be asked for. */
  public void tests(Consumer<JUnitReport> some) {
    tests.add(some);
  }

  /** Whether a Markdown file is asked for. */
  public boolean writesMarkdown() {
    return !filesOf(Kind.MARKDOWN).isEmpty();
  }

  /** Runs the command of this name, and leaves its verdict or its error in the files. */
  public int around(
      Invocation invocation, String name, List<String> arguments, Callable<Integer> run)
      throws Exception {
    ReportFiles files = start(name, arguments);
    try {
      int exitCode = run.call();
      files.write(() -> junit(name, exitCode), () -> markdown(name, exitCode));
      return exitCode;
    } catch (Throwable failure) {
      tell(files, invocation.environment().secrets().hide(ToolException.describe(failure)));
      throw failure;
    }
  }

  /** Leaves an error in the files that a command line names, though it could not be parsed. */
  public static void tellOfBadUsage(String name, List<String> arguments, String message) {
    VerdictOutput output = new VerdictOutput();
    for (int i = 0; i < arguments.size(); i++) {
      try {
        reportAt(arguments, i).map(ReportTarget::parse).ifPresent(output.targets::add);
      } catch (IllegalArgumentException namesNoFile) {
        // The message may be about this very value.
      }
    }
    try {
      tell(output.start(name, arguments), message);
    } catch (ToolException | UncheckedIOException | IOException secondFault) {
      // It shows once the usage is mended.
    }
  }

  private static void tell(ReportFiles files, String message) {
    try {
      files.writeError(message);
    } catch (UncheckedIOException secondFault) {
      // The first one is the one to show.
    }
  }

  private static Optional<String> reportAt(List<String> arguments, int i) {
    if (arguments.get(i).startsWith(FLAG + "=")) {
      return Optional.of(arguments.get(i).substring(FLAG.length() + 1));
    }
    return Optional.of(arguments.get(i)).filter(any -> i > 0 && arguments.get(i - 1).equals(FLAG));
  }

  private ReportFiles start(String name, List<String> arguments) throws IOException {
    Set<Path> taken = new HashSet<>();
    for (ReportTarget target : targets) {
      Path file = target.file();
      if (!taken.add(file.toAbsolutePath().normalize())) {
        throw new ToolException(FLAG + " names " + file + " twice");
      }
      if (Files.isRegularFile(file) && (isInput(file, arguments) || Sources.isDatabase(file))) {
        throw new ToolException(
            FLAG + " would overwrite " + file + ", which is an input or a database");
      }
    }
    return ReportFiles.start(name, filesOf(Kind.JUNIT), filesOf(Kind.MARKDOWN));
  }

  private static boolean isInput(Path file, List<String> arguments) throws IOException {
    for (int i = 0; i < arguments.size(); i++) {
      File named = new File(arguments.get(i).replaceFirst("^--[\\w-]+=", ""));
      if (reportAt(arguments, i).isEmpty()
          && named.isFile()
          && Files.isSameFile(file, named.toPath())) {
        return true;
      }
    }
    return false;
  }

  private List<Path> filesOf(Kind kind) {
    return targets.stream().filter(one -> one.kind() == kind).map(ReportTarget::file).toList();
  }

  private JUnitReport junit(String name, int exitCode) {
    JUnitReport report = JUnitReport.named(name);
    tests.forEach(some -> some.accept(report));
    if (exitCode == ExitCode.DRIFT) {
      return report.hasFailures()
          ? report
          : report.test(name, List.of(text.lines().findFirst().orElse("It failed")), text);
    }
    report.withoutFailures();
    return exitCode == ExitCode.ERROR ? report.error(name, UNFINISHED) : report;
  }

  private String markdown(String name, int exitCode) {
    if (exitCode == ExitCode.ERROR) {
      return "**" + name + " came to no verdict**\n\n" + UNFINISHED.indent(4) + "\n" + markdown;
    }
    return markdown.isEmpty() ? "**Nothing to report**\n" : markdown;
  }
}
