package io.schemadrift.tool;

import io.schemadrift.diff.Audience;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.follow.Action;
import io.schemadrift.model.ObjectKind;
import io.schemadrift.model.TablePattern;
import io.schemadrift.text.Durations;
import io.schemadrift.tool.compare.CheckCommand;
import io.schemadrift.tool.compare.DiffCommand;
import io.schemadrift.tool.compare.FleetCommand;
import io.schemadrift.tool.compare.ImpactCommand;
import io.schemadrift.tool.compare.SnapshotCommand;
import io.schemadrift.tool.completion.CompletionCommand;
import io.schemadrift.tool.connect.Drivers;
import io.schemadrift.tool.connect.HeadStart;
import io.schemadrift.tool.contract.ContractDiffCommand;
import io.schemadrift.tool.contract.InitCommand;
import io.schemadrift.tool.load.FitsCommand;
import io.schemadrift.tool.load.FollowCommand;
import io.schemadrift.tool.monitor.AcceptCommand;
import io.schemadrift.tool.monitor.ChangesCommand;
import io.schemadrift.tool.monitor.RefreshCommand;
import io.schemadrift.tool.monitor.ResendCommand;
import io.schemadrift.tool.monitor.ServeCommand;
import io.schemadrift.tool.monitor.SummaryCommand;
import io.schemadrift.tool.monitor.WatchCommand;
import io.schemadrift.tool.options.Format;
import io.schemadrift.tool.options.GateOptions;
import io.schemadrift.tool.options.ReadingOption;
import io.schemadrift.tool.options.ReportTarget;
import io.schemadrift.tool.options.VerdictOutput;
import io.schemadrift.tool.process.ExitCode;
import io.schemadrift.tool.process.Invocation;
import io.schemadrift.tool.process.Terminal;
import io.schemadrift.tool.text.Globs;
import io.schemadrift.tool.text.Times;
import io.schemadrift.tool.text.ToolException;
import io.schemadrift.tool.text.Words;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Function;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.TypeConversionException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Parses the command line, runs its command, and turns every failure into exit code 2. */
@Command(
    name = "schemadrift",
    description = "Tells what changed in a schema, and whom it breaks.",
    footer = {
      "",
      "A SOURCE is a JDBC, postgres://, mysql://, mariadb://, trino://, snowflake://, sqlite:// or duckdb:// URL, a SQLite or DuckDB file, a snapshot file, a Spark, Delta, Avro or Iceberg schema file, or the name of an environment variable that holds one of these.",
      "",
      "It can also be a Parquet, CSV or JSON-lines file, a folder or a glob of those, a Delta or Iceberg folder, or a folder of such folders.",
      "",
      "Exit codes: 0 for no drift, 1 for drift, 2 for an error."
    })
final class RootCommand {
  private static final String DRIVER_PATH = "SCHEMADRIFT_DRIVER_PATH";
  private static final List<String> COMMANDS =
      List.of(
          "snapshot",
          "diff",
          "impact",
          "check",
          "contract",
          "fleet",
          "fits",
          "follow",
          "schema",
          "watch",
          "serve",
          "completion");

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Show the version.")
  boolean version;

  @Option(
      names = "--stack-trace",
      scope = ScopeType.INHERIT,
      description = "Show an error's stack trace.")
  boolean stackTrace;

  private final List<Path> driverPath = new ArrayList<>();
  private final Invocation invocation;

  @Command(name = "schema", description = "Read or refresh the history of a monitor.")
  static final class SchemaGroup {}

  @Command(name = "contract", description = "Write contracts, or compare two versions of them.")
  static final class ContractGroup {}

  RootCommand(Invocation invocation) {
    this.invocation = invocation;
  }

  @Option(
      names = "--driver-path",
      paramLabel = "PATH",
      scope = ScopeType.INHERIT,
      description =
          "A JDBC driver's jar, or a folder of jars. May be repeated, and adds to "
              + DRIVER_PATH
              + ".")
  void addDriverPath(List<Path> places) {
    places.stream().filter(place -> !driverPath.contains(place)).forEach(driverPath::add);
  }

  int run(String... arguments) {
    Terminal terminal = invocation.terminal();
    Arrays.stream(arguments).forEach(invocation.environment().secrets()::addThoseIn);
    try (HeadStart unused =
        HeadStart.onSqlite(setsUpDrivers(arguments) ? List.of() : List.of(arguments))) {
      return execute(commandLine(arguments).parseArgs(arguments));
    } catch (ParameterException e) {
      terminal.say("error: " + e.getMessage());
      UnmatchedArgumentException.printSuggestions(e, terminal.messages());
      terminal.say("See " + e.getCommandLine().getCommandSpec().qualifiedName() + " --help");
      VerdictOutput.tellOfBadUsage(
          e.getCommandLine().getCommandSpec().qualifiedName(),
          List.of(arguments),
          invocation.environment().secrets().hide(String.valueOf(e.getMessage())));
    } catch (Throwable failure) {
      terminal.error(failure);
    }
    return ExitCode.ERROR;
  }

  /** Whether the command may replace a driver, or its logger, before any may be loaded. */
  private boolean setsUpDrivers(String... arguments) {
    return invocation.environment().get(DRIVER_PATH).isPresent()
        || Arrays.stream(arguments)
            .anyMatch(word -> word.matches("(?s)watch|serve|--driver-path.*"));
  }

