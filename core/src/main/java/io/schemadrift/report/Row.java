package io.schemadrift.report;

import io.schemadrift.diff.Audience;
import io.schemadrift.diff.Change;
import io.schemadrift.diff.wording.Guesses;
import java.util.ArrayList;
import java.util.List;

/**
 * The words of one entry of a report.
 *
 * @param notes what a reader should know beside the description and the impact
 * @param lineDiff the lines that a body or a view lost and gained
 */
record Row(
    FoldedChange folded,
    Label label,
    String place,
    String description,
    List<String> notes,
    List<String> lineDiff) {

  static Row of(FoldedChange folded, Label label) {
    return new Row(
        folded,
        label,
        folded.place(),
        folded.general(folded.first().description()),
        notes(folded),
        LineDiff.of(folded.first()).stream().map(folded::general).toList());
  }

  private static List<String> notes(FoldedChange folded) {
    Change change = folded.first();
    List<String> notes = new ArrayList<>();
    folded.stragglerNote().ifPresent(notes::add);
    String evidence =
        change.evidence().isEmpty() ? "" : ": " + String.join("; ", change.evidence());
    Guesses.caveat(change).ifPresent(caveat -> notes.add(caveat + folded.general(evidence)));
    Guesses.candidates(change).map(folded::general).ifPresent(notes::add);
    change.waiver().ifPresent(reason -> notes.add("waived: " + reason));
    if (change.mayBeLostAccess()) {
      notes.add("it may only be hidden, if the account lost its privileges");
    }
    return notes;
  }

  Change change() {
    return folded.first();
  }

  String reasonFor(Audience audience) {
    return folded.general(change().reasonFor(audience));
  }

  Row withoutLineDiff() {
    return new Row(folded, label, place, description, notes, List.of());
  }
}
