package io.schemadrift.sql.run;

import io.schemadrift.model.Fact;
import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.TablePattern;
import io.schemadrift.model.Warning;
import io.schemadrift.model.names.MigrationTables;
import io.schemadrift.model.rewrite.PortableForm;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A scratch database's snapshot without its ids and its random name, which differ in each run. */
public final class ScratchForm extends PortableForm {
  private static final String NAMELESS = "main";

  private final Pattern random;
  private final String name;

  private ScratchForm(String random, String name) {
    super(Optional.empty(), text -> text);
    this.random = Pattern.compile(random, Pattern.CASE_INSENSITIVE);
    this.name = name;
  }

  /**
   * On MySQL the database is the one schema. It gets the name that the scripts give it, or else the
   * one that the scope does.
   */
  public static Snapshot of(Snapshot read, String random, Optional<String> declared, Scope scope) {
    ScratchForm form = new ScratchForm(random, declared.or(() -> namedIn(scope)).orElse(NAMELESS));
    // The portable form would give that schema a name of its own choice.
    Snapshot portable =
        read.isSchemaless() && read.schemas().contains(random) ? read : read.portable();
    Snapshot.Builder copy =
        form.frame(portable)
            .scope(portable.scope())
            .engineVersion(read.engineVersion().orElse(null));
    portable.systemSchemas().forEach(copy::systemSchema);
    portable.unlistedTables().forEach(table -> copy.unlistedTable(form.name(table)));
    portable.warnings().forEach(warning -> copy.warning(form.renamed(warning)));
    return copy.tables(portable.tables().stream().map(form::table).toList())
        .objects(portable.objectKinds(), portable.objects().stream().map(form::object).toList())
        .build()
        .restrict(scope.exclude(historiesLacking(read)));
  }

  /** A tool would have made its table, so that is unknown here, and not absent. */
  private static String[] historiesLacking(Snapshot read) {
    return MigrationTables.OF_ANY_TOOL.stream()
        .filter(
            name ->
                read.tables().stream()
                    .noneMatch(table -> table.name().table().equalsIgnoreCase(name)))
        .toArray(String[]::new);
  }

  /** pg_dump fills a materialized view only with the rows, but an empty one would seem broken. */
  public static Snapshot withViewsFilled(Snapshot dumped) {
    return dumped.toBuilder()
        .tables(
            dumped.tables().stream()
                .map(
                    table ->
                        table.kind() == Table.Kind.MATERIALIZED_VIEW
                            ? table.toBuilder().fact(Fact.VIEW_ERROR, null).build()
                            : table)
                .toList())
        .build();
  }

  private static Optional<String> namedIn(Scope scope) {
    return scope.includes().stream()
        .map(TablePattern::toString)
        .filter(pattern -> pattern.contains("."))
        .map(pattern -> pattern.substring(0, pattern.indexOf('.')).replace("\"", ""))
        .filter(scope::namesSchema)
        .findFirst();
  }

  private Warning renamed(Warning warning) {
    String message = sql(warning.message());
    return warning
        .table()
        .map(table -> Warning.of(warning.code(), name(table), message))
        .orElseGet(() -> Warning.of(warning.code(), message));
  }

  @Override
  protected String schema(String schema) {
    return sql(schema);
  }

  @Override
  protected String sql(String text) {
    return random.matcher(text).replaceAll(Matcher.quoteReplacement(name));
  }

  @Override
  protected String comment(String text) {
    return sql(text);
  }
}
