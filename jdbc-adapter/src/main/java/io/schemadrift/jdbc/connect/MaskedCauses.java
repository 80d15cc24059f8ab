package io.schemadrift.jdbc.connect;

import io.schemadrift.text.Secrets;
import java.sql.SQLException;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes what drivers and pools throw, which often quotes the URL, safe to pass on as a cause. */
public final class MaskedCauses {
  private MaskedCauses() {}

  /** The failure itself if nothing in it shows a secret, or else a copy in which none does. */
  public static Throwable of(Secrets secrets, Throwable failure) {
    return shows(secrets, failure, identitySet()) ? copy(secrets, failure, identitySet()) : failure;
  }

  private static boolean shows(Secrets secrets, @Nullable Throwable failure, Set<Throwable> seen) {
    if (failure == null || !seen.add(failure)) {
      return false;
    }
    String text = failure + "\n" + failure.getMessage();
    boolean shows =
        !secrets.hideInDriverMessage(text).equals(text) || shows(secrets, failure.getCause(), seen);
    for (Throwable suppressed : failure.getSuppressed()) {
      shows |= shows(secrets, suppressed, seen);
    }
    return shows
        || (failure instanceof SQLException sql && shows(secrets, sql.getNextException(), seen));
  }

  private static Throwable copy(Secrets secrets, Throwable failure, Set<Throwable> seen) {
    seen.add(failure);
    String text = secrets.hideInDriverMessage(failure.toString());
    Throwable copy =
        failure instanceof SQLException sql
            ? new SQLException(text, sql.getSQLState(), sql.getErrorCode())
            : new Exception(text);
    copy.setStackTrace(failure.getStackTrace());
    Throwable cause = failure.getCause();
    return cause == null || seen.contains(cause)
        ? copy
        : copy.initCause(copy(secrets, cause, seen));
  }

  private static Set<Throwable> identitySet() {
    return Collections.newSetFromMap(new IdentityHashMap<>());
  }
}
