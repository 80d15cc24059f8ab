package io.schemadrift.tool;

import io.schemadrift.text.Secrets;
import io.schemadrift.tool.connect.Environment;
import io.schemadrift.tool.process.Invocation;
import io.schemadrift.tool.process.Terminal;
import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.util.logging.LogManager;

/** The entry point of {@code schemadrift.jar}. */
public final class Main {
  private Main() {}

  /** Runs one command, and exits with 0 for no drift, 1 for drift and 2 for an error. */
  public static void main(String[] arguments) {
    Environment environment = new Environment(System.getenv(), new Secrets());
    Terminal terminal =
        new Terminal(
            new FileOutputStream(FileDescriptor.out),
            new FileOutputStream(FileDescriptor.err),
            environment.secrets(),
            wantsColour(environment));
    // Drivers log URLs, and print what they like: none of that may pass unmasked or as a result.
    LogManager.getLogManager().reset();
    System.setErr(terminal.messages());
    System.setOut(terminal.messages());
    System.exit(new RootCommand(new Invocation(environment, terminal)).run(arguments));
  }

  // JDK 22 to 24 have a console even in a pipe, and isTerminal() is newer than JDK 17.
  @SuppressWarnings("SystemConsoleNull")
  private static boolean wantsColour(Environment environment) {
    Console console = System.console();
    if (console == null
        || environment.get("NO_COLOR").isPresent()
        || environment.get("TERM").orElse("dumb").equals("dumb")) {
      return false;
    }
    try {
      return (Boolean) Console.class.getMethod("isTerminal").invoke(console);
    } catch (ReflectiveOperationException olderJdk) {
      return true;
    }
  }
}
