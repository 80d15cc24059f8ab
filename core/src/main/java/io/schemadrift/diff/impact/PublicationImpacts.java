package io.schemadrift.diff.impact;

import static io.schemadrift.diff.impact.Verdict.breaking;
import static io.schemadrift.diff.impact.Verdict.risky;
import static io.schemadrift.diff.impact.Verdict.safe;

import io.schemadrift.diff.match.TablePair;
import io.schemadrift.diff.rules.ReplicaIdentity;
import io.schemadrift.model.ObjectAttribute;
import io.schemadrift.model.SchemaObject;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import io.schemadrift.model.sql.SqlToken;
import io.schemadrift.model.sql.SqlTokenizer;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;

/** Whom a publication breaks. Its readers are its subscribers. */
final class PublicationImpacts {
  static final Verdict NO_WRITE = safe("every write that worked still does");

  private final Map<TableName, TablePair> tables;

  PublicationImpacts(List<TablePair> tables) {
    this.tables =
        tables.stream().collect(Collectors.toMap(pair -> pair.after().name(), pair -> pair));
  }

  Verdict writersOfNew(SchemaObject publication) {
    return writers(publication, publication.values(ObjectAttribute.TABLES));
  }

  Judgement changed(ObjectEdit edit, ObjectAttribute attribute, ObjectEdit.Values values) {
    return new Judgement(
        values.lost().isEmpty() && attribute != ObjectAttribute.OPTIONS
            ? safe("subscribers still get all that they did")
            : risky("subscribers no longer get the same changes"),
        namesOldRows(edit.before())
            ? writers(
                edit.after(), attribute == ObjectAttribute.TABLES ? values.gained() : List.of())
            : writersOfNew(edit.after()));
  }

  private static boolean namesOldRows(SchemaObject publication) {
    List<String> events = publication.values(ObjectAttribute.EVENTS);
    return events.contains("update") || events.contains("delete");
  }

  private Verdict writers(SchemaObject publication, List<String> newEntries) {
    if (!namesOldRows(publication)) {
      return NO_WRITE;
    }
    return publication.usedBy().stream()
        .map(tables::get)
        .filter(Objects::nonNull)
        .filter(ReplicaIdentity::isNewlyNeeded)
        .map(pair -> pair.after().name() + " has no replica identity")
        .findFirst()
        .or(() -> newEntries.stream().flatMap(entry -> misfit(entry).stream()).findFirst())
        .map(cause -> breaking(cause + ", so its updates or deletes now fail"))
        .orElse(NO_WRITE);
  }

  /** An entry is a table's name, perhaps a list of columns, and perhaps a filter after WHERE. */
  private Optional<String> misfit(String entry) {
    List<SqlToken> tokens = SqlTokenizer.tokenize(entry);
    TablePair pair =
        tokens.size() > 3
            ? tables.get(TableName.of(tokens.get(0).text(), tokens.get(2).text()))
            : null;
    if (pair == null) {
      return Optional.empty();
    }
    Table table = pair.after();
    List<SqlToken> head = tokens.stream().takeWhile(token -> !token.is("where")).toList();
    List<String> listed = columnsIn(head.subList(3, head.size()), table);
    List<String> filtered = columnsIn(tokens.subList(head.size(), tokens.size()), table);
    ReplicaIdentity identity = ReplicaIdentity.of(table);
    boolean fits =
        identity.kind() == ReplicaIdentity.Kind.FULL
            ? listed.isEmpty()
            : identity.columns().containsAll(filtered)
                && (listed.isEmpty() || listed.containsAll(identity.columns()));
    return fits
        ? Optional.empty()
        : Optional.of(
            "the columns or the filter of " + table.name() + " do not fit its replica identity");
  }

  private static List<String> columnsIn(List<SqlToken> tokens, Table table) {
    return tokens.stream()
        .filter(SqlToken::isName)
        .map(SqlToken::text)
        .filter(name -> table.columns().stream().anyMatch(column -> column.name().equals(name)))
        .toList();
  }
}
