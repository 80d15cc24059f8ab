package io.schemadrift.json.codec;

import io.schemadrift.json.document.JsonOutput;
import io.schemadrift.model.Column;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Observed;
import java.io.IOException;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes the columns of one document, and their types, which may hold columns in turn. */
final class ColumnWriter {
  private static final List<ColumnAspect> ASPECTS = List.of(ColumnAspect.values());

  private final SharedValues shared = new SharedValues();

  /** Writes the aspects that most of the columns know, and then a line for each column. */
  void writeAll(JsonOutput out, String readKey, String key, List<Column> columns)
      throws IOException {
    Set<ColumnAspect> read = EnumSet.noneOf(ColumnAspect.class);
    for (ColumnAspect aspect : ASPECTS) {
      int majority = 0;
      for (Column column : columns) {
        Observed<?> value = valueOf(aspect, column);
        if (value != null) {
          majority += value.isKnown() ? 1 : -1;
        }
      }
      if (majority > 0) {
        read.add(aspect);
      }
    }
    out.optionalWords(readKey, read);
    out.key(key).lines(columns, (line, column) -> column(line, column, true, read));
  }

  /** Writes a column that stands alone. */
  void write(JsonOutput out, Column column) throws IOException {
    column(out, column, true, Set.of());
  }

  /** Null if the aspect does not apply to the column. */
  private @Nullable Observed<?> valueOf(ColumnAspect aspect, Column column) {
    return switch (aspect) {
      case DEFAULT -> column.defaultValue();
      case GENERATION -> column.generation();
      case COMMENT -> column.comment();
      case COLLATION -> takesCollation(column.type()) ? column.type().collation() : null;
    };
  }

  private boolean takesCollation(DataType type) {
    return shared.takesCollation(type.spelling()) && isSpelledOut(type);
  }

  /** Whether the spelling says everything about the type, but perhaps for a known collation. */
  private boolean isSpelledOut(DataType type) {
    return type.equals(
        addsCollation(type)
            ? shared.parse(type.spelling(), type.collation())
            : shared.parse(type.spelling()));
  }

  private boolean addsCollation(DataType type) {
    return type.collation().isKnown()
        && !type.collation().equals(shared.parse(type.spelling()).collation());
  }

  private void column(JsonOutput out, Column column, boolean named, Set<ColumnAspect> read)
      throws IOException {
    out.startLine();
    if (named) {
      out.key("name").string(column.name());
    }
    DataType type = column.type();
    if (isSpelledOut(type)) {
      out.key("type").string(type.spelling());
      if (addsCollation(type)) {
        boolean implied = read.contains(ColumnAspect.COLLATION) && takesCollation(type);
        observed(out, "collation", type.collation(), implied);
      }
    } else {
      type(out.key("type"), type);
    }
    out.optionalNullability("nullable", column.nullability());
    observed(out, "default", column.defaultValue(), read.contains(ColumnAspect.DEFAULT));
    if (needsSaying(column.generation(), read.contains(ColumnAspect.GENERATION))) {
      GenerationJson.write(out.key("generation"), column.generation());
    }
    observed(out, "comment", column.comment(), read.contains(ColumnAspect.COMMENT));
    out.optional("identity", column.identity());
    out.optionalStrings("former_names", column.formerNames());
    out.optional("profile", column.profile(), ProfileJson::write);
    FactsJson.write(out, column.facts());
    out.optionalWords("unknown", unknownAmong(read, column)).endObject();
  }

  private Set<ColumnAspect> unknownAmong(Set<ColumnAspect> read, Column column) {
    Set<ColumnAspect> unknown = EnumSet.noneOf(ColumnAspect.class);
    for (ColumnAspect aspect : read) {
      Observed<?> value = valueOf(aspect, column);
      if (value != null && !value.isKnown()) {
        unknown.add(aspect);
      }
    }
    return unknown;
  }

  private static boolean needsSaying(Observed<?> value, boolean noneIsImplied) {
    return value.isKnown() && !(noneIsImplied && value.isNone());
  }

  /** Writes a member for a value, and for none unless that is implied. */
  static void observed(JsonOutput out, String key, Observed<String> value, boolean noneIsImplied)
      throws IOException {
    if (needsSaying(value, noneIsImplied)) {
      out.key(key).string(value.value().orElse(null));
    }
  }

  private void type(JsonOutput out, DataType type) throws IOException {
    boolean spelledOut = isSpelledOut(type);
    if (spelledOut && !addsCollation(type)) {
      out.string(type.spelling());
      return;
    }
    out.startLine().key("spelling").string(type.spelling());
    if (spelledOut) {
      observed(out, "collation", type.collation(), false);
    } else if (type.base().isPresent()) {
      type(out.key("base"), type.base().get());
      out.optionalStrings("checks", type.checks());
    } else {
      reading(out, type);
      members(out, type);
    }
    out.endObject();
  }

  private static void reading(JsonOutput out, DataType type) throws IOException {
    out.key("kind").word(type.kind());
    if (type.length().isPresent()) {
      out.key("length").number(type.length().getAsLong());
    }
    if (type.precision().isPresent()) {
      out.key("precision").number(type.precision().getAsInt());
    }
    if (type.scale().isPresent()) {
      out.key("scale").number(type.scale().getAsInt());
    }
    out.optionalFlag("fixed_length", type.isFixedLength());
    out.optionalFlag("unsigned", type.isUnsigned());
    out.optionalFlag("time_zone", type.hasTimeZone());
    observed(out, "collation", type.collation(), false);
    out.optionalStrings("labels", type.labels());
    out.optional("identity", type.identity());
    FactsJson.write(out, type.facts());
  }

  private void members(JsonOutput out, DataType type) throws IOException {
    if (type.kind() == DataType.Kind.ARRAY || type.kind() == DataType.Kind.MAP) {
      for (Column member : type.members()) {
        column(out.key(member.name()), member, false, Set.of());
      }
    } else if (!type.members().isEmpty()) {
      writeAll(out, "read_per_field", "fields", type.members());
    }
  }
}
