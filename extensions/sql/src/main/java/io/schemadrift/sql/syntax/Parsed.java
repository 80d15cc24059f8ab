package io.schemadrift.sql.syntax;

import java.io.Serializable;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A parsed statement.
 *
 * @param tables the names of the tables, views and models in it
 * @param creates the table or view that it makes of its result
 */
public record Parsed(Query query, Set<List<String>> tables, @Nullable Created creates)
    implements Serializable {
  /**
   * The table or view of a {@code CREATE}.
   *
   * @param fromQuery whether it is made from other tables
   */
  public record Created(List<String> name, boolean temporary, boolean fromQuery)
      implements Serializable {}
}
