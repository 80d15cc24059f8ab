package io.schemadrift.monitor.scan;

/** A scan found every table gone. The caller sees it as a {@code TablesVanishedException}. */
public final class TotalLoss extends RuntimeException {
  private static final long serialVersionUID = 1;

  public final int tables;

  TotalLoss(int tables) {
    this.tables = tables;
  }
}
