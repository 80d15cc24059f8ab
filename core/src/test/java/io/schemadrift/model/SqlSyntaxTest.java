package io.schemadrift.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

/** Values that no engine gave. The JDBC module has the engines judge those that they give. */
class SqlSyntaxTest {
  private static final TableName TABLE = TableName.of("my.shop", "a\"b`c");

  @Test
  void aNameKeepsWhatItHolds() {
    assertThat(TABLE.toSql()).isEqualTo("\"my.shop\".\"a\"\"b`c\"");
    assertThat(TABLE.toSql(SqlSyntax.of("MySQL"))).isEqualTo("`my.shop`.`a\"b``c`");
    assertThat(TableName.of("", "t").toSql(SqlSyntax.of("other"))).isEqualTo("\"t\"");
  }

  @Test
  void aTypeSpellsOutItsFieldsAndLabels() {
    DataType labels = DataType.builder("enum").labels(List.of("it's", "a\\")).build();
    DataType nested =
        DataType.structOf(
            Column.of("from", DataType.arrayOf(labels)),
            Column.of("a.b", DataType.mapOf(DataType.parse("text"), DataType.parse("int"))));
    assertThat(nested.toSql())
        .isEqualTo("STRUCT(\"from\" ENUM('it''s', 'a\\')[], \"a.b\" MAP(text, int))");
    assertThat(labels.toSql(SqlSyntax.MYSQL)).isEqualTo("ENUM('it''s', 'a\\\\')");
    assertThat(DataType.parse("array<struct<order:int>>").toSql(SqlSyntax.H2))
        .isEqualTo("ROW(\"order\" int) ARRAY");
  }

  @Test
  void aCollationIsWrittenOnce() {
    assertThat(DataType.parse("text collate \"C\"").toSql()).isEqualTo("text collate \"C\"");
  }

  @Test
  void aConstraintLeavesOutWhatIsUnknown() {
    assertThat(Constraint.foreignKey(List.of("order"), TableName.of("s", "t"), List.of()).toSql())
        .isEqualTo("FOREIGN KEY (\"order\") REFERENCES \"s\".\"t\"");
    assertThat(Constraint.check("\"a b\" <> '\\'").toSql(SqlSyntax.MARIADB))
        .isEqualTo("CHECK (`a b` <> '\\\\')");
  }

  @Test
  void anIndexWithoutANameGetsOneOfItsOwn() {
    String sql = Index.on("a").toSql(TableName.of("s", "t"));
    assertThat(sql).matches("CREATE INDEX \"index_\\w+\" ON \"s\".\"t\" \\(\"a\"\\)");
    assertThat(Index.on("b").toSql(TableName.of("s", "t")))
        .doesNotStartWith(sql.substring(0, sql.indexOf(" ON ")));
  }
}
