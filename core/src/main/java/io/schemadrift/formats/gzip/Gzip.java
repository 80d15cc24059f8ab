package io.schemadrift.formats.gzip;

import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.util.Arrays;
import java.util.zip.GZIPInputStream;

/** Unpacks gzip, which Iceberg and other writers use whatever they call the file. */
public final class Gzip {
  private static final byte[] MAGIC = {0x1f, (byte) 0x8b};
  private static final int BUFFER = 1 << 13;

  private Gzip() {}

  /** The content of these bytes, which are gzip or plain. */
  public static InputStream unpacked(InputStream bytes) throws IOException {
    PushbackInputStream in =
        new PushbackInputStream(bytes, MAGIC.length) {
          /** Gzip reads a further member only if bytes are left, which a pipe cannot tell. */
          @Override
          public int available() {
            return 1;
          }
        };
    byte[] first = in.readNBytes(MAGIC.length);
    in.unread(first);
    return Arrays.equals(first, MAGIC) ? new GZIPInputStream(in, BUFFER) : in;
  }
}
