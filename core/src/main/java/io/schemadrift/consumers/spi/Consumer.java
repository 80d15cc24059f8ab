package io.schemadrift.consumers.spi;

import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import java.io.Serializable;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * A named thing of the user's that reads or writes columns.
 *
 * <p>It is bound once to the tables as they were, and again to the tables as a diff leaves them.
 * What differs between the two bindings is the verdict, so an implementation never sees a change.
 */
public interface Consumer extends Serializable {
  /** Its name in reports. */
  String name();

  /** The file that holds it, as reports should show it. */
  default Optional<String> file() {
    return Optional.empty();
  }

  /** The name under which other consumers read its result, if it is a view or a model. */
  default Optional<TableName> produces() {
    return Optional.empty();
  }

  /**
   * Whether it is the snapshot's own view of the name that it {@link #produces}. Then the diff has
   * the last word on whether it was redefined, follows a rename, or is broken.
   */
  default boolean isView() {
    return false;
  }

  /** Every table, view or result of another consumer that {@link #bind} may ask for. */
  Set<TableName> inputs();

  /**
   * Tells the binding what it uses of these tables. The same tables must give the same calls.
   *
   * @param tables gives each of its {@link #inputs}, or nothing for one that does not exist
   */
  void bind(Function<TableName, Optional<Table>> tables, Binding binding);
}
