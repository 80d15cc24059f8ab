package io.schemadrift.jdbc.connect;

import io.schemadrift.jdbc.fixtures.LoopbackProxy;
import java.io.IOException;
import java.net.Socket;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;

/**
 * A loopback proxy that goes quiet for everyone, as a lost route does. It still accepts, but passes
 * on no byte and no close, so a driver's cancel hangs too. A connection that lost a byte stays
 * dead.
 */
final class QuietProxy extends LoopbackProxy {
  private final AtomicLong answered = new AtomicLong();
  private volatile long limit = Long.MAX_VALUE;

  QuietProxy(String serverUrl) throws IOException {
    super(serverUrl);
  }

  /** Goes quiet after this many further bytes from the server. */
  void quietAfter(long bytes) {
    limit = answered.get() + bytes;
  }

  void speak() {
    limit = Long.MAX_VALUE;
  }

  long answered() {
    return answered.get();
  }

  /** Whether the driver has hung up on every connection that it made. */
  boolean isDeserted() {
    return clients.stream().allMatch(Socket::isClosed);
  }

  @Override
  protected void join(Socket client, Socket server) {
    AtomicBoolean dead = new AtomicBoolean();
    threads.execute(() -> copy(client, server, false, dead));
    threads.execute(() -> copy(server, client, true, dead));
  }

  private void copy(Socket from, Socket to, boolean answers, AtomicBoolean dead) {
    byte[] buffer = new byte[8192];
    try (from) {
      for (int size; (size = from.getInputStream().read(buffer)) >= 0; ) {
        long left = dead.get() ? 0 : Math.max(0, limit - answered.get());
        int passed = answers || left == 0 ? (int) Math.min(size, left) : size;
        answered.addAndGet(answers ? passed : 0);
        dead.compareAndSet(false, passed < size);
        to.getOutputStream().write(buffer, 0, passed);
      }
      if (!dead.get() && answered.get() < limit) {
        to.close();
      }
    } catch (IOException ignored) {
      // The other side has hung up.
    }
  }
}
