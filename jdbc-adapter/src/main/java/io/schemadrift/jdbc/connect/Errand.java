package io.schemadrift.jdbc.connect;

import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;

/** Runs a driver's call on a thread apart, so that one which never returns can be left behind. */
final class Errand {
  private Errand() {}

  /**
   * Waits for the call until the deadline is over, and then for the grace.
   *
   * @param late takes a result that comes after that
   */
  static <T> T run(
      String purpose, Deadline deadline, Duration grace, Connector.Call<T> call, Consumer<T> late)
      throws SQLException {
    CompletableFuture<T> result = new CompletableFuture<>();
    Daemons.start(
        purpose,
        () -> {
          try {
            T value = call.run();
            if (!result.complete(value)) {
              late.accept(value);
            }
          } catch (Throwable failure) {
            result.completeExceptionally(failure);
          }
        });
    try {
      return result.get(deadline.remaining().toNanos(), TimeUnit.NANOSECONDS);
    } catch (InterruptedException e) {
      deadline.noteInterrupt();
      Thread.currentThread().interrupt();
    } catch (ExecutionException | TimeoutException toldBelow) {
      // The same wait reports a failure of the call and the end of the grace.
    }
    try {
      return result.orTimeout(grace.toNanos(), TimeUnit.NANOSECONDS).join();
    } catch (CompletionException e) {
      Throwable cause = e.getCause();
      if (cause instanceof RuntimeException unchecked) {
        throw unchecked;
      } else if (cause instanceof Error error) {
        throw error;
      }
      throw cause instanceof SQLException refusal
          ? refusal
          : new SQLTimeoutException("The server did not answer the " + purpose, e);
    }
  }
}
