package io.schemadrift.expect.fields;

import io.schemadrift.expect.Violation;
import io.schemadrift.text.Printable;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link Violation} tells.
 *
 * @param brief stands for it in the list that an anomaly's message holds
 */
public record Finding(
    Violation.Kind kind,
    @Nullable String field,
    String message,
    String brief,
    @Nullable String suggestion)
    implements Serializable {
  public Finding {
    message = Printable.line(message);
    brief = Printable.line(brief);
  }
}
