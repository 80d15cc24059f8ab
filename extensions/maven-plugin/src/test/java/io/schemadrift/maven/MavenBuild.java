package io.schemadrift.maven;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;

/**
 * Runs the Maven that runs this test, on a project of several modules. Its local repository is a
 * new one with this build's jars, and its only remote one is this build's local repository.
 */
final class MavenBuild {
  private static final String VERSION = System.getProperty("build.version");
  private static final Path ROOT = Path.of("../..");

  /** The folder of each artifact that the plugin needs. */
  private static final Map<String, String> ARTIFACTS =
      Map.of(
          "parent", ".",
          "core", "core",
          "jdbc", "jdbc-adapter",
          "sql", "extensions/sql",
          "files", "extensions/files",
          "contracts", "extensions/contracts",
          "maven-plugin", "extensions/maven-plugin");

  static final String H2 =
      """
      <dependencies><dependency>
        <groupId>com.h2database</groupId><artifactId>h2</artifactId><version>%s</version>
        <scope>runtime</scope>
      </dependency></dependencies>
      """
          .formatted(System.getProperty("h2.version"));

  record Outcome(int exitCode, String log) {}

  private final Path folder;
  private final String servers;

  MavenBuild(Path folder, String servers) throws IOException {
    this.folder = folder;
    this.servers = servers;
    for (Map.Entry<String, String> artifact : ARTIFACTS.entrySet()) {
      String name = "schemadrift-" + artifact.getKey();
      String file = name + "-" + VERSION;
      Path module = ROOT.resolve(artifact.getValue());
      Path place = stage("io/schemadrift/" + name + "/" + VERSION);
      Files.copy(module.resolve("pom.xml"), place.resolve(file + ".pom"));
      if (!artifact.getKey().equals("parent")) {
        Files.copy(module.resolve("target/" + file + ".jar"), place.resolve(file + ".jar"));
      }
    }
    // Maven 3.8 adds this jar to every plugin. Ours does not use it, and the build may lack it.
    Path unused = stage("org/codehaus/plexus/plexus-utils/1.1").resolve("plexus-utils-1.1.jar");
    new JarOutputStream(Files.newOutputStream(unused), new Manifest()).close();
  }

  private Path stage(String path) throws IOException {
    return Files.createDirectories(folder.resolve("repository").resolve(path));
  }

  Path file(String path) {
    return folder.resolve(path);
  }

  void write(String path, String text) throws IOException {
    Files.createDirectories(file(path).getParent());
    Files.writeString(file(path), text);
  }

  /** Adds a module that has H2 among its own dependencies, and checks in its default phase. */
  void module(String name, String configuration) throws IOException {
    module(name, configuration, H2, "");
  }

  void module(String name, String configuration, String ofProject, String ofPlugin)
      throws IOException {
    moduleWithPlugin(
        name,
        ofProject,
        """
        <plugin>
          <groupId>io.schemadrift</groupId>
          <artifactId>schemadrift-maven-plugin</artifactId>
          <version>%s</version>
          <configuration>%s</configuration>
          <executions><execution><goals><goal>check</goal></goals></execution></executions>
          %s
        </plugin>
        """
            .formatted(VERSION, configuration, ofPlugin));
  }

  /** Adds a module with this whole {@code <plugin>} element. */
  void moduleWithPlugin(String name, String ofProject, String plugin) throws IOException {
    pom(name + "/pom.xml", name, ofProject + "<build><plugins>" + plugin + "</plugins></build>");
  }

  private void pom(String path, String name, String content) throws IOException {
    write(
        path,
        """
        <project>
          <modelVersion>4.0.0</modelVersion>
          <groupId>shop</groupId><artifactId>%s</artifactId><version>1</version>
          <packaging>pom</packaging>
          %s
        </project>
        """
            .formatted(name, content));
  }

  /** Builds these modules in parallel, and goes on after a failure. */
  Outcome run(List<String> modules, Map<String, String> environment, String... arguments)
      throws IOException, InterruptedException {
    pom(
        "pom.xml",
        "all",
        "<modules><module>" + String.join("</module><module>", modules) + "</module></modules>");
    write(
        "settings.xml",
        """
        <settings>
          <localRepository>%s</localRepository>
          <mirrors><mirror><id>build</id><mirrorOf>*</mirrorOf><url>%s</url></mirror></mirrors>
          <servers>%s</servers>
        </settings>
        """
            .formatted(
                file("repository"),
                Path.of(System.getProperty("build.repository")).toUri(),
                servers));
    String launcher = File.separatorChar == '/' ? "mvn" : "mvn.cmd";
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("maven.home"), "bin", launcher).toString());
    command.addAll(List.of("-B", "-fae", "-T2", "-s", "settings.xml", "-gs", "settings.xml"));
    command.addAll(List.of("-pl", String.join(",", modules)));
    command.addAll(List.of(arguments));
    ProcessBuilder maven =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(file("log.txt").toFile());
    maven.environment().keySet().removeIf(name -> name.matches("(SCHEMADRIFT|MAVEN)_.*"));
    maven.environment().putAll(environment);
    maven.environment().put("JAVA_HOME", System.getProperty("java.home"));
    maven.environment().put("MAVEN_SKIP_RC", "true");
    maven.environment().put("MAVEN_OPTS", "-Xmx512m -XX:+UseSerialGC -XX:TieredStopAtLevel=1");
    Process process = maven.start();
    try {
      assertThat(process.waitFor(5, TimeUnit.MINUTES)).as("Maven ended").isTrue();
    } finally {
      process.destroyForcibly();
    }
    return new Outcome(process.exitValue(), Files.readString(file("log.txt")));
  }
}
