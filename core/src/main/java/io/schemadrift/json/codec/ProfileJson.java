package io.schemadrift.json.codec;

import io.schemadrift.json.document.JsonOutput;
import io.schemadrift.json.tree.Node;
import io.schemadrift.model.ColumnProfile;
import java.io.IOException;
import java.util.List;
import java.util.OptionalDouble;

/** A column's profile, on one line. */
final class ProfileJson {
  static final List<String> KEYS =
      List.of("rows", "null_share", "distinct_share", "mean_length", "magnitude");

  private ProfileJson() {}

  static void write(JsonOutput out, ColumnProfile profile) throws IOException {
    out.startLine().key("rows").number(profile.rows());
    out.key("null_share").fraction(profile.nullShare());
    figure(out, "distinct_share", profile.distinctShare());
    figure(out, "mean_length", profile.meanLength());
    figure(out, "magnitude", profile.magnitude());
    out.endObject();
  }

  private static void figure(JsonOutput out, String key, OptionalDouble value) throws IOException {
    if (value.isPresent()) {
      out.key(key).fraction(value.getAsDouble());
    }
  }

  static ColumnProfile read(Node json) {
    long rows = json.object(KEYS).get("rows").wholeNumber(1, Long.MAX_VALUE);
    return json.build(
        () -> {
          ColumnProfile.Builder profile =
              ColumnProfile.builder(rows, json.get("null_share").number());
          json.find("distinct_share").map(Node::number).ifPresent(profile::distinctShare);
          json.find("mean_length").map(Node::number).ifPresent(profile::meanLength);
          json.find("magnitude").map(Node::number).ifPresent(profile::magnitude);
          return profile.build();
        });
  }
}
