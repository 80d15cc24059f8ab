package io.schemadrift.jdbc.connect;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A loopback proxy that goes quiet for everyone, as a lost route does. It still accepts, but passes
 * on no byte and no close, so a driver's cancel hangs too. A connection that lost a byte stays
 * dead.
 */
final class QuietProxy implements AutoCloseable {
  private static final Pattern ADDRESS = Pattern.compile("//([^:/]+):(\\d+)");

  private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final List<Socket> clients = new CopyOnWriteArrayList<>();
  private final List<Socket> servers = new CopyOnWriteArrayList<>();
  private final AtomicLong answered = new AtomicLong();
  private volatile long limit = Long.MAX_VALUE;
  final String url;

  QuietProxy(String serverUrl) throws IOException {
    Matcher address = ADDRESS.matcher(serverUrl);
    assertThat(address.find()).as("the URL has a host and a port").isTrue();
    String host = address.group(1);
    int port = Integer.parseInt(address.group(2));
    url = address.replaceFirst("//127.0.0.1:" + listener.getLocalPort());
    threads.execute(() -> accept(host, port));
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

  private void accept(String host, int port) {
    try {
      while (true) {
        Socket client = listener.accept();
        clients.add(client);
        Socket server = new Socket(host, port);
        servers.add(server);
        client.setTcpNoDelay(true);
        server.setTcpNoDelay(true);
        AtomicBoolean dead = new AtomicBoolean();
        threads.execute(() -> copy(client, server, false, dead));
        threads.execute(() -> copy(server, client, true, dead));
      }
    } catch (IOException ignored) {
      // The proxy was closed.
    }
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

  @Override
  public void close() throws IOException {
    listener.close();
    for (List<Socket> side : List.of(clients, servers)) {
      for (Socket socket : side) {
        socket.close();
      }
    }
    threads.shutdownNow();
  }
}
