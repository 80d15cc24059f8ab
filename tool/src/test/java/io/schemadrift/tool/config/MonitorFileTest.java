package io.schemadrift.tool.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import io.schemadrift.monitor.Monitor;
import io.schemadrift.source.SnapshotSource;
import io.schemadrift.tool.text.ToolException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class MonitorFileTest {
  private static final String CLEAN =
      """
      connection: MY_POSTGRES
      schemata:
        enabled: true   # on
        exclude: ["*.tmp_*"]
      objects:
        "public.*":
          metadata: true
      """;
  private static final List<String> TABLES =
      List.of("public.a_tmp", "public.orders", "public.tmp_a", "raw.events", "raw.logs");

  @TempDir Path folder;

  private MonitorFile read(byte[] content) throws IOException {
    return MonitorFile.read(Files.write(folder.resolve("shop.yaml"), content));
  }

  private MonitorFile read(String text) throws IOException {
    return read(text.getBytes(UTF_8));
  }

  private static List<String> tracked(MonitorFile file) {
    Snapshot all =
        Snapshot.of(
            TABLES.stream()
                .map(name -> name.split("\\."))
                .map(name -> Table.builder(TableName.of(name[0], name[1])).build())
                .toArray(Table[]::new));
    try (Monitor monitor = file.monitor(all::restrict).build()) {
      monitor.refresh();
      return monitor.assets().stream().map(asset -> asset.name().toString()).toList();
    }
  }

  static Stream<byte[]> savedForms() {
    String mark = Character.toString(0xFEFF);
    return Stream.concat(
        Stream.of(
                CLEAN,
                mark + CLEAN.replace("\n", "\r\n"),
                CLEAN.replace("\n", "\r").strip(),
                CLEAN.replace(": ", ":\t").replace("   #", "\t#").replace("\n", "\t\n\t\n"),
                CLEAN.replace("[", "").replace("]", ""),
                CLEAN
                    .replace("enabled: true", "Enabled: YES")
                    .replace("metadata: true", "METADATA: 'True'"),
                "---\n" + CLEAN + "---\n",
                mark + mark + "# a\033b\n\t# c\n" + CLEAN,
                CLEAN.replace("\"public.*\":", "public.orders: &tracked")
                    + "  public.a_tmp: *tracked\n",
                CLEAN.replace("\"public.*\":", "public.orders: &tracked")
                    + "  public.a_tmp:\n    <<: *tracked\n")
            .map(text -> text.getBytes(UTF_8)),
        Stream.of(
            (mark + CLEAN).getBytes(StandardCharsets.UTF_16LE),
            CLEAN.getBytes(StandardCharsets.UTF_16),
            CLEAN.getBytes(StandardCharsets.UTF_16LE),
            ("# café\n" + CLEAN).getBytes(StandardCharsets.ISO_8859_1)));
  }

  @ParameterizedTest
  @MethodSource("savedForms")
  void readsAFileAsPeopleSaveIt(byte[] content) throws IOException {
    MonitorFile file = read(content);
    assertThat(tracked(file)).containsExactly("public.a_tmp", "public.orders");
    assertThat(file.connection()).isEqualTo("MY_POSTGRES");
    assertThat(file.warnings()).isEmpty();
  }

  @Test
  void namesAFileThatCannotBeDecoded() {
    byte[] beyondUnicode = {0, 0, 0, 'a', 0x7f, 0, 0, 'b'};

    assertThatThrownBy(() -> read(beyondUnicode))
        .hasMessageContainingAll("Cannot read the monitor file", ".y", "UTF-32");
  }

  static Stream<Arguments> mistakes() {
    return Stream.of(
        Arguments.of(CLEAN.replace("  enabled", "\tenabled"), "line 3: it is indented with a tab"),
        Arguments.of(
            CLEAN.replace("  enabled", Character.toString(0xA0) + " enabled"),
            "line 3: it is indented with a non-breaking space"),
        Arguments.of(
            CLEAN.replace("enabled", "enabeld"),
            "line 3: unknown key \"enabeld\" in schemata. The keys here are: enabled, exclude"),
        Arguments.of(CLEAN.replace("metadata", "metdata"), "line 7: unknown key \"metdata\""),
        Arguments.of(
            CLEAN.replace("metadata: true", "metadata:true"),
            "line 6: public.* needs lines of the form key: value"),
        Arguments.of(CLEAN.replace("true  ", "maybe"), "line 3: enabled must be true or false"),
        Arguments.of(CLEAN.replace("[\"*.tmp_*\"]", "*.tmp_*"), "in quotes"),
        Arguments.of(CLEAN.replace("\"public.*\"", "*.*"), "in quotes"),
        Arguments.of(
            CLEAN.replace("\"public.*\"", "“public.*”"), "line 6: the key is in curly quotes"),
        Arguments.of(
            CLEAN.replace("public.*", "!public.x"), "line 6: the key: a pattern cannot be negated"),
        Arguments.of(
            CLEAN.replace("*.tmp_*", "a.*, b.*"), "line 4: exclude: 'a.*, b.*' has a comma"),
        Arguments.of(
            CLEAN.replace("MY_POSTGRES", "\"postgres://ann:s3cret@host/db\" x"),
            "line 1: this is not valid YAML"),
        Arguments.of(
            CLEAN.replace("MY_POSTGRES", ""), "line 1: the file needs a value for \"connection\""),
        Arguments.of(CLEAN + "connection: B", "line 8: \"connection\" is given twice"),
        Arguments.of(CLEAN + "---\n" + CLEAN, "line 9: a second document"),
        Arguments.of(CLEAN + "interval: 5", "line 8: interval: '5' is no positive duration"),
        Arguments.of(
            CLEAN + "later: 1\nformat_version: 2", "line 9: this release reads format_version 1"),
        Arguments.of(
            CLEAN + "diff:\n  waivers:\n    - table: t",
            "line 10: waivers needs a value for \"reason\""),
        Arguments.of(
            CLEAN + "on_schema_change:\n  - webhook: A\n  - webhook: B",
            "line 10: two notifications are named webhook"),
        Arguments.of(
            CLEAN + "on_schema_change: {slack: A, min_impact: high}", "safe, risky, breaking"),
        Arguments.of(
            CLEAN + "  \"*.tmp*\": {disabled: true}\n  public.tmp_a: {metadata: true}",
            "line 9: public.tmp_a is an exception to *.tmp*"),
        Arguments.of(
            CLEAN + "on_schema_change: {slack: A, new_columns: []}", "needs at least one glob"),
        Arguments.of(
            CLEAN + "on_schema_change: {slack: A, new_columns: true}", "needs at least one glob"),
        Arguments.of(
            CLEAN + "on_schema_change: {slack: A, new_columns: '*email*, *ssn*'}", "has a comma"),
        Arguments.of(
            CLEAN + "diff:\n  rebuilt_tables: a, b", "line 9: rebuilt_tables: 'a, b' has a comma"),
        Arguments.of(
            CLEAN + "diff:\n  waivers:\n    table: a, b\n    reason: r",
            "line 10: table: 'a, b' has a comma"),
        Arguments.of(
            CLEAN + "diff:\n  rename_threshold: 0,9",
            "line 9: rename_threshold must be a number such as 0.9, not '0,9'"),
        Arguments.of(
            "name: " + "[".repeat(100) + "]".repeat(100), "line 1: Nesting Depth exceeded"),
        Arguments.of(CLEAN + "name: &a [*a]", "line 8: &a holds an alias of itself"),
        Arguments.of(CLEAN + "name: a\033b", "line 8: it holds a control character"),
        Arguments.of(CLEAN + "[a]: b", "line 8: a key must be a single value"),
        Arguments.of(CLEAN.replace("\"*.tmp_*\"", "! a.b"), "line 4: a value that starts with !"),
        Arguments.of(CLEAN + "name: !a.b", "line 8: a value that starts with !"),
        Arguments.of("#".repeat(1 << 21), "larger than 1 MiB"),
        Arguments.of("# nothing\n", "is empty"));
  }

  @ParameterizedTest(name = "{1}")
  @MethodSource("mistakes")
  void namesAMistakeAndItsLine(String text, String message) {
    assertThatThrownBy(() -> read(text))
        .isInstanceOf(ToolException.class)
        .hasMessageContainingAll("shop.yaml", message)
        .hasMessageNotContaining("s3cret");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      {enabled: true}              | {}               | {public.*: {metadata: true}}                                | public.orders public.tmp_a
      {enabled: true, exclude: []} | {}               | {public.*: {metadata: true}}                                | public.a_tmp public.orders public.tmp_a
      {enabled: true}              | {metadata: true} | {raw.*: , public.orders: }                                  | public.orders raw.events raw.logs
      {enabled: true}              | {metadata: true} | {raw.*: , raw.logs: {disabled: true}}                       | raw.events
      {enabled: true}              | {metadata: true} | {raw.logs: {metadata: false}, raw.*: }                      | raw.events
      {enabled: true}              | {metadata: true} | {raw.*: {disabled: true}, raw.logs: , public.orders: }      | public.orders raw.logs
      {enabled: true}              | {metadata: true} | {raw.l*: {disabled: true}, raw.logs: , raw.events: }        | raw.events raw.logs
      {enabled: true}              | {metadata: true} | {raw.e*: , raw.l*: {disabled: true}, raw.logs: }            | raw.events raw.logs
      {enabled: true}              | {metadata: true} | {pub*.*s: , raw.*: {disabled: true}, raw.logs: }            | public.orders raw.logs
      {enabled: true}              | {metadata: true} | {raw.events: , raw.*: {disabled: true}, raw.logs: }         | raw.logs
      {enabled: true}              | {metadata: true} | {public.*: , public.orders: {disabled: true}}               | public.tmp_a
      {enabled: true}              | {}               | {raw.*: {metadata: true}, raw.logs: {row_count: true}, public.*: } | raw.events raw.logs
      """)
  void tracksWhatSlingsKeysSelect(String schemata, String defaults, String objects, String tables)
      throws IOException {
    assertThat(
            tracked(
                read(
                    "connection: A\nschemata: "
                        + schemata
                        + "\ndefaults: "
                        + defaults
                        + "\nobjects: "
                        + objects)))
        .containsExactly(tables.split(" "));
  }

  @Test
  void slingsOtherKeysGetOneWarning() throws IOException {
    MonitorFile file =
        read(
            CLEAN
                + """
            row_count: true
            freshness_threshold: 24h
            columns: {email: {count_distinct: true}}
        defaults:
          row_count: true
        """);
    assertThat(file.warnings())
        .singleElement()
        .asString()
        .endsWith("no effect: columns, freshness_threshold, row_count");
  }

  @Test
  void saysWhyNothingIsTracked() throws IOException {
    MonitorFile file = read(CLEAN.replace("metadata: true", ""));
    assertThat(file.tracks()).isFalse();
    assertThat(file.warnings())
        .singleElement()
        .asString()
        .contains("nothing is tracked", "metadata: true");
  }

  @Test
  void aLineThatStartsWithAHashInsideABlockScalarIsText() throws IOException {
    assertThat(read(CLEAN + "history: |\n  one\n  # two\n  three\n# a comment").history())
        .isEqualTo("one\n# two\nthree");
  }

  @Test
  void anAnchorMayHaveAnyNumberOfAliases() throws IOException {
    StringBuilder text = new StringBuilder(CLEAN + "  raw.logs: &on {metadata: true}\n");
    for (int i = 0; i < 200; i++) {
      text.append("  raw.t").append(i).append(": *on\n");
    }
    assertThat(tracked(read(text + "  raw.events: *on"))).contains("raw.events");
  }

  @Test
  void ownKeysHaveDefaults() throws IOException {
    assertThat(read(CLEAN))
        .extracting(MonitorFile::name, MonitorFile::history, MonitorFile::interval)
        .containsExactly("shop", "shop.history.db", Duration.ofMinutes(5));
    assertThat(read(CLEAN + "name: 007\nhistory: H\ninterval: 1h30m"))
        .extracting(MonitorFile::name, MonitorFile::history, MonitorFile::interval)
        .containsExactly("007", "H", Duration.ofMinutes(90));
  }

  @Test
  void fullReadEveryBoundsTheQuietScans() throws IOException {
    assertThat(readsInFiveScans(CLEAN)).isEqualTo(2);
    assertThat(readsInFiveScans(CLEAN + "full_read_every: PT0.000000001S")).isEqualTo(5);
  }

  private int readsInFiveScans(String file) throws IOException {
    AtomicInteger reads = new AtomicInteger();
    SnapshotSource unchanging =
        new SnapshotSource() {
          @Override
          public Snapshot snapshot(Scope scope) {
            reads.incrementAndGet();
            return Snapshot.of(Table.builder(TableName.of("public", "orders")).build())
                .restrict(scope);
          }

          @Override
          public Optional<String> changeToken(Scope scope) {
            return Optional.of("same");
          }
        };
    try (Monitor monitor = read(file).monitor(unchanging).build()) {
      for (int scan = 0; scan < 5; scan++) {
        monitor.refresh();
      }
    }
    return reads.get();
  }
}
