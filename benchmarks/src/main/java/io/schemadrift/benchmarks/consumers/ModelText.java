package io.schemadrift.benchmarks.consumers;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** Writes one model in dbt's usual style: a CTE for each input, a chain of steps and a select. */
final class ModelText {
  private static final int LINES = 100;

  // In these, #n is a number, #t a text and #k a constant.
  private static final List<String> NUMBERS =
      List.of(
          "#n",
          "#n",
          "coalesce(#n, 0)",
          "round(#n * #n / #k, 2)",
          "cast(#n as numeric(18, 2))",
          "#n::numeric / nullif(#n, 0)",
          "case when #t = 'type_#k' then #n else 0 end",
          "greatest(#n - #n, 0)");
  private static final List<String> TEXTS =
      List.of(
          "#t",
          "#t",
          "lower(trim(#t))",
          "#t || '-' || #t",
          "md5(coalesce(cast(#n as text), '') || #t)",
          "case when #n > #k then 'high' when #n > 0 then 'low' else #t end");
  private static final List<String> AGGREGATES =
      List.of(
          "sum(#n)",
          "avg(#n)",
          "count(distinct #t)",
          "sum(#n) filter (where #t in ('paid', 'sent'))",
          "sum(case when #n > #k then #n end)");
  private static final List<String> WINDOWS =
      List.of(
          "row_number() over (partition by id order by updated_at desc)",
          "lag(#n) over (partition by customer_id order by updated_at)",
          "sum(#n) over (partition by #t order by id rows between 6 preceding and current row)");
  private static final List<String> WORDS =
      List.of("net", "gross", "first", "last", "daily", "billed", "open", "local", "expected");

  private final Random random;
  private final List<String> lines = new ArrayList<>();
  private final List<Relation> inputs = new ArrayList<>();
  private Relation current;
  private int names;

  ModelText(Random random, List<Relation> parents) {
    this.random = random;
    lines.add("with");
    for (Relation parent : parents) {
      inputs.add(parent.named(open("input")));
      add("select * from " + parent.name(), "),");
    }
    current = inputs.get(0);
    inputs.stream().skip(1).forEach(this::join);
    while (lines.size() < LINES - 36) {
      switch (random.nextInt(5)) {
        case 0 -> aggregate();
        case 1 -> window();
        case 2 -> filter();
        case 3 -> union();
        default -> calculate();
      }
    }
    // One in three hands on whatever it was given, and the rest name their columns.
    boolean star = random.nextInt(3) == 0;
    String name = open("final");
    add("select", star ? "*" : String.join(", ", Relation.KEYS));
    current = outputs(name, star, LINES - lines.size() - 3);
    add(")", "select * from " + name);
  }

  String sql() {
    return String.join("\n", lines);
  }

  Relation output() {
    return current;
  }

  private void calculate() {
    String name = open("calculated");
    add("select", String.join(", ", Relation.KEYS));
    current = outputs(name, false, 8 + random.nextInt(8));
    add("),");
  }

  private Relation outputs(String name, boolean star, int count) {
    List<String> numbers = new ArrayList<>(star ? current.numbers() : List.of());
    List<String> texts = new ArrayList<>(star ? current.texts() : List.of());
    for (int i = 0; i < count; i++) {
      if (i % 3 == 1) {
        texts.add(output(fill(pick(TEXTS)), "label"));
      } else {
        numbers.add(output(fill(pick(NUMBERS)), "amount"));
      }
    }
    add("from " + current.name());
    return new Relation(name, numbers, texts);
  }

  private void join(Relation other) {
    String name = open("joined");
    add("select", "base.*");
    List<String> numbers = new ArrayList<>(current.numbers());
    List<String> texts = new ArrayList<>(current.texts());
    numbers.add(output("other." + pick(other.numbers()), "amount"));
    numbers.add(output("coalesce(other." + pick(other.numbers()) + ", 0)", "amount"));
    texts.add(output("other." + pick(other.texts()), "label"));
    add(
        "from " + current.name() + " as base",
        pick(List.of("left", "inner")) + " join " + other.name() + " as other",
        pick(List.of("using (customer_id)", "on other.id = base.customer_id")),
        "),");
    current = new Relation(name, numbers, texts);
  }

  private void aggregate() {
    String name = open("summed");
    String group = pick(current.texts());
    add("select", "min(id) as id, customer_id, max(updated_at) as updated_at, " + group);
    List<String> numbers = new ArrayList<>();
    for (int i = 4 + random.nextInt(5); i > 0; i--) {
      numbers.add(output(fill(pick(AGGREGATES)), "total"));
    }
    add(
        "from " + current.name(),
        pick(List.of("group by 2, 4", "group by customer_id, " + group)),
        fill("having sum(#n) > 0"),
        "),");
    current = new Relation(name, numbers, List.of(group));
  }

  private void window() {
    String name = open("ranked");
    add("select", "*");
    List<String> numbers = new ArrayList<>(current.numbers());
    for (int i = 1 + random.nextInt(4); i > 0; i--) {
      numbers.add(output(fill(pick(WINDOWS)), "running"));
    }
    add("from " + current.name(), "),");
    current = new Relation(name, numbers, current.texts());
  }

  private void filter() {
    String name = open("filtered");
    Relation other = pick(inputs);
    add(
        "-- Leave out rows that were superseded.",
        "select * from " + current.name() + " as kept",
        "where updated_at >= current_date - interval '90 days'",
        fill("and (#t is not null or #n between 1 and #k)"),
        "and not exists (",
        "select 1 from " + other.name() + " as later",
        "where later.id = kept.id and later." + pick(other.numbers()) + " > 0)",
        "),");
    current = current.named(name);
  }

  private void union() {
    String name = open("unioned");
    add(
        fill("select * from " + current.name() + " where #n >= #k"),
        "union all",
        fill("select * from " + current.name() + " where #t like 'legacy%'"),
        "),");
    current = current.named(name);
  }

  private String open(String step) {
    String name = step + "_" + names++;
    add(name + " as (");
    return name;
  }

  private String output(String expression, String noun) {
    String name = pick(WORDS) + "_" + noun + "_" + Integer.toString(random.nextInt(1 << 30), 36);
    add(", " + expression + " as " + name);
    return name;
  }

  private String fill(String template) {
    StringBuilder text = new StringBuilder(template);
    for (int at = text.indexOf("#"); at >= 0; at = text.indexOf("#", at)) {
      String value =
          switch (text.charAt(at + 1)) {
            case 'n' -> pick(current.numbers());
            case 't' -> pick(current.texts());
            default -> Integer.toString(1 + random.nextInt(100));
          };
      text.replace(at, at + 2, value);
    }
    return text.toString();
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private void add(String... more) {
    Collections.addAll(lines, more);
  }
}
