/** Plans the DDL that makes a source's rows load into a target, with no data lost. */
@NullMarked
package io.schemadrift.follow;

import org.jspecify.annotations.NullMarked;
