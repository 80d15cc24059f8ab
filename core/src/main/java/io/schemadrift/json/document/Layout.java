package io.schemadrift.json.document;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.PrettyPrinter;
import java.io.IOException;
import java.util.BitSet;

/** Lays out each object or array either on one line, or with a line for each of its entries. */
final class Layout implements PrettyPrinter {
  private final BitSet lineEach = new BitSet();
  private int depth;
  private int indent;

  /** Chooses the layout of the object or array that starts next. */
  void next(boolean lineForEachEntry) {
    lineEach.set(depth + 1, lineForEachEntry);
  }

  @Override
  public void writeRootValueSeparator(JsonGenerator out) {}

  @Override
  public void writeStartObject(JsonGenerator out) throws IOException {
    open(out, '{');
  }

  @Override
  public void writeStartArray(JsonGenerator out) throws IOException {
    open(out, '[');
  }

  @Override
  public void beforeObjectEntries(JsonGenerator out) throws IOException {
    beforeArrayValues(out);
  }

  @Override
  public void beforeArrayValues(JsonGenerator out) throws IOException {
    if (lineEach.get(depth)) {
      newLine(out);
    }
  }

  @Override
  public void writeObjectFieldValueSeparator(JsonGenerator out) throws IOException {
    out.writeRaw(": ");
  }

  @Override
  public void writeObjectEntrySeparator(JsonGenerator out) throws IOException {
    writeArrayValueSeparator(out);
  }

  @Override
  public void writeArrayValueSeparator(JsonGenerator out) throws IOException {
    out.writeRaw(',');
    if (lineEach.get(depth)) {
      newLine(out);
    } else {
      out.writeRaw(' ');
    }
  }

  @Override
  public void writeEndObject(JsonGenerator out, int entries) throws IOException {
    close(out, entries, '}');
  }

  @Override
  public void writeEndArray(JsonGenerator out, int entries) throws IOException {
    close(out, entries, ']');
  }

  private void open(JsonGenerator out, char bracket) throws IOException {
    if (++depth > Limits.NESTING) {
      throw new IOException(Limits.TOO_DEEP);
    }
    indent += lineEach.get(depth) ? 1 : 0;
    out.writeRaw(bracket);
  }

  private void close(JsonGenerator out, int entries, char bracket) throws IOException {
    if (lineEach.get(depth--)) {
      indent--;
      if (entries > 0) {
        newLine(out);
      }
    }
    out.writeRaw(bracket);
  }

  private void newLine(JsonGenerator out) throws IOException {
    out.writeRaw('\n');
    for (int i = 0; i < indent; i++) {
      out.writeRaw("  ");
    }
  }
}
