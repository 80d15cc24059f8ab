package io.schemadrift.benchmarks.contracts;

import io.schemadrift.benchmarks.measure.Figures;
import io.schemadrift.benchmarks.measure.Timed;
import io.schemadrift.expect.ExpectedSchema;
import io.schemadrift.expect.Violation;
import io.schemadrift.model.Column;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Times contracts of 150 and 1,500 fields against a table where all are renamed and shuffled. */
public final class RenamedFields {
  private static final List<String> WORDS =
      List.of(
          ("customer order invoice product amount quantity status region created shipped total"
                  + " discount address payment account balance")
              .split(" ", -1));

  private record Case(String title, IntFunction<String> name, UnaryOperator<String> rename) {}

  private static final List<Case> CASES =
      List.of(
          new Case("numbered, with a prefix", i -> "field_" + i, name -> "new_" + name),
          new Case(
              "numbered, another word",
              i -> "metric_" + i,
              name -> name.replace("metric", "metrics")),
          new Case(
              "three words, run together", RenamedFields::words, name -> name.replace("_", "")),
          new Case("three words, with a suffix", RenamedFields::words, name -> name + "_v2"),
          new Case(
              "three words, without vowels",
              RenamedFields::words,
              name -> name.replaceAll("(?<=[a-z])[aeiou]", "")),
          new Case(
              "nothing alike",
              RenamedFields::words,
              name -> "c" + Math.abs((long) name.hashCode())));

  private RenamedFields() {}

  public static void main(String[] arguments) {
    Figures.heading(
        "Every field renamed",
        "Names",
        "150 fields",
        "1,500 fields",
        "Growth",
        "Right suggestions");
    CASES.forEach(warmUp -> check(warmUp, 1500, 10));
    for (Case one : CASES) {
      long small = check(one, 150, 40).nanos();
      Timed<List<Violation>> large = check(one, 1500, 40);
      long right =
          large.value().stream()
              .filter(
                  found ->
                      found
                          .suggestion()
                          .equals(Optional.of(one.rename().apply(found.field().orElseThrow()))))
              .count();
      Figures.row(
          one.title(),
          Figures.millis(small),
          Figures.millis(large.nanos()),
          Figures.times(large.nanos(), small),
          Figures.count(right));
    }
  }

  private static Timed<List<Violation>> check(Case one, int fields, int runs) {
    List<String> names = new ArrayList<>(IntStream.range(0, fields).mapToObj(one.name()).toList());
    ExpectedSchema.Builder declared = ExpectedSchema.builder();
    names.forEach(declared::field);
    Collections.shuffle(names, new Random(1));
    Table.Builder renamed = Table.builder(TableName.of("public", "wide"));
    names.forEach(
        name -> renamed.column(Column.of(one.rename().apply(name), DataType.parse("int"))));
    ExpectedSchema contract = declared.build();
    Table table = renamed.build();
    // Both sizes run equally long, or on a busy machine only the large one would be interrupted.
    int repeats = 1500 / fields;
    Timed<List<List<Violation>>> best =
        Timed.best(
            runs,
            () -> Collections.nCopies(repeats, table).stream().map(contract::violations).toList());
    return new Timed<>(best.value().get(0), best.nanos() / repeats);
  }

  /** Each number has three words of its own, from three lists that share none. */
  private static String words(int number) {
    return List.of("gross", "first", "daily", "average", "highest", "planned").get(number % 6)
        + "_"
        + WORDS.get(number / 6 % 16)
        + "_"
        + List.of(
                "price", "weight", "length", "date", "code", "label", "rank", "share", "limit",
                "fee", "margin", "volume", "owner", "height", "note", "zone")
            .get(number / 96);
  }
}
