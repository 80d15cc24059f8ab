package io.schemadrift.tool;

import io.schemadrift.text.Secrets;
import io.schemadrift.tool.connect.Environment;
import io.schemadrift.tool.process.Invocation;
import io.schemadrift.tool.process.Terminal;
import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.logging.LogManager;

/** The entry point of {@code schemadrift.jar}. */
public final class Main {
  private Main() {}

  /** Runs one command, and exits with 0 for no drift, 1 for drift and 2 for an error. */
  public static void main(String[] arguments) {
    // No option needs these converters, and picocli would load all their classes.
    System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");
    Environment environment = new Environment(System.getenv(), new Secrets());
    Terminal terminal =
        new Terminal(
            new FileOutputStream(FileDescriptor.out),
            new FileOutputStream(FileDescriptor.err),
            environment.secrets(),
            environment.get("NO_COLOR").isEmpty() && isCapable(environment) && hasConsole(),
            () -> isCapable(environment) && stderrIsTerminal());
    // Drivers log URLs, and print what they like: none of that may pass unmasked or as a result.
    LogManager.getLogManager().reset();
    System.setErr(terminal.messages());
    System.setOut(terminal.messages());
    System.exit(new RootCommand(new Invocation(environment, terminal)).run(arguments));
  }

  private static boolean isCapable(Environment environment) {
    return !environment.get("TERM").orElse("dumb").equals("dumb");
  }

  /** Java knows only of stdin and stdout, and either of those may be a file while stderr is not. */
  private static boolean stderrIsTerminal() {
    try {
      return Files.readSymbolicLink(Path.of("/proc/self/fd/2"))
          .toString()
          .matches("/dev/(pts/|tty|console).*");
    } catch (IOException notLinux) {
      return hasConsole();
    }
  }

  // JDK 22 to 24 have a console even in a pipe, and isTerminal() is newer than JDK 17.
  @SuppressWarnings("SystemConsoleNull")
  private static boolean hasConsole() {
    Console console = System.console();
    if (console == null) {
      return false;
    }
    try {
      return (Boolean) Console.class.getMethod("isTerminal").invoke(console);
    } catch (ReflectiveOperationException olderJdk) {
      return true;
    }
  }
}
