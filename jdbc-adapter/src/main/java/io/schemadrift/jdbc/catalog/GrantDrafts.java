package io.schemadrift.jdbc.catalog;

import io.schemadrift.model.ObjectAttribute;
import io.schemadrift.model.ObjectKind;
import io.schemadrift.model.SchemaObject;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gathers privileges, which catalogs list one a row, into a grant for each role and thing. */
public final class GrantDrafts {
  private final Map<SchemaObject, List<String>> privileges = new LinkedHashMap<>();

  /** Starts a grant on an object. */
  public static SchemaObject.Builder on(SchemaObject target, String role) {
    return SchemaObject.builder(ObjectKind.GRANT, target.schema(), role)
        .signature(target.displayName());
  }

  /** Notes that a grant has a privilege, on the whole thing or on a part such as a column. */
  public void add(
      SchemaObject.Builder grant, String privilege, @Nullable String part, boolean grantable) {
    String text =
        privilege.strip().toLowerCase(Locale.ROOT) + (part == null ? "" : " (" + part + ")");
    List<String> own = of(grant);
    own.add(text);
    if (grantable) {
      own.add("grant option for " + text);
    }
  }

  /** The privileges of a grant, which stands from now on even if it has none. */
  public List<String> of(SchemaObject.Builder grant) {
    return privileges.computeIfAbsent(grant.build(), key -> new ArrayList<>());
  }

  public void addTo(CatalogDraft catalog) {
    privileges.forEach(
        (grant, all) ->
            catalog.addObject(
                grant.toBuilder().attribute(ObjectAttribute.PRIVILEGES, all).build()));
  }
}
