package io.schemadrift.diff.order;

/** A moment that some changes lead up to and others wait for. */
record Milestone(State state, Thing thing) {
  enum State {
    /** It is there, under its new name. */
    EXISTS,
    /** It has its new definition. */
    DEFINED,
    /** Nothing uses it any more. The thing has its old name. */
    UNUSED,
    /** Of a table: it was dropped, with its triggers and policies. It has its old name. */
    DROPPED,
    /** No view has its old name in its query. Not every engine rewrites a view after a rename. */
    UNREAD,
    /** Of a name: it can be taken. */
    FREE,
    /** Of a table's keys: those that go are gone. */
    CLEARED,
    /** Of a table: its columns have their new names. */
    COLUMNS_RENAMED,
    /** Of a column: it was added or moved. */
    PLACED,
    // The steps of altering a column, in their order.
    SOURCE_DROPPED,
    RETYPED,
    NULLABILITY_SET,
    DEFAULT_SET,
    GENERATION_SET
  }
}
