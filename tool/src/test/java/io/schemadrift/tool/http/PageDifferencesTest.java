package io.schemadrift.tool.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.Differ;
import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.model.ObjectKind;
import io.schemadrift.model.SchemaObject;
import io.schemadrift.monitor.FeedEntry;
import io.schemadrift.monitor.Monitor;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Opens a change of every type and of every kind of object, and reads what is marked in it. */
class PageDifferencesTest extends PageStory {
  /** Each marked cell behind its sign, with the words that are marked within it in «». */
  private static final String MARKS =
      """
      [...document.querySelectorAll('.marked td:not(.absent)')].map(cell => {
        const copy = cell.cloneNode(true);
        copy.querySelector('.spoken').replaceWith(cell.matches('.before') ? '  - ' : '  + ');
        copy.querySelectorAll('del, ins').forEach(mark => mark.replaceWith(`«${mark.textContent}»`));
        return copy.textContent.trimEnd();
      })""";

  @TempDir Path folder;

  private static String resource(String name) throws IOException {
    try (InputStream in = PageDifferencesTest.class.getResourceAsStream(name)) {
      return new String(in.readAllBytes(), UTF_8).strip();
    }
  }

  @Test
  void everyTypeOfChangeAndKindOfObjectShowsWhatDiffers() throws IOException {
    site.watchAt(
        site.postgresql(),
        resource("differences-before.sql"),
        url ->
            Monitor.builder("pg", JdbcSource.builder(url).readGrants().build())
                .differ(Differ.builder().compareNames().build()));
    site.watchAt(
        "jdbc:sqlite:" + folder.resolve("lite.db"),
        "create table moved (a int, b int, c int); create table gone (a int); create view broken as select a from gone",
        url -> Monitor.builder("lite", JdbcSource.of(url)));
    List<FeedEntry> entries =
        new ArrayList<>(site.change("pg", resource("differences-change.sql")));
    entries.addAll(
        site.change(
            "lite", "drop table gone; drop table moved; create table moved (c int, a int, b int)"));

    String page = site.serve();
    browser.signIn(page);
    List<String> seen = new ArrayList<>();
    for (FeedEntry entry : entries) {
      browser.driver().executeScript("location.hash = 'change=' + arguments[0]", entry.id());
      browser.await(
          "document.querySelector('.permalink')?.href === arguments[0]",
          page + "#change=" + entry.id());
      List<String> marks = browser.strings(MARKS);
      assertThat(marks).as("%s", entry).isNotEmpty();
      seen.add(entry.changeType().id() + " " + entry.objectName());
      seen.addAll(marks);
    }
    assertThat(entries).map(FeedEntry::changeType).contains(ChangeType.values());
    assertThat(entries.stream().flatMap(entry -> entry.change().object().stream()))
        .map(SchemaObject::kind)
        .contains(ObjectKind.values());
    assertThat(seen).containsExactlyElementsOf(resource("differences-marked.txt").lines().toList());
  }
}
