package io.schemadrift.follow.planning;

import io.schemadrift.follow.Refusal;
import io.schemadrift.model.TableName;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** What a {@link Refusal} tells. */
public record PlannedRefusal(
    TableName table, @Nullable String column, String reason, String suggestion)
    implements Serializable {}
