package io.schemadrift.tool;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import io.schemadrift.tool.text.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** A webhook's other end, on loopback. */
public final class Receiver implements AutoCloseable {
  public record Post(String key, String authorization, JsonNode body) {}

  public final AtomicInteger failuresLeft = new AtomicInteger();
  public final List<Post> refused = new CopyOnWriteArrayList<>();
  public final BlockingQueue<Post> taken = new LinkedBlockingQueue<>();
  private final HttpServer server;

  public Receiver() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          Post post =
              new Post(
                  exchange.getRequestHeaders().getFirst("Idempotency-Key"),
                  exchange.getRequestHeaders().getFirst("Authorization"),
                  Json.parse(new String(exchange.getRequestBody().readAllBytes(), UTF_8)));
          boolean fails = failuresLeft.getAndDecrement() > 0;
          (fails ? refused : taken).add(post);
          exchange.sendResponseHeaders(fails ? 500 : 204, -1);
          exchange.close();
        });
    server.start();
  }

  public String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/services/hook-s3cret";
  }

  public Post next() throws InterruptedException {
    return Objects.requireNonNull(taken.poll(60, TimeUnit.SECONDS), "no webhook came");
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
