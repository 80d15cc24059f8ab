package io.schemadrift.diff.load;

import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where one table of a source goes, and what is in its way.
 *
 * @param source the table without its ignored columns
 */
public record Route(
    Table source, TableName targetName, @Nullable Table target, List<ColumnMisfit> misfits)
    implements Serializable {}
