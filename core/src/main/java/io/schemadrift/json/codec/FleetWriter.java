package io.schemadrift.json.codec;

import io.schemadrift.fleet.Fleet;
import io.schemadrift.fleet.FleetGroup;
import io.schemadrift.json.document.JsonFormat;
import io.schemadrift.json.document.JsonOutput;
import java.io.IOException;

/** The document of a fleet. */
public final class FleetWriter {
  private FleetWriter() {}

  public static String text(Fleet fleet) {
    return JsonFormat.writeOnly("fleet", 2, fleet, FleetWriter::write);
  }

  private static void write(JsonOutput out, Fleet fleet) throws IOException {
    out.key("summary").string(fleet.summary());
    out.key("reference").string(fleet.reference()).key("basis").word(fleet.basis());
    out.key("alike").list(fleet.alike(), JsonOutput::string);
    out.key("odd").lines(fleet.odd(), FleetWriter::group);
    out.key("warnings").lines(fleet.warnings(), WarningJson::write);
  }

  private static void group(JsonOutput out, FleetGroup group) throws IOException {
    out.startBlock().key("members").list(group.members(), JsonOutput::string);
    out.key("differences").lines(group.differences(), JsonOutput::string);
    DiffJson.write(out, group.diff());
    out.endObject();
  }
}
