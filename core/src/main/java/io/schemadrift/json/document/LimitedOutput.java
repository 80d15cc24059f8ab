package io.schemadrift.json.document;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Objects;

/** Refuses to write a document that would be too large to read. */
final class LimitedOutput extends OutputStream {
  private final OutputStream out;
  private long total;

  LimitedOutput(OutputStream out) {
    this.out = Objects.requireNonNull(out, "out");
  }

  @Override
  public void write(int oneByte) throws IOException {
    write(new byte[] {(byte) oneByte}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    total += length;
    if (total > Limits.BYTES) {
      throw new IOException(Limits.TOO_LARGE);
    }
    out.write(bytes, offset, length);
  }

  @Override
  public void flush() throws IOException {
    out.flush();
  }
}
