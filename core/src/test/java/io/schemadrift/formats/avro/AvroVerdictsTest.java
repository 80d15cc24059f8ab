package io.schemadrift.formats.avro;

import static io.schemadrift.diff.Audience.READERS;
import static io.schemadrift.diff.Audience.WRITERS;
import static io.schemadrift.diff.Sketch.impact;
import static io.schemadrift.formats.avro.AvroSchemasTest.record;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Differ;
import io.schemadrift.diff.Impact;
import io.schemadrift.expect.DriftGate;
import io.schemadrift.formats.AvroSchemas;
import io.schemadrift.formats.Tables;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.Warning;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Conversions;
import org.apache.avro.Schema;
import org.apache.avro.data.TimeConversions;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Avro writes values with one schema and reads them with the next, and the verdict must agree. */
class AvroVerdictsTest {
  private static final GenericData DATA = new GenericData();
  private static final String CENTS = decimal("'bytes'", 9, 2);
  private static final String MILLIS = logical("long", "timestamp-millis");

  static {
    List.of(
            new Conversions.DecimalConversion(),
            new Conversions.BigDecimalConversion(),
            new Conversions.UUIDConversion(),
            new TimeConversions.DateConversion(),
            new TimeConversions.TimeMillisConversion(),
            new TimeConversions.TimeMicrosConversion(),
            new TimeConversions.TimestampMillisConversion(),
            new TimeConversions.TimestampMicrosConversion(),
            new TimeConversions.LocalTimestampMillisConversion(),
            new TimeConversions.LocalTimestampMicrosConversion())
        .forEach(DATA::addLogicalTypeConversion);
  }

