package io.schemadrift.jdbc.mysql;

import io.schemadrift.jdbc.CatalogSession;
import io.schemadrift.jdbc.catalog.CatalogChangedException;
import io.schemadrift.jdbc.catalog.Culprits;
import io.schemadrift.jdbc.catalog.TableDraft;
import io.schemadrift.jdbc.catalog.Undo;
import io.schemadrift.model.Column;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Fact;
import io.schemadrift.model.Generation;
import io.schemadrift.model.Nullability;
import io.schemadrift.model.sql.Quotes;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/**
 * Finds MySQL's nullable columns that have no default at all, as after {@code DROP DEFAULT}. The
 * catalog shows them as defaulting to null, and for {@code TEXT} so does {@code SHOW CREATE TABLE}.
 * But a statement that asks for such a column's {@code DEFAULT()} cannot be prepared. Preparing
 * reads no row and keeps no lock.
 */
final class MissingDefaults {
  /** A statement holds all its tables open at once, and longer ones cost more for each table. */
  private static final int COLUMNS_PER_STATEMENT = 2000;

  private static final int NO_DEFAULT = 1364;

  /** No such table, and no such column. */
  private static final Set<Integer> VANISHED = Set.of(1146, 1054);

  private final CatalogSession session;
  private final boolean fresh;
  private final Set<TableDraft> unread = new HashSet<>();

  private MissingDefaults(CatalogSession session, boolean fresh) {
    this.session = session;
    this.fresh = fresh;
  }

  static void read(InformationSchema catalog, Grants grants, boolean fresh) throws SQLException {
    List<TableDraft> tables =
        catalog.draft().tables().stream()
            .filter(table -> !table.kind().isView() && table.hasColumns() && grants.cover(table))
            .toList();
    MissingDefaults reader = new MissingDefaults(catalog.session(), fresh);
    List<Suspect> suspects = reader.suspectsIn(tables);
    if (!suspects.isEmpty()) {
      String wait = "SET SESSION lock_wait_timeout = ";
      try (Undo unused =
          Undo.after(catalog.session(), wait + 1, wait + catalog.server().lockWaitSeconds())) {
        for (Suspect found :
            Culprits.among(suspects, COLUMNS_PER_STATEMENT, reader::prepare).keySet()) {
          found.table().columnFact(found.column(), Fact.NO_DEFAULT, Fact.YES);
        }
      }
    }
    tables.stream()
        .filter(table -> !reader.unread.contains(table))
        .forEach(table -> table.builder().knows(Fact.NO_DEFAULT));
  }

  /** An insert may always leave out an enum or a generated column. */
  private List<Suspect> suspectsIn(List<TableDraft> tables) {
    List<Suspect> suspects = new ArrayList<>();
    for (TableDraft table : tables) {
      for (Column column : table.columns()) {
        if (column.nullability() != Nullability.NULLABLE
            || !column.defaultValue().isNone()
            || column.type().kind() == DataType.Kind.ENUM
            || column.generation().value().filter(Generation::suppliesValues).isPresent()) {
          continue;
        }
        // What a backslash means in a string depends on the session.
        if (column.name().contains("\\") || table.name().table().contains("\\")) {
          unread.add(table);
        } else {
          suspects.add(new Suspect(table, column.name()));
        }
      }
    }
    return suspects;
  }

  /** What a lock or a damaged table keeps from being prepared stays unknown. */
  private Optional<SQLException> prepare(List<Suspect> group) throws SQLException {
    session.checkDeadline();
    try {
      Undo.run(session, "PREPARE schemadrift FROM " + Quotes.string(statement(group)));
    } catch (SQLException e) {
      if (e.getErrorCode() == NO_DEFAULT) {
        return Optional.of(e);
      } else if (fresh && VANISHED.contains(e.getErrorCode())) {
        throw new CatalogChangedException(e);
      } else if (e.getErrorCode() <= 0) {
        throw e;
      }
      group.forEach(suspect -> unread.add(suspect.table()));
      return Optional.empty();
    }
    Undo.run(session, "DEALLOCATE PREPARE schemadrift");
    return Optional.empty();
  }

  private static String statement(List<Suspect> group) {
    Map<TableDraft, StringJoiner> queries = new LinkedHashMap<>();
    for (Suspect suspect : group) {
      queries
          .computeIfAbsent(
              suspect.table(),
              table ->
                  new StringJoiner(
                      ", ",
                      "EXISTS (SELECT ",
                      " FROM " + Quotes.within("`", table.name().table()) + ")"))
          .add("DEFAULT(" + Quotes.within("`", suspect.column()) + ")");
    }
    return queries.values().stream()
        .map(StringJoiner::toString)
        .collect(Collectors.joining(", ", "DO ", ""));
  }

  private record Suspect(TableDraft table, String column) {}
}
