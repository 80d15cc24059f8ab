package io.schemadrift.tool.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.schemadrift.text.Printable;
import io.schemadrift.text.Secrets;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** Passes text on in whole lines, so that no secret slips through in two writes. */
final class MaskedLines extends OutputStream {
  private final OutputStream out;
  private final Secrets secrets;
  private final ByteArrayOutputStream pending = new ByteArrayOutputStream();

  MaskedLines(OutputStream out, Secrets secrets) {
    this.out = out;
    this.secrets = secrets;
  }

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public synchronized void write(byte[] bytes, int offset, int length) throws IOException {
    pending.write(bytes, offset, length);
    if (length > 0 && bytes[offset + length - 1] == '\n') {
      String lines =
          secrets.hide(pending.toString(UTF_8)).replace("\r\n", "\n").replace("\t", "    ");
      pending.reset();
      out.write(Printable.text(lines).getBytes(UTF_8));
    }
  }
}
