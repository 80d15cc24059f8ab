package io.schemadrift.examples.monitor;

import io.schemadrift.monitor.ChangeBatch;
import io.schemadrift.monitor.ChangeListener;
import io.schemadrift.monitor.FeedEntry;

/** Prints each new column whose name suggests personal data. */
public final class SensitiveColumns implements ChangeListener {
  @Override
  public void onChanges(ChangeBatch batch) {
    for (FeedEntry entry : batch.entries()) {
      for (String column : entry.change().newColumns("*email*", "*ssn*", "*password*")) {
        System.out.println("Review " + column + " in " + entry.qualifiedName());
      }
    }
  }
}
