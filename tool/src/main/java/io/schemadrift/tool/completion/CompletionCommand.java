package io.schemadrift.tool.completion;

import io.schemadrift.tool.process.ExitCode;
import io.schemadrift.tool.process.Invocation;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** Prints the completion script. */
@Command(
    name = "completion",
    description = "Print a script that completes commands, flags and files in bash and zsh.",
    footer = {"", "To turn it on in this shell: eval \"$(schemadrift completion)\""},
    abbreviateSynopsis = true)
public final class CompletionCommand implements Callable<Integer> {
  @Spec CommandSpec spec = CommandSpec.create();

  private final Invocation invocation;

  /** The command of one run. */
  public CompletionCommand(Invocation invocation) {
    this.invocation = invocation;
  }

  @Override
  public Integer call() throws IOException {
    invocation.terminal().print(CompletionScript.of(spec.root()));
    return ExitCode.NO_DRIFT;
  }
}
