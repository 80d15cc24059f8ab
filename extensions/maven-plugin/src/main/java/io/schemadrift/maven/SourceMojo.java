package io.schemadrift.maven;

import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import io.schemadrift.source.SnapshotSource;
import io.schemadrift.text.Printable;
import io.schemadrift.text.Secrets;
import java.io.File;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.settings.Settings;
import org.apache.maven.settings.crypto.SettingsDecrypter;
import org.jspecify.annotations.Nullable;

/** What both goals share: a source, the file that it is held to, and errors without secrets. */
public abstract class SourceMojo extends AbstractMojo {
  /** A single letter is a Windows drive. */
  private static final Pattern URL = Pattern.compile("[A-Za-z][\\w+.-]+:");

  /** A JDBC URL, a folder of migrations, a SQL file, a snapshot file or data files. */
  @Parameter(property = "schemadrift.source", alias = "url")
  private @Nullable String source;

  /** The golden file. For a check, also a snapshot file, or a file or folder of contracts. */
  @Parameter(
      property = "schemadrift.expect",
      alias = "goldenFile",
      defaultValue = "${project.basedir}/src/test/resources/schema.json")
  private File expect = new File("");

  /** Where SQL scripts are run: an embedded engine, or the JDBC URL of a server. */
  @Parameter(property = "schemadrift.scratch")
  private @Nullable String scratch;

  /** The server in settings.xml that has the user and the password. */
  @Parameter(property = "schemadrift.serverId")
  private @Nullable String serverId;

  /** Globs over the tables to read, such as {@code public.*}. By default all are read. */
  @Parameter(property = "schemadrift.includes")
  private List<String> includes = List.of();

  /** Globs over the tables to leave out. */
  @Parameter(property = "schemadrift.excludes")
  private List<String> excludes = List.of();

  /** The source's own options, such as {@code timeout}. */
  @Parameter private Map<String, String> options = Map.of();

  /** Whether to do nothing. */
  @Parameter(property = "schemadrift.skip", defaultValue = "false")
  private boolean skip;

  @Parameter(defaultValue = "${project.basedir}", readonly = true)
  private File basedir = new File("");

  @Parameter(defaultValue = "${project.testClasspathElements}", readonly = true)
  private List<String> classPath = List.of();

  @Parameter(defaultValue = "${settings}", readonly = true)
  private Settings settings = new Settings();

  private final SettingsDecrypter decrypter;
  private final Secrets secrets = new Secrets();

  SourceMojo(SettingsDecrypter decrypter) {
    this.decrypter = decrypter;
  }

  /** Does the goal's work. It throws an unchecked exception where it comes to no verdict. */
  abstract void run() throws MojoFailureException;

  @Override
  public final void execute() throws MojoExecutionException, MojoFailureException {
    if (skip) {
      getLog().info("Skipped");
      return;
    }
    try {
      run();
    } catch (RuntimeException e) {
      // Maven prints every cause as it is, and a driver's may quote the URL.
      StringWriter trace = new StringWriter();
      e.printStackTrace(new PrintWriter(trace));
      getLog().debug(secrets.hide(trace.toString()));
      throw new MojoExecutionException(describe(e));
    }
  }

  /** What went wrong, safe to print. */
  final String describe(RuntimeException failure) {
    String message = Objects.requireNonNullElse(failure.getMessage(), failure.toString());
    String advice =
        message.contains("No JDBC driver accepts")
            ? "\nAdd the driver to the dependencies of the project or of this plugin."
            : "";
    return Printable.text(secrets.hide(message)) + advice;
  }

  final Path expected() {
    return expect.toPath();
  }

  /** The source's URL or absolute path. Maven's working folder is not the module's. */
  final String location() {
    if (source == null || source.isBlank()) {
      throw new IllegalArgumentException(
          "Set <source> or -Dschemadrift.source to a JDBC URL, or to a folder of migrations");
    }
    String location = source.strip();
    secrets.addThoseIn(location);
    if (location.startsWith("${")) {
      throw new IllegalArgumentException("<source> names a property or a variable that is not set");
    }
    return isUrl(location) || new File(location).isAbsolute()
        ? location
        : new File(basedir, location).getPath();
  }

  private static boolean isUrl(String location) {
    return URL.matcher(location).lookingAt();
  }

  final Scope scope() {
    return (includes.isEmpty() ? Scope.all() : Scope.include(includes.toArray(String[]::new)))
        .exclude(excludes.toArray(String[]::new));
  }

  final Snapshot read(Scope scope) {
    String location = location();
    Map<String, String> given = new HashMap<>();
    options.forEach((name, value) -> given.put(name, Objects.requireNonNullElse(value, "")));
    if (scratch != null) {
      given.put("scratch", scratch.strip());
    }
    given.values().forEach(secrets::addThoseIn);
    String database = given.getOrDefault("scratch", location);
    if (Credentials.areTakenBy(database)) {
      new Credentials(settings, decrypter, System.getenv())
          .forUrl(database, serverId)
          .forEach(given::putIfAbsent);
    }
    secrets.add(given.getOrDefault("password", ""));
    return ProjectDrivers.with(
        classPath, getLog(), () -> SnapshotSource.open(location, given).snapshot(scope));
  }
}
