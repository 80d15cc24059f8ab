package io.schemadrift.json.tree;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;

/** Fails past a number of bytes, which Jackson can do itself only from 2.16 on. */
public final class LimitedInput extends FilterInputStream {
  private final long limit;
  private long total;

  public LimitedInput(InputStream in, long limit) {
    super(in);
    this.limit = limit;
  }

  public static String tooLarge(long limit) {
    return "it is larger than the limit of "
        + (limit < 1 << 30 ? (limit >> 20) + " MiB" : (limit >> 30) + " GiB");
  }

  @Override
  public int read(byte[] target, int offset, int length) throws IOException {
    int count = super.read(target, offset, length);
    total += Math.max(count, 0);
    if (total > limit) {
      throw new IOException(tooLarge(limit));
    }
    return count;
  }
}
