package io.schemadrift.diff.match;

import io.schemadrift.diff.Change;
import java.util.List;

/** Two things that are taken for one, with their places in their lists and the grounds for it. */
public record Match<T>(T before, T after, int beforeIndex, int afterIndex, Grounds grounds) {
  /** How sure a match is, and why. */
  public record Grounds(double confidence, List<String> evidence) {
    public static final Grounds NAME = certain("the name is the same");
    public static final Grounds IDENTITY = certain("the engine's id is the same");
    public static final Grounds OTHER_IDENTITY = certain("the engine's id is another");
    public static final Grounds FORMER_NAME =
        certain("the schema gives the one as the other's former name");

    static final Grounds LETTER_CASE = certain("the engine takes both spellings for one name");
    static final Grounds DECLARED = certain("the rename is declared");

    static Grounds certain(String evidence) {
      return new Grounds(1, List.of(evidence));
    }

    public Change.Builder addTo(Change.Builder change) {
      return change.confidence(confidence).evidence(evidence);
    }
  }
}
