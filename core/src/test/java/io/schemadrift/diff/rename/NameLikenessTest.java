package io.schemadrift.diff.rename;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NameLikenessTest {
  @ParameterizedTest
  @CsvSource({
    "userName, USER_NAME, 1",
    "HTTPStatus, http_status, 1",
    "username, user_name, 1",
    "tag, tags, 0.95",
    "box, boxes, 0.95",
    "city, cities, 0.95",
    "adress, address, 0.85",
    "lenght, length, 0.85",
    "desc, description, 0.8",
    "qty, quantity, 0.8",
    "yr, year, 0.8",
    "dob, date_of_birth, 0.8",
    "created, creation, 0.7",
    "phone, telephone, 0.7",
    "price, unit_price, 0.833",
    "user_id, shop_id, 0.231",
    "id, shop_id, 0.438",
    "名前, 名前_新, 0.833",
    "len, length, 0.8",
    "date, update, 0.7",
    "form, from, 0.85",
    "colr, color, 0.85",
    "ratio, radio, 0.85",
    "key, akey, 0.7",
    "day, birthday, 0.7",
    "age, page, 0",
    "end, trend, 0",
    "id, paid, 0",
    "fair, hair, 0",
    "trail, tails, 0",
    "mss, months, 0",
    "cost, cast, 0",
    "cat, coast, 0",
    "dt, dates, 0",
    "revenue, cost, 0",
    "12345, 12346, 0",
    "_, a, 0"
  })
  void namesAreAlikeBySpelling(String first, String second, double expected) {
    assertThat(NameLikeness.between(first, second)).isCloseTo(expected, within(0.001));
    assertThat(NameLikeness.between(second, first)).isCloseTo(expected, within(0.001));
  }

  @Test
  void namesSplitAtCaseDigitsAndPunctuation() {
    assertThat(NameWords.of("__XMLFile2of3.size"))
        .containsExactly("xml", "file", "2", "of", "3", "size");
  }
}
