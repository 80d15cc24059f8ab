package io.schemadrift.expect.versions;

import io.schemadrift.expect.ContractChange;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** What a {@link ContractChange} tells. The table is empty if no version names one. */
public record Difference(String table, @Nullable String field, String message, Verdict verdict)
    implements Serializable {}
