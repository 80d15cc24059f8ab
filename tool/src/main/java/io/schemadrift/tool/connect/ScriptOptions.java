package io.schemadrift.tool.connect;

import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * How SQL scripts are run.
 *
 * @param scratch an embedded engine's name, a server's URL or a variable that holds one
 * @param placeholders the value of each placeholder
 * @param beside the command's other sources, whose embedded engine serves if none is named
 * @param warn is told if the scripts run on another engine than those
 */
public record ScriptOptions(
    @Nullable String scratch,
    Map<String, String> placeholders,
    List<String> beside,
    Consumer<String> warn) {
  /** For scripts that are compared with no other source. */
  public static ScriptOptions of(@Nullable String scratch, Map<String, String> placeholders) {
    return new ScriptOptions(scratch, placeholders, List.of(), text -> {});
  }
}
