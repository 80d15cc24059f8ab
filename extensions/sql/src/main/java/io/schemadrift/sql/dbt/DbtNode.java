package io.schemadrift.sql.dbt;

import io.schemadrift.model.TableName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A source, seed, model, snapshot or exposure of a dbt project.
 *
 * @param id dbt's {@code unique_id}
 * @param relation the schema and the alias or identifier as dbt wrote them; null for an ephemeral
 *     model and an exposure, which are not in the database
 * @param file the path within its project
 * @param compiledSql null if the node has no SQL, or dbt has not compiled it
 * @param rawSql the SQL with its Jinja; null for a source, a seed, a Python model and an exposure
 * @param dependsOn the ids of what it reads, with each metric replaced by the models under it
 * @param addedColumns those that dbt appends to the result of a snapshot's SQL
 */
public record DbtNode(
    String id,
    Kind kind,
    String name,
    @Nullable TableName relation,
    @Nullable String file,
    @Nullable String compiledSql,
    @Nullable String rawSql,
    List<String> dependsOn,
    List<String> addedColumns) {

  /** What a node is. */
  public enum Kind {
    SOURCE,
    SEED,
    MODEL,
    /** A model that dbt pastes into its readers as a CTE. */
    EPHEMERAL,
    SNAPSHOT,
    EXPOSURE
  }

  public DbtNode {
    dependsOn = List.copyOf(dependsOn);
    addedColumns = List.copyOf(addedColumns);
  }

  DbtNode dependingOn(List<String> ids) {
    return new DbtNode(id, kind, name, relation, file, compiledSql, rawSql, ids, addedColumns);
  }
}
