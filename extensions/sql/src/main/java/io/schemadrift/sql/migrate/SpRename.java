package io.schemadrift.sql.migrate;

import io.schemadrift.model.names.Names;
import io.schemadrift.model.sql.SqlToken;
import io.schemadrift.sql.text.Dialect;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Reads a call of SQL Server's {@code sp_rename}, whose names are inside strings. */
final class SpRename {
  private static final List<String> PARAMETERS = List.of("objname", "newname", "objtype");
  private static final Pattern PART = Pattern.compile("\\[((?:[^]]|]])*+)]|\"([^\"]*+)\"|([^.]++)");

  private SpRename() {}

  /**
   * Reads what follows {@code sp_rename}.
   *
   * @return false if a variable holds a name
   */
  static boolean read(Words call, boolean optional, Steps steps) {
    Map<String, String> arguments = new HashMap<>();
    boolean computed = false;
    call.skip("(");
    int place = 0;
    do {
      String parameter = place < PARAMETERS.size() ? PARAMETERS.get(place++) : "";
      if (call.peek(2).is("=") && call.skip("@")) {
        parameter = call.take().lower();
        call.take();
      }
      if (call.peek(1).kind() == SqlToken.Kind.STRING) {
        call.skip("n");
      }
      if (!PARAMETERS.contains(parameter)
          || !(Words.isName(call.peek(0)) || call.peek(0).is("@"))) {
        throw call.unreadable("sp_rename takes @objname, @newname and @objtype");
      }
      computed |= call.skip("@");
      arguments.put(parameter, call.take().text());
    } while (call.skip(","));

    String name = arguments.get("objname");
    String newName = arguments.get("newname");
    if (name == null || newName == null || name.isBlank()) {
      throw call.unreadable("sp_rename needs an old name and a new name");
    }
    String type = Names.fold(arguments.getOrDefault("objtype", ""));
    if (!List.of("", "column", "object").contains(type)) {
      return true;
    } else if (computed) {
      return false;
    }
    Dialect dialect = call.script().dialect();
    List<String> path =
        PART.matcher(name).results().map(part -> dialect.key(unquoted(part), false)).toList();
    String to = dialect.key(newName, false);
    int last = path.size() - 1;
    if (last < (type.equals("column") ? 1 : 0)) {
      throw call.unreadable("sp_rename needs the table's name");
    }
    // Without a type, the name may also be that of a key or an index.
    if (type.equals("column")
        || (type.isEmpty() && last > 0 && !steps.isSchema(path.get(last - 1)))) {
      Name table = steps.name(path.subList(0, last));
      steps.add(
          new Step.RenameColumns(table, Map.of(List.of(path.get(last)), to)),
          optional || type.isEmpty());
    } else {
      steps.add(steps.move(steps.name(path), List.of(to)), optional);
    }
    return true;
  }

  private static String unquoted(MatchResult part) {
    return part.group(1) != null
        ? part.group(1).replace("]]", "]")
        : Objects.requireNonNullElse(part.group(2), part.group());
  }
}
