/** What lets a read run beside DDL: it holds locks briefly, and notices what would tear it. */
@NullMarked
package io.schemadrift.jdbc.postgresql.concurrency;

import org.jspecify.annotations.NullMarked;
