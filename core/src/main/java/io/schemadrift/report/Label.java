package io.schemadrift.report;

/** What a report calls a change, worst first. */
enum Label {
  BREAKING,
  RISKY,
  SAFE,
  WAIVED
}
