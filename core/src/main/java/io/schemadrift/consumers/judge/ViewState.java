package io.schemadrift.consumers.judge;

import io.schemadrift.diff.Change;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.model.Fact;
import io.schemadrift.model.Table;
import java.util.List;
import java.util.Optional;

/**
 * What the diff itself says of a consumer that is a view. The engine knows better than the view's
 * old text does.
 *
 * @param redefined whether its old text no longer counts
 * @param followsRenames whether it still answers, on an engine that would have told if it did not
 * @param brokenBy the change that says that it no longer answers
 */
record ViewState(boolean redefined, boolean followsRenames, Optional<Cause> brokenBy) {
  static ViewState of(Node node, List<Mark> own) {
    Table view = node.view().orElse(null);
    if (view == null) {
      return new ViewState(false, false, Optional.empty());
    }
    Optional<Cause> broken =
        own.stream().filter(mark -> mark.kind() == Mark.Kind.BROKEN).map(Mark::cause).findFirst();
    // A PostgreSQL view refers to what it reads by id, and so cannot break.
    boolean wouldTell =
        view.knows(Fact.VIEW_ERROR) || view.engine().equals(Optional.of("postgresql"));
    boolean redefined = own.stream().map(Mark::change).anyMatch(ViewState::redefines);
    return new ViewState(redefined, wouldTell && broken.isEmpty(), broken);
  }

  private static boolean redefines(Change change) {
    return change.type() == ChangeType.TABLE_KIND_CHANGED
        || (change.type() == ChangeType.VIEW_DEFINITION_CHANGED
            && !change
                .tableBefore()
                .map(Table::viewDefinition)
                .equals(change.tableAfter().map(Table::viewDefinition)));
  }

  /** Whether the view goes on as before under the new name. */
  boolean follows(Change change) {
    return followsRenames
        && switch (change.type()) {
          case COLUMN_RENAMED, TABLE_RENAMED, OBJECT_RENAMED -> true;
          default -> false;
        };
  }
}
