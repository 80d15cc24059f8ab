/**
 * Reads migration scripts, and replays them over a snapshot to learn what they renamed. It goes by
 * tokens, since only names matter here and JSqlParser refuses many engines' forms of a rename.
 */
@NullMarked
package io.schemadrift.sql.migrate;

import org.jspecify.annotations.NullMarked;
