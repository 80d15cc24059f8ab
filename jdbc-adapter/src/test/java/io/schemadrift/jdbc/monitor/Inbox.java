package io.schemadrift.jdbc.monitor;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.monitor.ChangeBatch;
import io.schemadrift.monitor.ChangeListener;
import io.schemadrift.monitor.FeedEntry;
import io.schemadrift.monitor.ScanFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A receiver that outlives its sender: a file with a line "kind id content" for each delivery. */
record Inbox(Path file, Runnable afterEach) implements ChangeListener {
  Inbox(Path file) {
    this(file, () -> {});
  }

  @Override
  public void onChanges(ChangeBatch batch) throws IOException {
    take("changes", batch.id(), batch.entries().stream().map(FeedEntry::id).collect(joining(" ")));
  }

  @Override
  public void onScanFailed(ScanFailure failure) throws IOException {
    take("scans", failure.id() + "-failed", "failed " + lastWord(failure));
  }

  @Override
  public void onScanRecovered(ScanFailure failure) throws IOException {
    take("scans", failure.id() + "-recovered", "recovered " + lastWord(failure));
  }

  private static String lastWord(ScanFailure failure) {
    return failure.message().replaceFirst(".* ", "");
  }

  private void take(String kind, String id, String content) throws IOException {
    Files.writeString(file, kind + " " + id + " " + content + "\n", CREATE, APPEND);
    afterEach.run();
  }

  List<String> entriesWithoutRepeats() throws IOException {
    return withoutRepeats("changes").stream()
        .flatMap(ids -> Stream.of(ids.split(" ", -1)))
        .toList();
  }

  /** What a receiver keeps that drops an id it has seen. An id must always mean the same. */
  List<String> withoutRepeats(String kind) throws IOException {
    Map<String, String> byId = new LinkedHashMap<>();
    for (String[] line : lines(kind)) {
      assertThat(line[2]).isEqualTo(byId.computeIfAbsent(line[1], id -> line[2]));
    }
    return List.copyOf(byId.values());
  }

  int repeats(String kind) throws IOException {
    return lines(kind).size() - withoutRepeats(kind).size();
  }

  private List<String[]> lines(String kind) throws IOException {
    List<String> all = Files.exists(file) ? Files.readAllLines(file) : List.of();
    return all.stream()
        .map(line -> line.split(" ", 3))
        .filter(line -> line[0].equals(kind))
        .toList();
  }
}
