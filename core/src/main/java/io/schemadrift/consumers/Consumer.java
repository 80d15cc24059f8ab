package io.schemadrift.consumers;

import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A named thing that reads or writes columns: a query, a view, a dbt model or a job.
 *
 * <pre>{@code
 * Consumer.builder("nightly export").reads("public.orders", "id", "total").build()
 * }</pre>
 */
public final class Consumer implements Serializable {
  private static final long serialVersionUID = 1;

  /**
   * Resolves a consumer's names once more. It tells what a list of columns cannot, such as whether
   * a new column makes a name ambiguous.
   */
  public interface Resolver extends Serializable {
    /**
     * The consumer as it is after a change, with a {@link Consumer#problem} if it now fails.
     *
     * @param changed takes a table as the consumer knew it, and gives it as it is now
     */
    Consumer resolve(UnaryOperator<Table> changed);
  }

  private final String name;
  private final @Nullable String file;
  private final int line;
  private final List<Use> uses;
  private final @Nullable Table output;
  private final @Nullable String problem;
  private final boolean followsRenames;
  private final boolean listed;
  private final @Nullable Resolver resolver;

  private Consumer(Builder builder) {
    name = builder.name;
    file = builder.file;
    line = builder.line;
    uses = List.copyOf(builder.uses);
    output = builder.output;
    problem = builder.problem;
    followsRenames = builder.followsRenames;
    listed = builder.listed;
    resolver = builder.resolver;
  }

  /** Starts a consumer. Reports show it under this name. */
  public static Builder builder(String name) {
    return new Builder(name);
  }

  /** The name that reports show. */
  public String name() {
    return name;
  }

  /** The file that it comes from. */
  public Optional<String> file() {
    return Optional.ofNullable(file);
  }

  /** The line of its {@link #problem}, or else the one that it starts on, counting from 1. */
  public OptionalInt line() {
    return line > 0 ? OptionalInt.of(line) : OptionalInt.empty();
  }

  /** What it reads and writes, and which of its output columns each use feeds. */
  public List<Use> uses() {
    return uses;
  }

  /** The view or model that it defines, which other consumers can read. */
  public Optional<Table> output() {
    return Optional.ofNullable(output);
  }

  /** Why it could not be parsed or resolved. Any change to a table that it uses is then a risk. */
  public Optional<String> problem() {
    return Optional.ofNullable(problem);
  }

  /** Whether the engine rewrites it when something is renamed, as PostgreSQL does with a view. */
  public boolean followsRenames() {
    return followsRenames;
  }

  /** Whether it is reported. One that is not only passes changes on to those that read it. */
  public boolean isListed() {
    return listed;
  }

  /** What resolves its names once more. Without one, its names match in any letter case. */
  public Optional<Resolver> resolver() {
    return Optional.ofNullable(resolver);
  }

  private List<@Nullable Object> state() {
    return Arrays.asList(name, file, line, uses, output, problem, followsRenames, listed);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Consumer that && state().equals(that.state());
  }

  @Override
  public int hashCode() {
    return Objects.hash(name, file, line);
  }

  /** The name, then the place and the problem if it has them. */
  @Override
  public String toString() {
    String place = file == null ? "" : " (" + file + (line > 0 ? ":" + line : "") + ")";
    return name + place + (problem == null ? "" : ": " + problem);
  }

  /**
   * Builds a {@link Consumer}. A table is written {@code schema.table}, or {@code table} for that
   * name in any schema. A nested field is written {@code address.zip}.
   */
  public static final class Builder {
    private final String name;
    private @Nullable String file;
    private int line;
    private final List<Use> uses = new ArrayList<>();
    private @Nullable Table output;
    private @Nullable String problem;
    private boolean followsRenames;
    private boolean listed = true;
    private @Nullable Resolver resolver;

    private Builder(String name) {
      if (name.isBlank()) {
        throw new IllegalArgumentException("A consumer needs a name");
      }
      this.name = name;
    }

    /** Sets where it comes from. A line of 0 is unknown. */
    public Builder place(@Nullable String file, int line) {
      this.file = file;
      this.line = line;
      return this;
    }

    /** Says that it reads these columns, or every column if none is given. */
    public Builder reads(String table, String... columns) {
      eachOf(Use.Kind.READ, table, columns).forEach(use -> use(use.decidesRows(true).build()));
      return this;
    }

    /** Says that it inserts rows with these columns, or with every column if none is given. */
    public Builder writes(String table, String... columns) {
      eachOf(Use.Kind.WRITE, table, columns).forEach(use -> use(use.build()));
      return use(Use.builder(Use.Kind.INSERT, tableName(table)).build());
    }

    /** Says that one of its output columns comes from these columns. */
    public Builder derives(String outputColumn, String table, String... columns) {
      eachOf(Use.Kind.READ, table, columns)
          .forEach(use -> use(use.feeds(List.of(outputColumn)).build()));
      return this;
    }

    /** Adds a use. */
    public Builder use(Use use) {
      uses.add(Objects.requireNonNull(use, "use"));
      return this;
    }

    /** Says that other consumers read its result under this name. */
    public Builder output(String table) {
      return output(Table.builder(tableName(table)).build());
    }

    /** Sets the view or model that it defines, with its columns if they are known. */
    public Builder output(Table output) {
      this.output = output;
      return this;
    }

    /** Says why it could not be parsed or resolved. */
    public Builder problem(@Nullable String cause) {
      problem = cause;
      return this;
    }

    /** Says whether the engine rewrites it when something that it uses is renamed. */
    public Builder followsRenames(boolean followsRenames) {
      this.followsRenames = followsRenames;
      return this;
    }

    /** Says whether it is reported, as it is by default. */
    public Builder listed(boolean listed) {
      this.listed = listed;
      return this;
    }

    /** Sets what resolves its names once more. */
    public Builder resolver(@Nullable Resolver resolver) {
      this.resolver = resolver;
      return this;
    }

    /** The consumer. */
    public Consumer build() {
      return new Consumer(this);
    }

    private static List<Use.Builder> eachOf(Use.Kind kind, String table, String[] columns) {
      TableName name = tableName(table);
      return columns.length == 0
          ? List.of(Use.builder(kind, name))
          : Arrays.stream(columns)
              .map(column -> Use.builder(kind, name).columnPath(List.of(column.split("\\.", -1))))
              .toList();
    }

    private static TableName tableName(String text) {
      int dot = text.lastIndexOf('.');
      return TableName.of(text.substring(0, Math.max(dot, 0)), text.substring(dot + 1));
    }
  }
}
