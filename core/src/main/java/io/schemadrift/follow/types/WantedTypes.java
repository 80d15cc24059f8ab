package io.schemadrift.follow.types;

import io.schemadrift.diff.load.TextForms;
import io.schemadrift.diff.types.NumberRange;
import io.schemadrift.diff.types.Relatives;
import io.schemadrift.diff.types.TypeComparison;
import io.schemadrift.model.DataType;
import io.schemadrift.model.DataType.Kind;
import io.schemadrift.model.TypeFact;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** Describes, with no engine in mind, the types that would hold a source's scalar values. */
final class WantedTypes {
  private WantedTypes() {}

  /** For a new column: its own family first, and text as the last resort. */
  static Stream<DataType> toHold(DataType source) {
    return forms(source).flatMap(form -> joined(form, form));
  }

  /** For a column that holds values already, and so must stay in its family. */
  static Stream<DataType> toHold(DataType source, DataType current) {
    return forms(source).flatMap(form -> joined(form, Relatives.resolved(current)));
  }

  private static Stream<DataType> forms(DataType source) {
    List<DataType> forms = new ArrayList<>(List.of(source, Relatives.resolved(source)));
    Relatives.supertypes(source).stream()
        .filter(type -> source.kind() == Kind.OTHER)
        .forEach(forms::add);
    if (source.kind() == Kind.BOOLEAN) {
      forms.add(DataType.parse("tinyint"));
    } else if (source.facts().containsKey(TypeFact.HAS_BINARY_FORM)) {
      forms.add(DataType.parse("bytea"));
    }
    forms.add(TextForms.of(source).orElse(DataType.parse("text")));
    return forms.stream();
  }

  private static Stream<DataType> joined(DataType form, DataType current) {
    if (NumberRange.isNumber(form) && NumberRange.isNumber(current)) {
      return numbers(form, current);
    } else if (isText(form) && isText(current)) {
      return texts(form, current);
    } else if (isDay(form) && isDay(current) && form.kind() != current.kind()) {
      return Stream.of(form.kind() == Kind.DATE ? clock(current, current) : clock(form, form));
    } else if (form.kind() != current.kind()) {
      return Stream.empty();
    }
    return switch (form.kind()) {
      case TIME, TIMESTAMP -> Stream.of(clock(form, current));
      case BINARY, BIT ->
          Stream.of(
              sized(form.kind(), form.length(), current.length())
                  .fixedLength(form.isFixedLength() && current.isFixedLength())
                  .fact(TypeFact.PADDING, form.facts().get(TypeFact.PADDING))
                  .build());
      case ARRAY, MAP, STRUCT, UNION -> Stream.empty();
      default -> Stream.of(DataType.builder(form.canonicalName(), form.kind()).build());
    };
  }

  private static Stream<DataType> numbers(DataType form, DataType current) {
    if (form.kind() == Kind.FLOAT || current.kind() == Kind.FLOAT) {
      return Stream.of(DataType.parse("float"));
    }
    DataType first = NumberRange.asDecimal(form);
    DataType second = NumberRange.asDecimal(current);
    DataType.Builder decimal = DataType.builder("numeric");
    if (first.precision().isPresent() && second.precision().isPresent()) {
      int scale = Math.max(first.scale().orElse(0), second.scale().orElse(0));
      decimal.precision(Math.max(wholeDigits(first), wholeDigits(second)) + scale).scale(scale);
    }
    return form.kind() == Kind.INTEGER && current.kind() == Kind.INTEGER
        ? Stream.of(DataType.parse("integer"), decimal.build())
        : Stream.of(decimal.build());
  }

  private static int wholeDigits(DataType decimal) {
    return decimal.precision().orElseThrow() - decimal.scale().orElse(0);
  }

  private static Stream<DataType> texts(DataType form, DataType current) {
    boolean narrow = Stream.of(form, current).allMatch(WantedTypes::isWithinBmp);
    DataType text =
        sized(Kind.TEXT, longest(form), longest(current))
            .fact(TypeFact.REPERTOIRE, narrow ? "bmp" : null)
            .build();
    if (form.kind() != current.kind() || form.labels().isEmpty() || current.labels().isEmpty()) {
      return Stream.of(text);
    }
    // New labels go last, where they change the number of no stored one.
    List<String> labels =
        Stream.concat(current.labels().stream(), form.labels().stream()).distinct().toList();
    return Stream.of(DataType.builder("", form.kind()).labels(labels).build(), text);
  }

  private static boolean isWithinBmp(DataType type) {
    return type.facts().containsKey(TypeFact.REPERTOIRE);
  }

  private static OptionalLong longest(DataType type) {
    if (type.labels().isEmpty()) {
      return type.length();
    }
    List<String> values =
        type.kind() == Kind.SET ? List.of(String.join(",", type.labels())) : type.labels();
    return values.stream().mapToLong(value -> value.codePoints().count()).max();
  }

  private static DataType.Builder sized(Kind kind, OptionalLong first, OptionalLong second) {
    DataType.Builder type = DataType.builder("", kind);
    if (first.isPresent() && second.isPresent()) {
      type.length(Math.max(1, Math.max(first.getAsLong(), second.getAsLong())));
    }
    return type;
  }

  private static DataType clock(DataType form, DataType current) {
    return DataType.builder("", form.kind())
        .precision(
            Math.max(TypeComparison.secondDigits(form), TypeComparison.secondDigits(current)))
        .timeZone(current.hasTimeZone())
        .build();
  }

  private static boolean isText(DataType type) {
    return type.kind() == Kind.TEXT || type.kind() == Kind.ENUM || type.kind() == Kind.SET;
  }

  private static boolean isDay(DataType type) {
    return type.kind() == Kind.DATE || type.kind() == Kind.TIMESTAMP;
  }
}
