package io.schemadrift.tool.compare;

import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Differ;
import io.schemadrift.fleet.Fleet;
import io.schemadrift.json.FleetJson;
import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.TableName;
import io.schemadrift.model.TablePattern;
import io.schemadrift.report.FleetReport;
import io.schemadrift.text.Printable;
import io.schemadrift.tool.connect.ShellGlobs;
import io.schemadrift.tool.connect.SourceNames;
import io.schemadrift.tool.options.DifferOptions;
import io.schemadrift.tool.options.GateOptions;
import io.schemadrift.tool.options.SourceOptions;
import io.schemadrift.tool.options.SourceOptions.Side;
import io.schemadrift.tool.options.VerdictOutput;
import io.schemadrift.tool.process.ExitCode;
import io.schemadrift.tool.process.Invocation;
import io.schemadrift.tool.text.ToolException;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Names the odd ones among schemas, databases or files that should be alike. */
@Command(
    name = "fleet",
    description = "Name the odd ones among schemas, databases or files that should be alike.",
    sortOptions = false,
    abbreviateSynopsis = true)
public final class FleetCommand implements Callable<Integer> {
  @Parameters(
      arity = "1..*",
      paramLabel = "SOURCE",
      description =
          "The members: each a URL, a file, a folder or an environment variable's name. One folder or glob gives the fleet of its files.")
  List<String> arguments = new ArrayList<>();

  @Option(
      names = "--schemas",
      paramLabel = "GLOB",
      description = "Make each of these schemas a member, such as 'tenant_*'. May be repeated.")
  List<String> schemas = new ArrayList<>();

  @Option(
      names = "--reference",
      paramLabel = "NAME",
      description = "The member that the others should be like. Default: the majority.")
  @Nullable String reference;

  @Mixin SourceOptions sources = new SourceOptions();

  @Option(
      names = "--table",
      paramLabel = "NAME",
      description = "Compare only this table of each member.")
  @Nullable String table;

  @Mixin VerdictOutput output = new VerdictOutput();
  @Mixin GateOptions gate = new GateOptions();
  @Mixin DifferOptions differOptions = new DifferOptions();

  private final Invocation invocation;

  /** The command, for one run of the tool. */
  public FleetCommand(Invocation invocation) {
    this.invocation = invocation;
  }

  @Override
  public Integer call() {
    Optional<Side> files = oneSourceOfFiles();
    if (files.isPresent()) {
      return groupFiles(files.get());
    }
    if (arguments.size() == 1 && schemas.isEmpty()) {
      String only = arguments.get(0);
      if (only.matches("[^:]*[/.][^:]*") && !new File(only).exists()) {
        throw new ToolException("SOURCE: There is no file or folder " + only);
      }
      throw new ToolException(
          "A fleet needs two members or more. Give more sources, a folder of data files, or --schemas to compare the schemas of this one");
    }
    BiFunction<Snapshot, Snapshot, Differ> differ = differOptions.differ();
    List<String> names = names();
    sources.checkOptions(
        invocation,
        IntStream.range(0, arguments.size())
            .mapToObj(i -> new Side(role(i), arguments.get(i)))
            .toList());
    Fleet.Builder members = Fleet.builder();
    List<Snapshot> snapshots = new ArrayList<>();
    for (int i = 0; i < arguments.size(); i++) {
      snapshots.add(sources.read(invocation, role(i), arguments.get(i)));
      try {
        add(members, names.get(i), snapshots.get(i));
      } catch (IllegalArgumentException e) {
        throw new ToolException(names.get(i) + ": " + e.getMessage(), e);
      }
    }
    if (reference != null) {
      boolean isSource = schemas.isEmpty() && arguments.contains(reference);
      members.reference(isSource ? names.get(arguments.indexOf(reference)) : reference);
    }
    Fleet fleet =
        members.differ(differ.apply(snapshots.get(0), snapshots.get(snapshots.size() - 1))).build();
    print(fleet);
    output.tests(
        tests -> {
          tests.fleet(fleet, gate.failing(fleet.diff()));
          gate.agreement.addTests(tests, fleet.warnings());
        });
    return gate.exitCode(gate.gate().evaluate(fleet.diff()), "the members are alike");
  }

  private Optional<Side> oneSourceOfFiles() {
    if (!schemas.isEmpty()) {
      return Optional.empty();
    }
    return (arguments.size() == 1
            ? Optional.of(arguments.get(0))
            : ShellGlobs.ofOneTable(arguments))
        .map(source -> new Side("SOURCE", source))
        .filter(side -> sources.isData(invocation, side));
  }

  private int groupFiles(Side side) {
    sources.checkOptions(invocation, List.of(side));
    Snapshot none = Snapshot.builder().build();
    Differ differ = differOptions.differ().apply(none, none);
    SortedMap<TableName, Fleet> fleets = new TreeMap<>();
    sources
        .fleets(
            invocation,
            side,
            sources.scope(),
            arguments.size() == 1 ? Map.of() : Map.of("layout", "table"))
        .forEach(
            (name, files) -> {
              if (table == null || TablePattern.parse(table).matches(name)) {
                Optional.ofNullable(reference).ifPresent(files::reference);
                fleets.put(name, files.differ(differ).build());
              }
            });
    if (fleets.isEmpty()) {
      throw new ToolException("Nothing was compared: SOURCE has no table in its scope");
    }
    FileFleets report = new FileFleets(fleets);
    if (fleets.size() == 1) {
      fleets.values().forEach(this::print);
    } else {
      output.print(
          invocation.terminal(),
          () -> report.text(gate.audience),
          () -> report.markdown(gate.audience),
          report::json);
    }
    output.tests(
        tests ->
            report.addTests(
                tests, gate.agreement.required ? Diff::changes : gate::failing, gate.audience));
    return gate.agreement.required && fleets.values().stream().anyMatch(one -> !one.odd().isEmpty())
        ? ExitCode.DRIFT
        : gate.exitCode(gate.gate().evaluate(report.diff()), "the files are alike");
  }

  private void print(Fleet fleet) {
    output.print(
        invocation.terminal(),
        () -> FleetReport.text(fleet, gate.audience),
        () -> FleetReport.markdown(fleet, gate.audience),
        () -> Printable.text(FleetJson.write(fleet)));
  }

  private void add(Fleet.Builder members, String name, Snapshot whole) {

    Snapshot snapshot =
        table == null || whole.loneTable().isPresent()
            ? whole
            : whole.restrict(Scope.include(table));
    String[] globs = schemas.toArray(String[]::new);
    if (schemas.isEmpty()) {
      members.member(name, snapshot);
    } else if (arguments.size() == 1) {
      members.schemas(snapshot, globs);
    } else {
      members.schemas(name, snapshot, globs);
    }
  }

  /** Two URLs may differ only in the settings that their names leave out. */
  private List<String> names() {
    List<String> names = new ArrayList<>();
    for (int i = 0; i < arguments.size(); i++) {
      int first = arguments.indexOf(arguments.get(i));
      if (first < i) {
        throw new ToolException(
            role(i) + " is the same as " + role(first) + ", and would count twice");
      }
      String name = SourceNames.of(arguments.get(i)).orElse(role(i));
      names.add(names.contains(name) ? name + " (" + role(i) + ")" : name);
    }
    return names;
  }

  private String role(int place) {
    return arguments.size() == 1 ? "SOURCE" : "SOURCE " + (place + 1);
  }
}
