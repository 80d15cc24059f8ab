package io.schemadrift.jdbc.randomddl;

import static io.schemadrift.jdbc.randomddl.DdlDialect.Operation.ADD_CONSTRAINT;
import static io.schemadrift.jdbc.randomddl.DdlDialect.Operation.COMMENT_ON_COLUMN;
import static io.schemadrift.jdbc.randomddl.DdlDialect.Operation.COMMENT_ON_TABLE;
import static io.schemadrift.jdbc.randomddl.DdlDialect.Operation.CREATE_SCHEMA;
import static io.schemadrift.jdbc.randomddl.DdlDialect.Operation.DROP_DEFAULT;
import static io.schemadrift.jdbc.randomddl.DdlDialect.Operation.DROP_FOREIGN_KEY;
import static io.schemadrift.jdbc.randomddl.DdlDialect.Operation.DROP_INDEX;
import static io.schemadrift.jdbc.randomddl.DdlDialect.Operation.DROP_NOT_NULL;
import static io.schemadrift.jdbc.randomddl.DdlDialect.Operation.DROP_PRIMARY_KEY;
import static io.schemadrift.jdbc.randomddl.DdlDialect.Operation.DROP_SCHEMA;
import static io.schemadrift.jdbc.randomddl.DdlDialect.Operation.DROP_UNIQUE_OR_CHECK;
import static io.schemadrift.jdbc.randomddl.DdlDialect.Operation.LENGTHEN_TEXT;
import static io.schemadrift.jdbc.randomddl.DdlDialect.Operation.RENAME_COLUMN;
import static io.schemadrift.jdbc.randomddl.DdlDialect.Operation.RENAME_TABLE;
import static io.schemadrift.jdbc.randomddl.DdlDialect.Operation.RETYPE_NUMBER;
import static io.schemadrift.jdbc.randomddl.DdlDialect.Operation.SET_DEFAULT;
import static io.schemadrift.jdbc.randomddl.DdlDialect.Operation.SET_NOT_NULL;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * How an engine spells each operation of {@link RandomDdl}, and what its reader sees. In a template
 * {@code {t}} is the table, {@code {c}} the column, {@code {def}} its definition and {@code {x}}
 * the name or value that the operation brings.
 */
final class DdlDialect {
  /** The engine cannot alter this, so the table is dropped and created again. */
  static final String REBUILD = "rebuild";

  enum Operation {
    CREATE_TABLE(REBUILD),
    DROP_TABLE("DROP TABLE {t}"),
    RENAME_TABLE("ALTER TABLE {t} RENAME TO {x}"),
    COMMENT_ON_TABLE("COMMENT ON TABLE {t} IS '{x}'"),
    ADD_COLUMN("ALTER TABLE {t} ADD COLUMN {def}"),
    DROP_COLUMN("ALTER TABLE {t} DROP COLUMN {c}"),
    RENAME_COLUMN("ALTER TABLE {t} RENAME COLUMN {x} TO {c}"),
    RETYPE_NUMBER("ALTER TABLE {t} ALTER COLUMN {c} SET DATA TYPE {x}"),
    LENGTHEN_TEXT("ALTER TABLE {t} ALTER COLUMN {c} SET DATA TYPE {x}"),
    SET_NOT_NULL("ALTER TABLE {t} ALTER COLUMN {c} SET NOT NULL"),
    DROP_NOT_NULL("ALTER TABLE {t} ALTER COLUMN {c} DROP NOT NULL"),
    SET_DEFAULT("ALTER TABLE {t} ALTER COLUMN {c} SET DEFAULT {x}"),
    DROP_DEFAULT("ALTER TABLE {t} ALTER COLUMN {c} DROP DEFAULT"),
    COMMENT_ON_COLUMN("COMMENT ON COLUMN {t}.{c} IS '{x}'"),
    ADD_CONSTRAINT("ALTER TABLE {t} ADD {x}"),
    DROP_PRIMARY_KEY("ALTER TABLE {t} DROP CONSTRAINT {x}"),
    DROP_FOREIGN_KEY("ALTER TABLE {t} DROP CONSTRAINT {x}"),
    DROP_UNIQUE_OR_CHECK("ALTER TABLE {t} DROP CONSTRAINT {x}"),
    CREATE_INDEX("CREATE INDEX {x} ON {t} ({c})"),
    DROP_INDEX("DROP INDEX {x}"),
    REPLACE_INDEX(""),
    CREATE_VIEW(""),
    REDEFINE_VIEW(""),
    DROP_VIEW(""),
    CREATE_SCHEMA("CREATE SCHEMA {x}"),
    DROP_SCHEMA("DROP SCHEMA {x}"),
    WRITE_ROWS("INSERT INTO anchor VALUES ({x})"),
    UNDONE_TABLE("CREATE TABLE {x} (a INT PRIMARY KEY); DROP TABLE {x}");

