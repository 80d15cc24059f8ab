package io.schemadrift.consumers;

import io.schemadrift.diff.Change;
import io.schemadrift.diff.Impact;
import java.io.Serializable;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A consumer that a diff breaks or puts at risk. */
public final class Affected implements Serializable {
  private static final long serialVersionUID = 1;

  private final String name;
  private final @Nullable String file;
  private final List<Cause> causes;

  private Affected(String name, @Nullable String file, List<Cause> causes) {
    if (causes.isEmpty()) {
      throw new IllegalArgumentException("The affected consumer " + name + " needs a cause");
    }
    this.name = Objects.requireNonNull(name, "name");
    this.file = file;
    this.causes = causes.stream().sorted(Comparator.comparing(Cause::impact).reversed()).toList();
  }

  /** An affected consumer from its parts, for code that stores them itself. */
  public static Affected of(String name, @Nullable String file, List<Cause> causes) {
    return new Affected(name, file, causes);
  }

  /** The consumer's name. */
  public String name() {
    return name;
  }

  /** The file that the consumer comes from. */
  public Optional<String> file() {
    return Optional.ofNullable(file);
  }

  /** Breaking if it fails. Risky if its result may change, or if that cannot be told. */
  public Impact impact() {
    return causes.get(0).impact();
  }

  /** The changes that reach it, worst first. */
  public List<Change> changes() {
    return causes.stream().map(Cause::change).toList();
  }

  /** The views and models between the changes and it, each after those that it reads. */
  public List<String> via() {
    return causes.stream().flatMap(cause -> cause.via().stream()).distinct().toList();
  }

  /** How each of the {@link #changes} reaches it. */
  public List<Cause> causes() {
    return causes;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Affected that
        && name.equals(that.name)
        && Objects.equals(file, that.file)
        && causes.equals(that.causes);
  }

  @Override
  public int hashCode() {
    return Objects.hash(name, file, causes);
  }

  @Override
  public String toString() {
    return impact() + " " + name + ": " + causes.get(0).reason();
  }
}
