package io.schemadrift.jdbc.mysql;

import io.schemadrift.jdbc.catalog.CatalogChangedException;
import io.schemadrift.jdbc.catalog.TableDraft;
import io.schemadrift.model.ObjectAttribute;
import io.schemadrift.model.ObjectKind;
import io.schemadrift.model.SchemaObject;
import io.schemadrift.model.SqlSyntax;
import io.schemadrift.model.sql.SqlToken;
import io.schemadrift.model.sql.SqlTokenizer;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** Reads MariaDB's sequences, which are tables whose one row holds their settings. */
final class Sequences {
  private static final String NAMED =
      """
      SELECT TABLE_NAME, TABLE_COMMENT FROM information_schema.TABLES
      WHERE TABLE_TYPE = 'SEQUENCE' AND TABLE_SCHEMA = ?""";

  private static final String SETTINGS =
      "SELECT %d, start_value, increment, minimum_value, maximum_value, cycle_option, cache_size FROM %s";

  /** The caller's LOCK TABLES leaves it out. */
  private static final int NOT_LOCKED = 1100;

  private static final int NO_SUCH_TABLE = 1146;

  private final InformationSchema catalog;
  private final List<SchemaObject.Builder> sequences = new ArrayList<>();
  private final StringJoiner settings =
      new StringJoiner(" UNION ALL ", "", InformationSchema.NO_LIMIT);

  Sequences(InformationSchema catalog) {
    this.catalog = catalog;
  }

  /** Takes one that was listed with the tables, as all are if the scope has the whole database. */
  void listed(String name, String comment) {
    if (inWholeDatabase()) {
      add(name, comment);
    }
  }

  private boolean inWholeDatabase() {
    return catalog.session().scope().containsWholeSchema(catalog.server().database());
  }

  private void add(String name, String comment) {
    settings.add(SETTINGS.formatted(sequences.size(), SqlSyntax.MYSQL.name(name)));
    sequences.add(
        SchemaObject.builder(ObjectKind.SEQUENCE, catalog.server().database(), name)
            .comment(TableDraft.comment(comment)));
  }

  /** Comes after the columns and the routines, which name those that a narrower scope brings. */
  void read(Grants grants) throws SQLException {
    if (!catalog
        .draft()
        .wants(
            catalog.session(),
            grants.coverDatabase(),
            "SELECT on the database",
            ObjectKind.SEQUENCE)) {
      return;
    }
    if (!inWholeDatabase()) {
      catalog.forNames(
          NAMED, "TABLE_NAME", mentionedNames(), row -> add(row.getString(1), row.getString(2)));
    }
    try {
      if (!sequences.isEmpty()) {
        catalog.session().query(settings.toString(), this::addSettings);
      }
    } catch (SQLException e) {
      if (e.getErrorCode() == NO_SUCH_TABLE) {
        throw new CatalogChangedException(e);
      } else if (e.getErrorCode() != NOT_LOCKED) {
        throw e;
      }
      catalog.draft().cannotRead("The connection has locked other tables", ObjectKind.SEQUENCE);
      return;
    }
    sequences.forEach(sequence -> catalog.draft().addObject(sequence.build()));
  }

  /** Listing all would open every table. */
  private List<String> mentionedNames() {
    return Stream.concat(
            catalog.draft().tables().stream()
                .flatMap(table -> table.columns().stream())
                .flatMap(column -> column.defaultValue().value().stream()),
            catalog.draft().objects().stream()
                .flatMap(object -> object.definition().value().stream()))
        .filter(sql -> sql.toLowerCase(Locale.ROOT).contains("next"))
        .flatMap(sql -> SqlTokenizer.tokenize(sql).stream())
        .filter(SqlToken::isName)
        .map(SqlToken::text)
        .distinct()
        .toList();
  }

  private void addSettings(ResultSet row) throws SQLException {
    sequences
        .get(row.getInt(1))
        .attribute(ObjectAttribute.START, row.getString(2))
        .attribute(ObjectAttribute.STEP, row.getString(3))
        .attribute(ObjectAttribute.MINIMUM, row.getString(4))
        .attribute(ObjectAttribute.MAXIMUM, row.getString(5))
        .attribute(ObjectAttribute.CYCLES, row.getInt(6) != 0)
        .attribute(ObjectAttribute.TUNING, "cache " + row.getString(7));
  }
}
