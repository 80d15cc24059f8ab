package io.schemadrift.json;

import io.schemadrift.fleet.Fleet;
import io.schemadrift.json.codec.FleetWriter;

/** A fleet as JSON for programs. Nothing reads it back. */
public final class FleetJson {
  private FleetJson() {}

  /** The names of all members, and the changes of each odd group once, as JSON text. */
  public static String write(Fleet fleet) {
    return FleetWriter.text(fleet);
  }
}
