package io.schemadrift.examples;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class PullRequestCommentTest {
  @Test
  void collapsesTheSafeChanges() throws Exception {
    String[] sources = {
      "jdbc:h2:mem:;INIT=create table orders (id int, note text)",
      "jdbc:h2:mem:;INIT=create table orders (id int, paid date)"
    };
    assertThat(Console.outputOf(() -> PullRequestComment.main(sources)))
        .containsSubsequence("NOTE removed", "<summary>1 safe change</summary>", "PAID added");
  }
}
