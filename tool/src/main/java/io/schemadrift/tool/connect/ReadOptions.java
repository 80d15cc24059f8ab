package io.schemadrift.tool.connect;

import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.model.ObjectKind;
import io.schemadrift.model.Snapshot;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;

/**
 * How a source is read, by flags or by a monitor file.
 *
 * @param timeout how long each snapshot may take
 * @param columnsOnly whether keys, checks, indexes and objects are left unread
 * @param grants whether a database's grants and owners are read
 * @param skipped the kinds of object to leave out
 * @param files how data files are read
 */
public record ReadOptions(
    Duration timeout,
    boolean columnsOnly,
    boolean grants,
    List<ObjectKind> skipped,
    FileOptions files) {
  /** Refuses to both read and skip grants. */
  public ReadOptions {
    if (grants && (columnsOnly || skipped.contains(ObjectKind.GRANT))) {
      throw new IllegalArgumentException("Grants are both asked for and skipped: choose one");
    }
  }

  JdbcSource build(JdbcSource.Builder source) {
    configure(source);
    return source.build();
  }

  void configure(JdbcSource.Builder source) {
    source.timeout(timeout).skipObjects(skipped.toArray(ObjectKind[]::new));
    if (columnsOnly) {
      source.columnsOnly();
    }
    if (grants) {
      source.readGrants();
    }
  }

  Snapshot applyTo(Snapshot file) {
    return file.withObjectsOf(
        Arrays.stream(ObjectKind.values()).filter(kind -> !skipped.contains(kind)).toList());
  }
}
