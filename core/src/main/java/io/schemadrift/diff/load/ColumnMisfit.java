package io.schemadrift.diff.load;

import io.schemadrift.diff.LoadProblem;
import io.schemadrift.model.Column;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a {@link LoadProblem} tells. */
public record ColumnMisfit(
    LoadProblem.Kind kind,
    List<String> columnPath,
    @Nullable Column source,
    @Nullable Column target,
    String reason)
    implements Serializable {}
