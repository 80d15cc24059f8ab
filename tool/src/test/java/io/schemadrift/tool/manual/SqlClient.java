package io.schemadrift.tool.manual;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Stands in for the programs sqlite3 and duckdb, as far as the manual uses them. */
final class SqlClient {
  private static final Pattern FINAL_QUERY =
      Pattern.compile("(?i)(?:^|;)\\s*((?:select|with|from|pragma|describe|show)\\b[^;]*);?\\s*$");

  private SqlClient() {}

  /** Takes {@code ENGINE [-csv] [FILE] [-c] [SQL]}, and reads stdin if there is no SQL. */
  public static void main(String[] arguments) throws IOException, ReflectiveOperationException {
    String engine = arguments[0];
    List<String> words = new ArrayList<>(List.of(arguments).subList(1, arguments.length));
    boolean csv = words.remove("-csv");
    String file = words.isEmpty() || words.get(0).equals("-c") ? ":memory:" : words.remove(0);
    words.remove("-c");
    String sql =
        words.isEmpty() ? new String(System.in.readAllBytes(), UTF_8) : String.join(";", words);
    try (Connection connection = connect(engine, file);
        Statement statement = connection.createStatement()) {
      Matcher query = FINAL_QUERY.matcher(sql);
      boolean asks = query.find();
      String updates = asks ? sql.substring(0, query.start()) : sql;
      if (!updates.isBlank()) {
        statement.executeUpdate(updates);
      }
      if (asks && engine.equals("duckdb") && !csv) {
        throw new SQLException("give -csv, since this stand-in draws no boxes");
      }
      if (asks) {
        print(statement.executeQuery(query.group(1)), csv ? "," : "|", engine.equals("duckdb"));
      }
    } catch (SQLException e) {
      System.err.println("error: " + e.getMessage());
      System.exit(1);
    }
  }

  /** DriverManager would start every driver on the class path. */
  private static Connection connect(String engine, String file)
      throws SQLException, ReflectiveOperationException {
    return Class.forName(engine.equals("sqlite") ? "org.sqlite.JDBC" : "org.duckdb.DuckDBDriver")
        .asSubclass(Driver.class)
        .getConstructor()
        .newInstance()
        .connect("jdbc:" + engine + ":" + file, new Properties());
  }

  /** DuckDB prints a header, and spells NULL out. */
  private static void print(ResultSet rows, String separator, boolean duckDb) throws SQLException {
    int columns = rows.getMetaData().getColumnCount();
    for (boolean header = duckDb; header || rows.next(); header = false) {
      StringJoiner line = new StringJoiner(separator);
      for (int i = 1; i <= columns; i++) {
        String value = header ? rows.getMetaData().getColumnLabel(i) : rows.getString(i);
        line.add(Objects.requireNonNullElse(value, duckDb ? "NULL" : ""));
      }
      System.out.println(line);
    }
  }
}