    private final String standard;

    Operation(String standard) {
      this.standard = standard;
    }
  }

  private final Map<Operation, String> templates = new HashMap<>();
  private boolean identities;
  private boolean readsSqlText = true;
  private boolean rebuildsKeyedTables;

  private DdlDialect() {
    for (Operation operation : Operation.values()) {
      templates.put(operation, operation.standard);
    }
  }

  static DdlDialect h2() {
    return new DdlDialect();
  }

  static DdlDialect postgresql() {
    DdlDialect dialect = new DdlDialect();
    dialect.identities = true;
    return dialect;
  }

  static DdlDialect mysql() {
    return new DdlDialect()
        .spell("ALTER TABLE {t} COMMENT '{x}'", COMMENT_ON_TABLE)
        .spell(
            "ALTER TABLE {t} MODIFY {def}{comment}",
            RETYPE_NUMBER,
            LENGTHEN_TEXT,
            SET_NOT_NULL,
            DROP_NOT_NULL,
            // MySQL's own DROP DEFAULT takes even null away, and the next MODIFY brings that back.
            DROP_DEFAULT,
            COMMENT_ON_COLUMN)
        .spell("ALTER TABLE {t} DROP PRIMARY KEY", DROP_PRIMARY_KEY)
        .spell("ALTER TABLE {t} DROP FOREIGN KEY {x}; DROP INDEX {x} ON {t}", DROP_FOREIGN_KEY)
        .spell("DROP INDEX {x} ON {t}", DROP_INDEX)
        .lack(CREATE_SCHEMA, DROP_SCHEMA);
  }

  static DdlDialect sqlite() {
    return new DdlDialect()
        .spell(
            REBUILD,
            RETYPE_NUMBER,
            LENGTHEN_TEXT,
            SET_NOT_NULL,
            DROP_NOT_NULL,
            SET_DEFAULT,
            DROP_DEFAULT)
        .rebuildForConstraints()
        .lack(COMMENT_ON_TABLE, COMMENT_ON_COLUMN, CREATE_SCHEMA, DROP_SCHEMA);
  }

  static DdlDialect duckDb() {
    DdlDialect dialect = new DdlDialect().rebuildForConstraints().lack(LENGTHEN_TEXT);
    dialect.rebuildsKeyedTables = true;
    return dialect;
  }

  static DdlDialect hsqldb() {
    return new DdlDialect()
        .spell("ALTER TABLE {t} ALTER COLUMN {x} RENAME TO {c}", RENAME_COLUMN)
        .spell("ALTER TABLE {t} ALTER COLUMN {c} SET NULL", DROP_NOT_NULL)
        .throughMetaData();
  }

  static DdlDialect derby() {
    return new DdlDialect()
        .spell("RENAME TABLE {t} TO {x}", RENAME_TABLE)
        .spell("RENAME COLUMN {t}.{x} TO {c}", RENAME_COLUMN)
        .spell(REBUILD, RETYPE_NUMBER)
        .spell("DROP SCHEMA {x} RESTRICT", DROP_SCHEMA)
        .lack(COMMENT_ON_TABLE, COMMENT_ON_COLUMN)
        .throughMetaData();
  }

  private DdlDialect spell(String template, Operation... operations) {
    Arrays.stream(operations).forEach(operation -> templates.put(operation, template));
    return this;
  }

  private DdlDialect lack(Operation... operations) {
    Arrays.stream(operations).forEach(templates::remove);
    return this;
  }

  private DdlDialect rebuildForConstraints() {
    return spell(REBUILD, ADD_CONSTRAINT, DROP_PRIMARY_KEY, DROP_FOREIGN_KEY, DROP_UNIQUE_OR_CHECK);
  }

  private DdlDialect throughMetaData() {
    readsSqlText = false;
    return this;
  }

  List<Operation> operations() {
    return templates.keySet().stream().sorted().toList();
  }

  String template(Operation operation, boolean tableHasKeys) {
    String template = templates.get(operation);
    boolean alters = template.startsWith("ALTER") || template.startsWith("COMMENT");
    return rebuildsKeyedTables && tableHasKeys && alters ? REBUILD : template;
  }

  /** Whether every rename is known for certain. */
  boolean hasIdentities() {
    return identities;
  }

  /** Whether the reader sees checks and the queries of views. */
  boolean readsSqlText() {
    return readsSqlText;
  }
}
