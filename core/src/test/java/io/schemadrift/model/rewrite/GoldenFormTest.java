package io.schemadrift.model.rewrite;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import org.junit.jupiter.api.Test;

class GoldenFormTest {
  @Test
  void sqlLosesOnlyTheDatabasesNameAndNumberedAliases() {
    GoldenForm form = new GoldenForm(Optional.of("shop"), true);
    assertThat(form.sql("U&'a\\000d\\000ab'")).isEqualTo("U&'a\\000ab'");
    assertThat(form.sql("shop.shop.shop, 'shop'.x, shop"))
        .isEqualTo("main.shop.shop, 'shop'.x, shop");
    assertThat(form.sql("select \"_7\".\"_7\", _9._3, _5, _7 from (a) \"_7\", (b) _9, (c) x"))
        .isEqualTo("select \"_0\".\"_7\", _1._3, _5, _7 from (a) \"_0\", (b) _1, (c) x");
  }
}
