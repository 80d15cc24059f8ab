package io.schemadrift.json;

import io.schemadrift.diff.LoadCheck;
import io.schemadrift.follow.Plan;
import io.schemadrift.json.codec.LoadWriter;
import io.schemadrift.json.document.JsonFormat;

/** A load check or a plan as JSON for programs. Nothing reads it back. */
public final class LoadJson {
  private LoadJson() {}

  /** The tables that were checked, and the problems. */
  public static String write(LoadCheck check) {
    return JsonFormat.writeOnly("load_check", 2, check, LoadWriter::check);
  }

  /** The steps with their statements, and the refusals. */
  public static String write(Plan plan) {
    return JsonFormat.writeOnly("plan", 2, plan, LoadWriter::plan);
  }
}