  /** Types, each with a value that no narrower type holds. */
  private static Map<String, Object> samples() {
    Map<String, Object> samples = new LinkedHashMap<>();
    samples.put("'boolean'", true);
    samples.put("'int'", Integer.MAX_VALUE);
    samples.put("'long'", Long.MAX_VALUE);
    samples.put("'float'", 1.5f);
    samples.put("'double'", 0.1);
    samples.put("'string'", "text");
    samples.put("'bytes'", ByteBuffer.wrap(new byte[] {-1, -2}));
    samples.put(CENTS, new BigDecimal("1234567.45"));
    samples.put(decimal("'bytes'", 12, 2), new BigDecimal("1234567890.45"));
    samples.put(decimal("'bytes'", 14, 4), new BigDecimal("1234567890.4567"));
    samples.put(decimal("'bytes'", 20, 0), new BigDecimal("12345678901234567890"));
    samples.put(decimal("'fixed','name':'F','size':8", 9, 2), new BigDecimal("1234567.45"));
    samples.put(decimal("'fixed','name':'F','size':8", 12, 2), new BigDecimal("1234567890.45"));
    samples.put(decimal("'fixed','name':'F','size':9", 12, 2), new BigDecimal("1234567890.45"));
    samples.put(logical("bytes", "big-decimal"), new BigDecimal("1.23456789"));
    samples.put(logical("string", "uuid"), new UUID(1, 2));
    samples.put("{'type':'fixed','name':'F','size':16,'logicalType':'uuid'}", new UUID(1, 2));
    samples.put(logical("int", "date"), LocalDate.of(2024, 5, 6));
    samples.put(logical("int", "time-millis"), LocalTime.parse("01:02:03.004"));
    samples.put(logical("long", "time-micros"), LocalTime.parse("01:02:03.004005"));
    samples.put(MILLIS, Instant.parse("2024-05-06T01:02:03.004Z"));
    samples.put(logical("long", "timestamp-micros"), Instant.parse("2024-05-06T01:02:03.004005Z"));
    samples.put(
        logical("long", "local-timestamp-micros"),
        LocalDateTime.parse("2024-05-06T01:02:03.004005"));
    String labels = "{'type':'enum','name':'E','symbols':['A']}";
    samples.put(labels, new GenericData.EnumSymbol(parse(labels), "A"));
    for (int size : new int[] {2, 4}) {
      String fixed = "{'type':'fixed','name':'F','size':" + size + "}";
      samples.put(fixed, new GenericData.Fixed(parse(fixed), new byte[size]));
    }
    return samples;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          %s | %s
          ['null',%s] | ['null',%s]
          ['null',%s] | ['null',{'type':'map','values':'int'},%s]
          {'type':'map','values':%s} | {'type':'map','values':%s}
          """)
  void whatAvroFailsToReadOrReadsAsAnotherValueIsBreaking(String oldForm, String newForm) {
    List<String> missed = new ArrayList<>();
    int safe = 0;
    for (Map.Entry<String, Object> old : samples().entrySet()) {
      for (String type : samples().keySet()) {
        Schema before = holding(oldForm.formatted(old.getKey()));
        Schema after = holding(newForm.formatted(type));
        Object value = oldForm.contains("map") ? Map.of("k", old.getValue()) : old.getValue();
        if (diff(before, after).impactOn(WRITERS) != Impact.BREAKING) {
          safe++;
          if (!readsBack(value, before, after)) {
            missed.add(old.getKey() + " to " + type);
          }
        }
      }
    }
    assertThat(missed).isEmpty();
    assertThat(safe).isGreaterThan(samples().size());
  }

  @Test
  void anotherScaleOrUnitBreaksBothAudiences() throws IOException {
    Schema cents = holding(CENTS);
    Schema finer = holding(decimal("'bytes'", 11, 4));
    assertThat(read(new BigDecimal("123.45"), cents, finer)).isEqualTo(new BigDecimal("1.2345"));
    assertThat(impact(diff(cents, finer))).isEqualTo("BREAKING/BREAKING");
    assertThat(diff(cents, finer).changes().get(0).reasonFor(READERS)).contains("not rescaled");
    assertThat(impact(diff(cents, holding(decimal("'bytes'", 12, 2))))).isEqualTo("RISKY/SAFE");
    for (String form : List.of("%s", "{'type':'map','values':%s}", "['string',%s]", nested("%s"))) {
      Schema micros = holding(form.formatted(logical("long", "timestamp-micros")));
      Schema millis = holding(form.formatted(MILLIS));
      assertThat(impact(diff(millis, micros))).as(form).isEqualTo("BREAKING/BREAKING");
      assertThat(impact(diff(micros, millis))).as(form).isEqualTo("BREAKING/BREAKING");
    }
  }

  @Test
  void aNewFieldNeedsADefaultEvenIfItIsNullable() throws IOException {
    Schema before = holding("'int'");
    Schema bare = withField("{'name':'y','type':['null','int']}");
    Schema defaulted = withField("{'name':'y','type':['null','int'],'default':null}");
    assertThatThrownBy(() -> read(1, before, bare)).isInstanceOf(AvroRuntimeException.class);
    assertThatThrownBy(() -> new GenericRecordBuilder(bare).set("x", 1).build())
        .isInstanceOf(AvroRuntimeException.class);
    assertThat(impact(diff(before, bare))).isEqualTo("BREAKING/BREAKING");
    assertThat(impact(diff(before, withField("{'name':'y','type':'int'}"))))
        .isEqualTo("BREAKING/BREAKING");
    assertThat(impact(diff(holding(record("N").toString()), holding(nested("['null','int']")))))
        .isEqualTo("BREAKING/BREAKING");

    assertThat(read(1, before, defaulted)).isEqualTo(1);
    assertThat(impact(diff(before, defaulted))).isEqualTo("SAFE/SAFE");
    assertThat(impact(diff(defaulted, bare))).isEqualTo("RISKY/BREAKING");
    assertThat(impact(diff(bare, defaulted))).isEqualTo("SAFE/SAFE");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          'int' | ['int','string']
          'int' | ['long','string']
          ['null','int'] | ['null','int','string']
          ['int','string'] | ['int','string','bytes']
          ['int','string'] | ['long','string']
          ['int','long'] | 'long'
          """)
  void aUnionThatStillHoldsEveryValueIsSafeForWriters(String was, String is) {
    assertThat(readsBack(7, holding(was), holding(is))).isTrue();
    for (String form : List.of("%s", "{'type':'array','items':%s}", nested("%s"))) {
      Diff diff = diff(holding(form.formatted(was)), holding(form.formatted(is)));
      assertThat(diff.impactOn(WRITERS)).as("%s", diff).isEqualTo(Impact.SAFE);
      assertThat(diff.impactOn(READERS)).as("%s", diff).isEqualTo(Impact.RISKY);
      assertThat(diff(holding(form.formatted(is)), holding(form.formatted(was))).impactOn(WRITERS))
          .isEqualTo(is.equals("'long'") ? Impact.SAFE : Impact.BREAKING);
    }
  }

  @Test
  void anEnumThatLosesASymbolBreaksReadersOfOldData() {
    Schema two = holding("{'type':'enum','name':'E','symbols':['a','b']}");
    Schema one = holding("{'type':'enum','name':'E','symbols':['a']}");

    assertThat(impact(diff(two, one))).isEqualTo("BREAKING/BREAKING");
    assertThat(impact(diff(one, two))).isEqualTo("RISKY/SAFE");
  }

