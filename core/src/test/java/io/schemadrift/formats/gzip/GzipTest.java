package io.schemadrift.formats.gzip;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GzipTest {
  @ParameterizedTest
  @ValueSource(strings = {"", "a", "id,total\n"})
  void givesTheSameTextPlainOrPacked(String text) throws IOException {
    assertThat(read(new ByteArrayInputStream(text.getBytes(UTF_8)))).isEqualTo(text);
    assertThat(read(packed(text))).isEqualTo(text);
  }

  @Test
  void readsEveryMemberOfAStreamThatCannotTellWhatIsLeft() throws IOException {
    InputStream members = new SequenceInputStream(packed("id,total\n"), packed("1,2\n"));

    assertThat(read(members)).isEqualTo("id,total\n1,2\n");
  }

  private static String read(InputStream bytes) throws IOException {
    try (InputStream content = Gzip.unpacked(bytes)) {
      return new String(content.readAllBytes(), UTF_8);
    }
  }

  private static InputStream packed(String text) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(text.getBytes(UTF_8));
    }
    return new ByteArrayInputStream(bytes.toByteArray());
  }
}