  private int execute(CommandLine.ParseResult parsed) throws Exception {
    Terminal terminal = invocation.terminal();
    List<CommandLine> commands = parsed.asCommandLineList();
    CommandLine last = commands.get(commands.size() - 1);
    if (commands.stream().anyMatch(CommandLine::isUsageHelpRequested)) {
      terminal.print(last.getUsageMessage(CommandLine.Help.Ansi.OFF));
      return ExitCode.NO_DRIFT;
    }
    if (version) {
      String release = Main.class.getPackage().getImplementationVersion();
      terminal.print("schemadrift " + Objects.requireNonNullElse(release, "unpackaged") + "\n");
      return ExitCode.NO_DRIFT;
    }
    if (!(last.getCommand() instanceof Callable<?> command)) {
      terminal.say(
          "error: A command is missing\n"
              + last.getUsageMessage(CommandLine.Help.Ansi.OFF).stripTrailing());
      return ExitCode.ERROR;
    }
    Optional<VerdictOutput> output = VerdictOutput.of(last.getCommandSpec());
    List<String> arguments = parsed.originalArgs();
    String name = last.getCommandSpec().qualifiedName();
    return output.isPresent()
        ? output.get().around(invocation, name, arguments, () -> call(command, arguments))
        : call(command, arguments);
  }

  private int call(Callable<?> command, List<String> arguments) throws Exception {
    if (arguments.stream().anyMatch(argument -> argument.indexOf(0xFFFD) >= 0)) {
      throw new ToolException(
          "An argument has characters that this locale cannot read. Set LC_ALL=C.UTF-8");
    }
    if (stackTrace) {
      invocation.terminal().showStackTraces();
    }
    if (command instanceof WatchCommand || command instanceof ServeCommand) {
      // The logger reads this once, and a driver may be the first to ask for one.
      System.setProperty("org.slf4j.simpleLogger.showDateTime", "true");
    }
    String places = invocation.environment().get(DRIVER_PATH).orElse("");
    addDriverPath(
        Arrays.stream(places.split(File.pathSeparator))
            .filter(place -> !place.isEmpty())
            .map(Path::of)
            .toList());
    Drivers.load(driverPath);
    return (Integer) command.call();
  }

  private Object command(String name) {
    return switch (name) {
      case "snapshot" -> new SnapshotCommand(invocation);
      case "diff" -> new DiffCommand(invocation);
      case "impact" -> new ImpactCommand(invocation);
      case "check" -> new CheckCommand(invocation);
      case "contract" ->
          new CommandLine(new ContractGroup())
              .addSubcommand(new InitCommand(invocation))
              .addSubcommand(new ContractDiffCommand(invocation));
      case "fleet" -> new FleetCommand(invocation);
      case "fits" -> new FitsCommand(invocation);
      case "follow" -> new FollowCommand(invocation);
      case "schema" ->
          new CommandLine(new SchemaGroup())
              .addSubcommand(new SummaryCommand(invocation))
              .addSubcommand(new ChangesCommand(invocation))
              .addSubcommand(new RefreshCommand(invocation))
              .addSubcommand(new AcceptCommand(invocation))
              .addSubcommand(new ResendCommand(invocation));
      case "watch" -> new WatchCommand(invocation);
      case "serve" -> new ServeCommand(invocation);
      case "completion" -> new CompletionCommand(invocation);
      default -> throw new IllegalArgumentException(name);
    };
  }

  /**
   * Reading every command's options is slow, so a line that starts with one gets only that. The
   * completion script is made from all of them.
   */
  private CommandLine commandLine(String... arguments) {
    CommandLine root = new CommandLine(this);
    boolean named =
        arguments.length > 0
            && COMMANDS.contains(arguments[0])
            && !arguments[0].equals("completion");
    for (String name : named ? List.of(arguments[0]) : COMMANDS) {
      root.addSubcommand(command(name));
    }
    return root.registerConverter(Duration.class, converter(Durations::parse))
        .registerConverter(Instant.class, converter(Times::isoOrAge))
        .registerConverter(TablePattern.class, converter(Globs::parse))
        .registerConverter(ReadingOption.class, converter(ReadingOption::parse))
        .registerConverter(ReportTarget.class, converter(ReportTarget::parse))
        .registerConverter(ChangeType.class, converter(ChangeType::parse))
        .registerConverter(ObjectKind.class, converter(ObjectKind::parse))
        .registerConverter(Format.class, converter(word -> Words.parse(Format.class, word)))
        .registerConverter(Action.class, converter(word -> Words.parse(Action.class, word)))
        .registerConverter(Audience.class, converter(word -> Words.parse(Audience.class, word)))
        .registerConverter(
            GateOptions.FailOn.class,
            converter(word -> Words.parse(GateOptions.FailOn.class, word)))
        .setExpandAtFiles(false)
        .setUsageHelpLongOptionsMaxWidth(28)
        .setUsageHelpWidth(100);
  }

  private static <T> CommandLine.ITypeConverter<T> converter(Function<String, T> reader) {
    return text -> {
      try {
        return reader.apply(text);
      } catch (IllegalArgumentException e) {
        throw new TypeConversionException(e.getMessage());
      }
    };
  }
}
