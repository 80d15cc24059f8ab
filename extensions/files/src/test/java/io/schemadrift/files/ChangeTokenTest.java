package io.schemadrift.files;

import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.model.Scope;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ChangeTokenTest extends Folders {
  private final CountingFiles files = new CountingFiles(FileSystems.getDefault());
  private final Set<String> tokens = new HashSet<>();

  private static String token(FileSource source) {
    return source.changeToken(Scope.all()).orElseThrow();
  }

  /** Another user of the source reads first, which must not hide the change. */
  private void expectNewToken(FileSource source) {
    source.snapshot();
    files.opened.clear();
    String token = token(source);
    assertThat(tokens.add(token)).isTrue();
    assertThat(token(source)).isEqualTo(token);
    assertThat(files.opened).isEmpty();
  }

  @Test
  void followsTheListingAndOpensNoFile() throws IOException {
    Path first = parquet("orders/day=1/a.parquet", OLD);
    Path rates = text("rates/a.csv", "code,rate\nEUR,1.1\n");
    delta("events");
    FileSource source = FileSource.of(files.view(root));
    expectNewToken(source);

    parquet("orders/day=2/a.parquet", WIDER);
    expectNewToken(source);
    Files.delete(first);
    expectNewToken(source);
    text("rates/a.csv", "coin,rate\nEUR,1.1\n");
    Files.setLastModifiedTime(rates, FileTime.fromMillis(5_000));
    expectNewToken(source);
    Files.move(root.resolve("rates"), root.resolve("prices"));
    expectNewToken(source);
    text("events/_delta_log/00000000000000000001.json", "{\"commitInfo\":{}}\n");
    expectNewToken(source);
  }

  @Test
  void neverRepeatsWhileSomethingHasToBeReadAgain() throws IOException {
    parquet("orders/a.parquet", OLD);
    delta("events");
    text("events/_delta_log/00000000000000000001.json", "{");
    FileSource source = FileSource.of(root);
    source.snapshot();

    assertThat(token(source)).isNotEqualTo(token(source));
  }
}
