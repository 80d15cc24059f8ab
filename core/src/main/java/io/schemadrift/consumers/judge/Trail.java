package io.schemadrift.consumers.judge;

import java.io.Serializable;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The names that a change has passed. Trails share their starts, so a long chain stays cheap. */
public final class Trail extends AbstractList<String> implements Serializable {
  static final Trail NONE = new Trail(null, "", 0);
  private static final long serialVersionUID = 1;

  private final @Nullable Trail start;
  private final String last;
  private final int size;

  private Trail(@Nullable Trail start, String last, int size) {
    this.start = start;
    this.last = last;
    this.size = size;
  }

  Trail then(String name) {
    return new Trail(this, name, size + 1);
  }

  @Override
  public String get(int index) {
    return Objects.checkIndex(index, size) == size - 1 ? last : names().get(index);
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public Iterator<String> iterator() {
    return names().iterator();
  }

  private List<String> names() {
    String[] names = new String[size];
    for (Trail step = this; step.start != null; step = step.start) {
      names[step.size - 1] = step.last;
    }
    return List.copyOf(Arrays.asList(names));
  }

  private Object writeReplace() {
    return names();
  }
}
