package io.schemadrift.tool.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.tool.PackagedTool;
import io.schemadrift.tool.Sql;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

class UnattendedIT extends PackagedTool {
  @Test
  @EnabledOnOs(OS.LINUX)
  void logsAreDatedAndAKillLeavesNoLibraryBehind() throws Exception {
    Path temp = Files.createDirectory(folder.resolve("temp"));
    Path abandoned = Files.createDirectory(temp.resolve("schemadrift-sqlite-1"));
    Files.createFile(abandoned.resolve("sqlite-3-libsqlitejdbc.so"));
    Files.setLastModifiedTime(abandoned, FileTime.from(Instant.EPOCH));
    Path starting = Files.createDirectory(temp.resolve("schemadrift-sqlite-2"));
    Path anothers = Files.createFile(temp.resolve("libduckdb_java1.so"));
    Sql.run("jdbc:duckdb:" + folder.resolve("shop.duckdb"), "create table orders (id int)");
    Files.writeString(
        folder.resolve("shop.yaml"),
        """
        connection: shop.duckdb
        schemata: {enabled: true}
        objects: {"mistyped.*": {metadata: true}}
        """);
    variables.put("JAVA_TOOL_OPTIONS", "-Djava.io.tmpdir=" + temp);

    Running watch = start("watch", "--config", "shop.yaml");
    watch.await(watch.err(), Pattern.compile("(?m)^\\d{4}-\\d\\d-\\d\\dT\\S+ warning: shop: "));
    watch.process().destroyForcibly().waitFor();
    try (Stream<Path> left = Files.list(temp)) {
      assertThat(left).containsExactlyInAnyOrder(starting, anothers);
    }
  }
}
