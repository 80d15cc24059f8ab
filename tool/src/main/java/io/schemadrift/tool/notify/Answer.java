package io.schemadrift.tool.notify;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Flow;

/** As much of a receiver's answer as has come. The JDK's own readers wait for a body's end. */
final class Answer
    implements HttpResponse.BodyHandler<String>, HttpResponse.BodySubscriber<String> {
  private static final int MOST_BYTES = 16_384;

  private final CompletableFuture<HttpResponse.ResponseInfo> head = new CompletableFuture<>();
  private final CompletableFuture<Flow.Subscription> flow = new CompletableFuture<>();
  private final CompletableFuture<String> whole = new CompletableFuture<>();
  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

  /** The status and the headers, once they are there. */
  Optional<HttpResponse.ResponseInfo> head() {
    return Optional.ofNullable(head.getNow(null));
  }

  String text() {
    return bytes.toString(UTF_8);
  }

  /** Whether the body has ended, or is as long as is worth reading. */
  boolean isWhole() {
    return whole.isDone() && !whole.isCompletedExceptionally();
  }

  @Override
  public HttpResponse.BodySubscriber<String> apply(HttpResponse.ResponseInfo info) {
    head.complete(info);
    return this;
  }

  @Override
  public CompletionStage<String> getBody() {
    return whole;
  }

  @Override
  public void onSubscribe(Flow.Subscription subscription) {
    flow.complete(subscription);
    subscription.request(Long.MAX_VALUE);
  }

  @Override
  public void onNext(List<ByteBuffer> buffers) {
    for (ByteBuffer buffer : buffers) {
      byte[] kept = new byte[Math.min(buffer.remaining(), MOST_BYTES - bytes.size())];
      buffer.get(kept);
      bytes.writeBytes(kept);
    }
    if (bytes.size() == MOST_BYTES) {
      onComplete();
      flow.join().cancel();
    }
  }

  @Override
  public void onError(Throwable failure) {
    whole.completeExceptionally(failure);
  }

  @Override
  public void onComplete() {
    whole.complete(text());
  }
}
