package io.schemadrift.files.text;

import com.univocity.parsers.common.input.BomInput;
import java.io.ByteArrayInputStream;
import java.nio.charset.Charset;
import java.util.Objects;

/** The mark with which a text file may name its encoding. */
public final class ByteOrderMark {
  private ByteOrderMark() {}

  /** The encoding that the start of these bytes names, or else the given one. */
  public static Charset charsetOf(byte[] bytes, Charset unmarked) {
    return Objects.requireNonNullElse(
        new BomInput(new ByteArrayInputStream(bytes)).getCharset(), unmarked);
  }

  /** The text without the mark, which Java's decoders keep. */
  public static String strip(String text) {
    return text.startsWith("\uFEFF") ? text.substring(1) : text;
  }
}
