package io.schemadrift.follow.planning;

import io.schemadrift.follow.Action;
import io.schemadrift.follow.Step;
import io.schemadrift.model.TableName;
import java.io.Serializable;
import java.util.List;

/** What a {@link Step} tells. */
public record PlannedStep(
    Action action, TableName table, String description, List<String> statements)
    implements Serializable {}
