/** Has JSqlParser parse a statement, and keeps of its tree only what names depend on. Not API. */
@NullMarked
package io.schemadrift.sql.parse;

import org.jspecify.annotations.NullMarked;
