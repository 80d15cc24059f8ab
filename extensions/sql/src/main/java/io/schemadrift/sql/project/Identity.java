package io.schemadrift.sql.project;

import io.schemadrift.model.TableName;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * What a consumer is called, where it stands and what it makes.
 *
 * @param isView whether it is one of the snapshot's own views
 */
record Identity(String name, @Nullable String file, @Nullable TableName produces, boolean isView)
    implements Serializable {}
