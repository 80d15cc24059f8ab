package io.schemadrift.json.document;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import io.schemadrift.json.document.JsonFormat.Writing;
import io.schemadrift.json.tree.Vocabulary;
import io.schemadrift.model.Nullability;
import io.schemadrift.text.Printable;
import java.io.IOException;
import java.io.Writer;
import java.util.Collection;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes a document value by value, to the same text on every system. */
public final class JsonOutput {
  private static final int LAST_ASCII = 127;
  private static final Pattern ASCII = Pattern.compile("\\p{ASCII}+");
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
          // The JDK's own digits for a double differ between its releases.
          .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
          .build();

  private final Layout layout = new Layout();
  private final JsonGenerator generator;

  private final int enough;
  private int versionNeeded = 1;

  /** Arrays are cut short once the document needs version {@code enough}. */
  JsonOutput(Writer writer, int enough) throws IOException {
    generator = FACTORY.createGenerator(writer).setPrettyPrinter(layout);
    this.enough = enough;
  }

  /** Says that what comes next is new in that format version. */
  public JsonOutput since(int version) {
    versionNeeded = Math.max(versionNeeded, version);
    return this;
  }

  int versionNeeded() {
    return versionNeeded;
  }

  /** Starts an object that has a line for each member. */
  public JsonOutput startBlock() throws IOException {
    layout.next(true);
    generator.writeStartObject();
    return this;
  }

  /** Starts an object whose members share a line. */
  public JsonOutput startLine() throws IOException {
    layout.next(false);
    generator.writeStartObject();
    return this;
  }

  public JsonOutput endObject() throws IOException {
    generator.writeEndObject();
    return this;
  }

  public JsonOutput key(String key) throws IOException {
    generator.writeFieldName(key);
    return this;
  }

  public JsonOutput string(@Nullable String value) throws IOException {
    if (value == null) {
      generator.writeNull();
      return this;
    }
    if (value.length() > Limits.STRING_LENGTH) {
      throw new IOException(
          "at " + generator.getOutputContext().pathAsPointer() + ": " + Limits.TOO_LONG);
    }
    generator.setHighestNonEscapedChar(needsEscapes(value) ? LAST_ASCII : 0);
    generator.writeString(value);
    return this;
  }

  /** UTF-8 has no lone surrogates, and a reviewer should see what is invisible. */
  private static boolean needsEscapes(String value) {
    for (int i = 0; i < value.length(); i++) {
      if (value.charAt(i) > LAST_ASCII) {
        String beyondAscii = ASCII.matcher(value).replaceAll(" ");
        return !Printable.line(beyondAscii).equals(beyondAscii);
      }
    }
    return false;
  }

  /** Writes an enum's constant as its {@link Vocabulary} reads it. */
  public JsonOutput word(Enum<?> constant) throws IOException {
    return string(Vocabulary.wordFor(constant));
  }

  public JsonOutput flag(boolean value) throws IOException {
    generator.writeBoolean(value);
    return this;
  }

  public JsonOutput number(long value) throws IOException {
    generator.writeNumber(value);
    return this;
  }

  public JsonOutput fraction(double value) throws IOException {
    generator.writeNumber(value);
    return this;
  }

  /** Writes an array that has a line for each element. */
  public <T> JsonOutput lines(Collection<T> elements, Writing<T> element) throws IOException {
    return array(true, elements, element);
  }

  /** Writes an array whose elements share a line. */
  public <T> JsonOutput list(Collection<T> elements, Writing<T> element) throws IOException {
    return array(false, elements, element);
  }

  private <T> JsonOutput array(boolean lineEach, Collection<T> elements, Writing<T> element)
      throws IOException {
    layout.next(lineEach);
    generator.writeStartArray();
    for (T value : elements) {
      if (versionNeeded >= enough) {
        break;
      }
      element.write(this, value);
    }
    generator.writeEndArray();
    return this;
  }

  /** Writes a member if it has a value. */
  public JsonOutput optional(String key, Optional<String> value) throws IOException {
    return optional(key, value, JsonOutput::string);
  }

  /** Writes a member if it has a value. */
  public <T> JsonOutput optional(String key, Optional<T> value, Writing<T> writing)
      throws IOException {
    if (value.isPresent()) {
      writing.write(key(key), value.get());
    }
    return this;
  }

  /** Writes a member if it is true. */
  public JsonOutput optionalFlag(String key, boolean value) throws IOException {
    return value ? key(key).flag(true) : this;
  }

  /** Writes whether null is allowed, if that is known. */
  public JsonOutput optionalNullability(String key, Nullability value) throws IOException {
    return value == Nullability.UNKNOWN ? this : key(key).flag(value == Nullability.NULLABLE);
  }

  /** Writes a member if it has any strings. */
  public JsonOutput optionalStrings(String key, Collection<String> values) throws IOException {
    return values.isEmpty() ? this : key(key).list(values, JsonOutput::string);
  }

  /** Writes a member if it has any words. */
  public <E extends Enum<E>> JsonOutput optionalWords(String key, Collection<E> values)
      throws IOException {
    return values.isEmpty() ? this : key(key).list(values, JsonOutput::word);
  }

  void finish() throws IOException {
    generator.writeRaw('\n');
    generator.close();
  }
}
