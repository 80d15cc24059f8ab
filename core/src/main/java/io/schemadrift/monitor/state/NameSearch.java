package io.schemadrift.monitor.state;

import io.schemadrift.model.TableName;
import io.schemadrift.model.names.Glob;
import io.schemadrift.model.names.Names;
import java.util.stream.Stream;

/** What someone typed to find tables: a part of a name, or a glob, in any letter case. */
public final class NameSearch {
  private final String part;
  private final Glob glob;
  private final long dots;
  private final QualifiedNames names;

  public NameSearch(String text, QualifiedNames names) {
    part = Names.fold(text.strip());
    glob = Glob.of(text.strip());
    dots = text.chars().filter(c -> c == '.').count();
    this.names = names;
  }

  public boolean finds(TrackedAsset asset) {
    return part.equals(asset.id().toString()) || finds(asset.name().schema(), asset.name().table());
  }

  /** The name is empty for the schema itself. */
  public boolean finds(String schema, String name) {
    return spellings(schema, name)
        .anyMatch(spelling -> Names.fold(spelling).contains(part) || glob.matches(spelling));
  }

  /** Only those with as many parts as the text, or a monitor's name would find all its tables. */
  private Stream<String> spellings(String schema, String name) {
    if (dots == 0) {
      return Stream.of(name, schema);
    }
    String plain = schema + "." + name;
    String quoted = name.isEmpty() ? plain : TableName.of(schema, name).toString();
    return dots == 1
        ? Stream.of(name, plain, quoted)
        : Stream.of(name, plain, quoted, names.prefix() + quoted, names.unquotedPrefix() + plain);
  }
}
