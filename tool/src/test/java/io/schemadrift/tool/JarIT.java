package io.schemadrift.tool;

import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.json.SchemaJson;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;
import org.hsqldb.jdbc.JDBCDriver;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class JarIT extends PackagedTool {
  private void sql(String ddl) {
    Sql.run("jdbc:sqlite:" + folder.resolve("shop.db"), ddl);
  }

  @BeforeEach
  void createADatabase() throws IOException {
    sql("create table größe (id int)");
    Files.writeString(
        folder.resolve("shop.yaml"),
        """
        connection: sqlite://shop.db
        interval: 50ms
        schemata: {enabled: true}
        objects: {"main.*": {metadata: true}}
        """);
  }

  @Test
  void printsUtf8WithNoLocaleNoColourAndNoWarning() throws Exception {
    variables.put("TERM", "xterm");
    Outcome snapshot = run("snapshot", "jdbc:h2:mem:x;INIT=create table \"t\" (id int)").exits(0);
    assertThat(snapshot.err()).isEmpty();
    Files.writeString(folder.resolve("h2.json"), snapshot.out());
    Outcome diff = run("diff", "h2.json", "shop.db").exits(1);
    assertThat(diff.out()).contains("größe", "BREAKING").doesNotContain("\033");
    assertThat(diff.err()).isEmpty();
  }

  @Test
  @Tag("slow")
  void aFullStdoutIsAnError() throws Exception {
    File full =
        require(
            Optional.of(new File("/dev/full")).filter(File::exists),
            "this system has no /dev/full");
    start(process -> process.redirectOutput(full), "diff", "shop.db", "shop.db")
        .end()
        .failsWith("Cannot write to stdout");
    start(process -> process.redirectOutput(full), "snapshot", "shop.db")
        .end()
        .failsWith("No space left");
  }

  @Test
  void readsDataFilesAndDuckDbWithNothingElseInstalled() throws Exception {
    Sql.run(
        "jdbc:duckdb:" + folder.resolve("lake.duckdb"),
        "create table events as select 1::bigint id, 'a' note; copy events to '%s'"
            .formatted(folder.resolve("a.parquet")));
    Files.writeString(folder.resolve("b.csv"), "id\n1\n2\n");
    assertThat(run("diff", "a.parquet", "lake.duckdb").exits(0).err()).isEmpty();
    assertThat(run("diff", "*.parquet", "b.csv").exits(1).out()).contains("column note removed");
  }

  @Test
  void readsADeltaCheckpointWithItsOneCopyOfTheDecoder() throws Exception {
    Path log = Files.createDirectories(folder.resolve("events/_delta_log"));
    Sql.run(
        "jdbc:duckdb:",
        """
        copy (select {minReaderVersion: 1} protocol union all by name select
          {schemaString: '{"type":"struct","fields":[{"name":"id","type":"long"}]}'} metaData) to '%s'"""
            .formatted(log.resolve("00000000000000000007.checkpoint.parquet")));
    Outcome outcome = run("snapshot", "events").exits(0);
    assertThat(SchemaJson.readSnapshot(outcome.out()).table("events").columns()).hasSize(1);

    try (FileSystem jar = FileSystems.newFileSystem(folder.resolve("schemadrift.jar"))) {
      assertThat(jar.getPath("org/apache/parquet/column")).doesNotExist();
      assertThat(Files.readString(jar.getPath("META-INF/NOTICE")))
          .contains("Apache Parquet Column");
    }
  }

  @Test
  void anotherDatabaseLoadsNeitherDuckDbNorTheReadersOfFiles() throws Exception {
    variables.put("JDK_JAVA_OPTIONS", "-Xlog:class+load:file=classes.txt");
    run("diff", "shop.db", "shop.db").exits(0);
    assertThat(Files.readString(folder.resolve("classes.txt")))
        .contains("org.sqlite.JDBC")
        .doesNotContain("org.duckdb", "io.schemadrift.files.find");
  }

  @Test
  void onlyCompletionLoadsEveryCommand() throws Exception {
    assertThat(run("completion").exits(0).out()).contains("'schemadrift schema refresh'");

    variables.put("JDK_JAVA_OPTIONS", "-Xlog:class+load:file=classes.txt");
    run("diff", "--help").exits(0);
    assertThat(Files.readString(folder.resolve("classes.txt")))
        .contains("DiffCommand")
        .doesNotContain("FleetCommand", "io.schemadrift.tool.completion");
  }

  @Test
  void namesTheDriverThatItLacks() throws Exception {
    run("snapshot", "trino://ann@127.0.0.1/lake").failsWith("io.trino:trino-jdbc", "--driver-path");
    run("snapshot", "snowflake://ann:pw@127.0.0.1:443/SHOP")
        .failsWith("net.snowflake:snowflake-jdbc", "--driver-path");
  }

  @Test
  @Tag("slow")
  void loadsADriverFromAPath() throws Exception {
    String url = "jdbc:hsqldb:file:" + folder.resolve("lake") + ";shutdown=true";
    Sql.run(url, "create table events (id int)");
    run("snapshot", url).failsWith("--driver-path");
    String jar =
        Path.of(JDBCDriver.class.getProtectionDomain().getCodeSource().getLocation().toURI())
            .toString();
    Outcome outcome = run("snapshot", url, "--driver-path", jar).exits(0);
    assertThat(SchemaJson.readSnapshot(outcome.out()).table("events").columns()).hasSize(1);
    assertThat(outcome.err()).isEmpty();
  }

  @Test
  @Tag("slow")
  void watchPrintsChangesUntilItIsStoppedOrItsReaderIsGone() throws Exception {
    Running watch = start("watch", "-c", "shop.yaml", "--format=json");
    watch.await(watch.err(), Pattern.compile("Watching 1 table"));
    sql("alter table größe add a int");
    watch.await(watch.out(), Pattern.compile("\n"));
    Outcome outcome = watch.terminate().exits(0);
    assertThat(outcome.json().at("/changes/0/table").asText()).isEqualTo("größe");
    assertThat(outcome.err()).isEqualTo("Watching 1 table of shop\n");

    Running unread =
        start(
            process -> process.redirectOutput(ProcessBuilder.Redirect.PIPE),
            "watch",
            "-c",
            "shop.yaml");
    unread.process().getInputStream().close();
    sql("alter table größe add b int");
    unread.end().failsWith("error: Cannot write to stdout");
  }

  @Test
  @Tag("slow")
  void watchWarnsOnceOfAnObjectThatIsNotThere() throws Exception {
    Path config = folder.resolve("shop.yaml");
    Files.writeString(
        config,
        Files.readString(config).replace("objects: {", "objects: {ordrs: {metadata: true}, "));
    Running watch = start("watch", "-c", "shop.yaml");
    watch.await(watch.err(), Pattern.compile("pattern ordrs matches no table"));
    sql("alter table größe add a int");
    watch.await(watch.out(), Pattern.compile("column a added"));
    assertThat(watch.terminate().exits(0).err()).containsOnlyOnce("ordrs");
  }
}
