package io.schemadrift.jdbc.mysql;

import io.schemadrift.jdbc.CatalogSession;
import io.schemadrift.jdbc.catalog.TableDraft;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * How far the account's privileges reach, which decides what the catalog hides without a word. Only
 * {@code SHOW GRANTS} includes those of active roles.
 */
final class Grants {
  private static final int GRANT_TABLES_SKIPPED = 1290;
  private static final String NAME = "(`_*`|\"_*\"|[^\\s.]+)";
  private static final Pattern GRANT =
      Pattern.compile("(GRANT|REVOKE) (.+?) ON " + NAME + "\\." + NAME + " (?:TO|FROM) ");
  private static final Pattern WHOLE_SELECT =
      Pattern.compile("(?:^|, )(?:SELECT|ALL PRIVILEGES)(?:,|$)");

  private final Server server;
  private final Set<String> selectableTables = new HashSet<>();
  private final Set<String> tablesWithColumnGrants = new HashSet<>();
  private final Set<String> onTheWholeDatabase = new HashSet<>();
  private boolean selectsAccounts;
  private boolean selectsGlobally;
  private boolean selectsInDatabase;

  private Grants(Server server) {
    this.server = server;
  }

  static Grants read(CatalogSession session, Server server) throws SQLException {
    Grants grants = new Grants(server);
    try {
      session.query("SHOW GRANTS", row -> grants.add(row.getString(1)));
    } catch (SQLException e) {
      if (e.getErrorCode() != GRANT_TABLES_SKIPPED) {
        throw e;
      }
      grants.selectsGlobally = true;
      grants.onTheWholeDatabase.add("ALL PRIVILEGES");
    }
    return grants;
  }

  /** Whether the account may select from every table of the database. */
  boolean coverDatabase() {
    return selectsGlobally || selectsInDatabase;
  }

  boolean showAllRoutines() {
    return selectsGlobally || hasAny("EXECUTE", "ALTER ROUTINE", "SHOW_ROUTINE");
  }

  boolean showAllTriggers() {
    return hasAny("TRIGGER");
  }

  boolean showAllAccounts() {
    return selectsGlobally || selectsAccounts;
  }

  private boolean hasAny(String... privileges) {
    return onTheWholeDatabase.contains("ALL PRIVILEGES")
        || Stream.of(privileges).anyMatch(onTheWholeDatabase::contains);
  }

  /** Whether the account may select every column of the table. */
  boolean cover(TableDraft table) {
    return coverDatabase() || selectableTables.contains(key(table.name().table()));
  }

  boolean coverOnlySomeColumns(TableDraft table) {
    String name = key(table.name().table());
    return !coverDatabase()
        && tablesWithColumnGrants.contains(name)
        && !selectableTables.contains(name);
  }

  private void add(String line) {
    Matcher grant = GRANT.matcher(SqlText.masked(line));
    if (!grant.lookingAt()) {
      return;
    }
    boolean selects = WHOLE_SELECT.matcher(grant.group(2)).find();
    String database = SqlText.unquoted(line.substring(grant.start(3), grant.end(3)));
    String table = key(SqlText.unquoted(line.substring(grant.start(4), grant.end(4))));
    if (grant.group(4).equals("*") && (grant.group(3).equals("*") || matchesDatabase(database))) {
      List<String> privileges = List.of(grant.group(2).split(", ?"));
      privileges.forEach(
          grant.group(1).equals("GRANT") ? onTheWholeDatabase::add : onTheWholeDatabase::remove);
    }
    if (grant.group(1).equals("REVOKE")) {
      selectsGlobally &= !(selects && server.isCurrent(database));
    } else if (grant.group(3).equals("*")) {
      selectsGlobally |= selects;
    } else if (grant.group(4).equals("*")) {
      selectsInDatabase |= selects && matchesDatabase(database);
      selectsAccounts |= selects && database.equals("mysql");
    } else if (server.isCurrent(database) && selects) {
      selectableTables.add(table);
    } else if (server.isCurrent(database) && grant.group(2).contains("(")) {
      tablesWithColumnGrants.add(table);
    }
  }

  /** A grant on a database names it by a {@code LIKE} pattern. */
  private boolean matchesDatabase(String like) {
    StringBuilder regex = new StringBuilder();
    for (int i = 0; i < like.length(); i++) {
      char next = like.charAt(i);
      if (next == '%' || next == '_') {
        regex.append(next == '%' ? ".*" : ".");
      } else {
        boolean escapes = next == '\\' && i + 1 < like.length();
        regex.append(Pattern.quote(String.valueOf(escapes ? like.charAt(++i) : next)));
      }
    }
    return key(server.database()).matches(regex.toString());
  }

  private String key(String name) {
    return server.namesIgnoreCase() ? name.toLowerCase(Locale.ROOT) : name;
  }
}