  @Test
  void aRecordThatEntersAUnionCannotHideABreakInItsFields() {
    Schema before = holding(nested("'long'"));
    assertThat(impact(diff(before, holding("['string'," + nested("'long'") + "]"))))
        .isEqualTo("RISKY/SAFE");
    for (String changed :
        List.of(
            nested("'int'"), record("N").toString(), nested("'long'},{'name':'b','type':'int'"))) {
      assertThat(impact(diff(before, holding("['string'," + changed + "]"))))
          .isEqualTo("BREAKING/BREAKING");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          {'type':'long','logicalType':'date'} | not valid on this long
          ['null',{'type':'string','logicalType':'isbn'}] | not valid on this string
          {'type':'bytes','logicalType':'decimal','precision':2,'scale':3} | not valid on this bytes
          {'type':'array','items':'int','logicalType':'map'} | not valid on this array
          'int','logicalType':'date' | on the field and not on its type
          """)
  void anIgnoredLogicalTypeIsAWarningThatStopsNoGate(String type, String reason) {
    String json =
        ("{'type':'record','name':'R','fields':[{'name':'x','type':" + type + "}]}")
            .replace('\'', '"');
    Table table = Tables.stored(AvroSchemas.table(Tables.NAME, json));
    assertThat(table.warnings())
        .singleElement()
        .satisfies(warning -> assertThat(warning.code()).isEqualTo(Warning.LOGICAL_TYPE_IGNORED))
        .satisfies(warning -> assertThat(warning.message()).contains("of field x", reason));
    Snapshot snapshot = Snapshot.of(table);
    assertThat(Differ.warnings(snapshot)).isEqualTo(table.warnings());
    assertThat(Differ.standard().diff(snapshot, snapshot).warnings()).isEqualTo(table.warnings());
    assertThat(Differ.standard().diff(table, table).warnings()).isEqualTo(table.warnings());
    DriftGate.failOn(Impact.SAFE).enforce(table, table);
  }

  @Test
  void aValidLogicalTypeIsNoWarning() {
    samples().keySet().forEach(type -> assertThat(Tables.of(holding(type)).warnings()).isEmpty());
  }

  private static boolean readsBack(Object value, Schema writer, Schema reader) {
    try {
      return meaning(read(value, writer, reader)).equals(meaning(value));
    } catch (IOException | RuntimeException refused) {
      return false;
    }
  }

  /** One form for equal values. An instant is its time in UTC, since a lost zone is only risky. */
  private static Object meaning(Object value) {
    if (value instanceof Map<?, ?> map) {
      return meaning(map.values().iterator().next());
    }
    if (value instanceof Float || value instanceof Double) {
      return new BigDecimal(((Number) value).doubleValue()).stripTrailingZeros();
    }
    return value instanceof Number
        ? new BigDecimal(value.toString()).stripTrailingZeros()
        : value.toString().replaceFirst("Z$", "");
  }

  private static Object read(Object value, Schema writer, Schema reader) throws IOException {
    GenericRecord row = new GenericData.Record(writer);
    row.put("x", value);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    new GenericDatumWriter<GenericRecord>(writer, DATA)
        .write(row, EncoderFactory.get().directBinaryEncoder(bytes, null));
    return new GenericDatumReader<GenericRecord>(writer, reader, DATA)
        .read(null, DecoderFactory.get().binaryDecoder(bytes.toByteArray(), null))
        .get("x");
  }

  private static Diff diff(Schema before, Schema after) {
    return Differ.standard()
        .diff(
            AvroSchemas.table(Tables.NAME, before.toString()),
            AvroSchemas.table(Tables.NAME, after.toString()));
  }

  private static Schema holding(String type) {
    return AvroSchemasTest.holding(parse(type));
  }

  private static Schema withField(String field) {
    return parse("{'type':'record','name':'R','fields':[{'name':'x','type':'int'}," + field + "]}");
  }

  private static String nested(String type) {
    return "{'type':'record','name':'N','fields':[{'name':'a','type':" + type + "}]}";
  }

  private static String logical(String stored, String name) {
    return "{'type':'%s','logicalType':'%s'}".formatted(stored, name);
  }

  private static String decimal(String stored, int precision, int scale) {
    return "{'type':%s,'logicalType':'decimal','precision':%d,'scale':%d}"
        .formatted(stored, precision, scale);
  }

  private static Schema parse(String json) {
    return new Schema.Parser().parse(json.replace('\'', '"'));
  }
}
