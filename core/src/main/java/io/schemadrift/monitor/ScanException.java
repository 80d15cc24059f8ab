package io.schemadrift.monitor;

import io.schemadrift.monitor.scan.TotalLoss;
import io.schemadrift.monitor.state.Tries;
import org.jspecify.annotations.Nullable;

/** A scan failed. The baseline is as it was, so the next scan finds what this one would have. */
public class ScanException extends RuntimeException {
  private static final long serialVersionUID = 1;

  ScanException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  static ScanException of(String monitor, Throwable cause) {
    if (cause instanceof ScanException failure) {
      return failure;
    }
    if (cause instanceof TotalLoss loss) {
      return new TablesVanishedException(monitor, loss.tables);
    }
    return new ScanException("The scan of " + monitor + " failed: " + Tries.describe(cause), cause);
  }
}
