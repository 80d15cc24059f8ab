package io.schemadrift.tool.notify;

import com.fasterxml.jackson.databind.JsonNode;
import io.schemadrift.monitor.ChangeBatch;
import io.schemadrift.monitor.FeedEntry;
import java.util.List;

/** The form in which one kind of receiver is told. */
interface Wording {
  /** The message for those entries of a batch that the notification wants. */
  JsonNode changes(ChangeBatch batch, List<FeedEntry> entries);

  JsonNode scans(ScanAlert alert);
}
