package io.schemadrift.sql.project;

import io.schemadrift.model.TableName;
import io.schemadrift.sql.text.Dialect;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Where a bare table name is looked for.
 *
 * @param temporary the temporary tables made so far, by their names in SQL. They come first.
 */
record SearchPath(List<String> schemas, Map<List<String>, TableName> temporary) {
  static SearchPath of(List<String> schemas) {
    return new SearchPath(schemas, Map.of());
  }

  SearchPath withSchemas(List<String> others) {
    return new SearchPath(others, temporary);
  }

  SearchPath with(List<String> name, TableName table) {
    Map<List<String>, TableName> more = new HashMap<>(temporary);
    more.put(name, table);
    return new SearchPath(schemas, more);
  }

  Optional<TableName> find(List<String> name, Catalog catalog, Dialect dialect) {
    return Optional.ofNullable(temporary.get(name)).or(() -> catalog.find(name, schemas, dialect));
  }
}
