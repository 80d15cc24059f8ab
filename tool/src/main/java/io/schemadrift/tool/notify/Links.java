package io.schemadrift.tool.notify;

import io.schemadrift.monitor.FeedEntry;
import java.util.Optional;

/**
 * Links to the page of {@code serve}.
 *
 * @param page its address with a final slash, if the notification has one
 */
record Links(Optional<String> page) {
  Optional<String> to(FeedEntry entry) {
    return page.map(base -> base + "#change=" + entry.id());
  }
}
