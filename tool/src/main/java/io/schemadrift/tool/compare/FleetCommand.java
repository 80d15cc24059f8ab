package io.schemadrift.tool.compare;

import io.schemadrift.diff.Differ;
import io.schemadrift.fleet.Fleet;
import io.schemadrift.json.FleetJson;
import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import io.schemadrift.report.FleetReport;
import io.schemadrift.text.Printable;
import io.schemadrift.tool.connect.SourceNames;
import io.schemadrift.tool.connect.Sources;
import io.schemadrift.tool.options.DifferOptions;
import io.schemadrift.tool.options.FormatOption;
import io.schemadrift.tool.options.GateOptions;
import io.schemadrift.tool.options.SourceOptions;
import io.schemadrift.tool.process.Invocation;
import io.schemadrift.tool.text.ToolException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.BiFunction;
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
      description = "The members: each a URL, a file or an environment variable's name.")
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

  @Mixin FormatOption output = new FormatOption();
  @Mixin GateOptions gate = new GateOptions();
  @Mixin DifferOptions differOptions = new DifferOptions();

  private final Invocation invocation;

  /** The command, for one run of the tool. */
  public FleetCommand(Invocation invocation) {
    this.invocation = invocation;
  }

  @Override
  public Integer call() {
    if (arguments.size() == 1 && schemas.isEmpty()) {
      throw new ToolException(
          "A fleet needs two members or more. Give more sources, or --schemas to compare the schemas of this one");
    }
    BiFunction<Snapshot, Snapshot, Differ> differ = differOptions.differ();
    List<String> names = names();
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

    output.print(
        invocation.terminal(),
        () -> FleetReport.text(fleet, gate.audience),
        () -> FleetReport.markdown(fleet, gate.audience),
        () -> Printable.text(FleetJson.write(fleet)));
    return gate.exitCode(gate.gate().evaluate(fleet.diff()), "the members are alike");
  }

  private void add(Fleet.Builder members, String name, Snapshot whole) {

    Snapshot snapshot =
        table == null || Sources.isSchemaFile(whole) ? whole : whole.restrict(Scope.include(table));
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
