package io.schemadrift.monitor;

/**
 * Is told of each scan's changes at least once, in order, across restarts. A batch that was
 * delivered may come again, so drop repeats by {@link ChangeBatch#id} where they would do harm.
 *
 * <p>Batches come one at a time, on a thread of the monitor's own. One that outlasts the {@link
 * Monitor.Builder#listenerTimeout timeout} is interrupted, and counts as failed; only if it ignores
 * the interrupt can it overlap the next. Later releases add only default methods.
 */
@FunctionalInterface
public interface ChangeListener {
  /**
   * Takes the changes of one scan.
   *
   * @throws io.schemadrift.monitor.DeliveryException to ask for a longer pause or for smaller
   *     batches, or to have this one set aside
   * @throws Exception to be given the same batch again later. Its message is logged and shown in
   *     {@link Monitor#listenerHealth}, so it must hold no secret.
   */
  void onChanges(ChangeBatch batch) throws Exception;

  /**
   * Is told once that several scans in a row have failed, so that changes now go unseen. It does
   * not wait for a batch that is being delivered, so it may run beside {@link #onChanges}.
   *
   * @throws Exception to be told again later
   */
  default void onScanFailed(ScanFailure failure) throws Exception {}

  /**
   * Is told that a scan has succeeded, after {@link #onScanFailed} was told of this failure.
   *
   * @throws Exception to be told again later
   */
  default void onScanRecovered(ScanFailure failure) throws Exception {}
}
