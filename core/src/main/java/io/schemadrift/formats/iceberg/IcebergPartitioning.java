package io.schemadrift.formats.iceberg;

import io.schemadrift.formats.mapping.Limits;
import io.schemadrift.json.tree.Node;
import io.schemadrift.model.Observed;
import io.schemadrift.model.sql.Quotes;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Writes a table's current partition spec as SQL text, such as {@code bucket(16, "id")}. */
public final class IcebergPartitioning {
  private static final Pattern TRANSFORM = Pattern.compile("(\\w{1,100})(?:\\[(\\d{1,10})])?");

  private IcebergPartitioning() {}

  public static Observed<String> of(Node metadata, IcebergFields fields) {
    Node spec;
    if (metadata.has("partition-specs")) {
      spec =
          IcebergMetadata.chosen(
                  metadata.get("partition-specs"), "spec-id", metadata.get("default-spec-id"))
              .get("fields");
    } else if (metadata.has("partition-spec")) {
      spec = metadata.get("partition-spec");
    } else {
      return Observed.unknown();
    }
    StringJoiner key = new StringJoiner(", ");
    for (Node field : spec.items()) {
      // Format version 1 keeps a dropped partition field, with this transform.
      if (!field.says("transform", "void")) {
        key.add(term(field, fields));
        if (key.length() > Limits.STRING_LENGTH) {
          throw field.error("the partition spec is too long");
        }
      }
    }
    return Observed.of(key.length() == 0 ? null : key.toString());
  }

  private static String term(Node field, IcebergFields fields) {
    Matcher transform = TRANSFORM.matcher(field.get("transform").string());
    if (!transform.matches()) {
      throw field.get("transform").unexpected("a transform such as day or bucket[16]");
    }
    List<Node> ids =
        field.has("source-ids") ? field.get("source-ids").items() : List.of(field.get("source-id"));
    String sources =
        ids.stream()
            .map(fields::pathOf)
            .distinct()
            .map(path -> path.stream().map(Quotes::name).collect(Collectors.joining(".")))
            .collect(Collectors.joining(", "));
    if (transform.group(1).equals("identity")) {
      return sources;
    }
    String width = transform.group(2) == null ? "" : transform.group(2) + ", ";
    return transform.group(1) + "(" + width + sources + ")";
  }
}
