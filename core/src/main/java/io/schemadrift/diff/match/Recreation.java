package io.schemadrift.diff.match;

import io.schemadrift.diff.match.Match.Grounds;
import io.schemadrift.model.Column;
import java.util.Map;
import java.util.Optional;

/**
 * What was dropped and created again under its old name.
 *
 * @param rebuilt whether the table was built anew, be that reported or not
 * @param ofTable the grounds for reporting the table
 * @param ofColumns the grounds for reporting columns
 */
public record Recreation(
    boolean rebuilt, Optional<Grounds> ofTable, Map<Match<Column>, Grounds> ofColumns) {
  static final Recreation NONE = new Recreation(false, Optional.empty(), Map.of());

  public Optional<Grounds> ofColumn(Match<Column> match) {
    return ofColumns.isEmpty() ? Optional.empty() : Optional.ofNullable(ofColumns.get(match));
  }
}
