package io.schemadrift.monitor.delivery;

import io.schemadrift.monitor.state.RecordedChange;
import java.util.List;

/**
 * A scan's entries, or a half of them, or a half of that. The cuts depend on nothing but the scan,
 * so every try and every process comes to the same parts and the same ids.
 */
public record Part(List<RecordedChange> scan, List<RecordedChange> entries) {
  static Part whole(List<RecordedChange> scan) {
    return new Part(scan, scan);
  }

  public String id() {
    String scanId = scan.get(0).scan().id();
    return entries.size() == scan.size() ? scanId : scanId + "-" + first() + "-" + last();
  }

  long first() {
    return entries.get(0).sequence();
  }

  long last() {
    return entries.get(entries.size() - 1).sequence();
  }

  List<Part> halves() {
    int middle = entries.size() / 2;
    return List.of(
        new Part(scan, entries.subList(0, middle)),
        new Part(scan, entries.subList(middle, entries.size())));
  }
}
