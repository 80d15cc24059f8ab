package io.schemadrift.tool.notify;

import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.monitor.DeliveryException;
import java.net.http.HttpHeaders;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RejectionsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      400 | invalid_payload     | ''                               | ''                            | SET_ASIDE | 0
      422 | ''                  | ''                               | ''                            | SET_ASIDE | 0
      409 | ''                  | ''                               | ''                            | SET_ASIDE | 0
      413 | ''                  | ''                               | ''                            | SPLIT     | 0
      413 | ''                  | 5                                | ''                            | RETRY     | 5
      400 | invalid_token       | ''                               | ''                            | RETRY     | 0
      301 | ''                  | ''                               | ''                            | RETRY     | 0
      401 | ''                  | ''                               | ''                            | RETRY     | 0
      403 | action_prohibited   | ''                               | ''                            | RETRY     | 0
      404 | no_service          | ''                               | ''                            | RETRY     | 0
      410 | channel_is_archived | ''                               | ''                            | RETRY     | 0
      500 | rollup_error        | ''                               | ''                            | RETRY     | 0
      429 | ''                  | 30                               | ''                            | RETRY     | 30
      429 | ''                  | 99999999999999999999999          | ''                            | RETRY     | 3600
      429 | ''                  | soon                             | ''                            | RETRY     | 0
      503 | ''                  | Tue, 01 Jan 2030 00:01:00 GMT    | ''                            | RETRY     | 60
      503 | ''                  | Tuesday, 01-Jan-30 00:01:00 GMT  | ''                            | RETRY     | 60
      503 | ''                  | Tue Jan  1 00:01:00 2030         | ''                            | RETRY     | 60
      503 | ''                  | Tue, 01 Jan 2030 00:01:00 GMT    | Tue, 01 Jan 2030 00:00:50 GMT | RETRY     | 10
      503 | ''                  | Mon, 31 Dec 2029 00:00:00 GMT    | ''                            | RETRY     | 0
      503 | ''                  | Wed, 02 Jan 2030 00:00:00 GMT    | ''                            | RETRY     | 3600
      """)
  void anAnswerSaysWhatToDoAndWhen(
      int status,
      String body,
      String retryAfter,
      String date,
      DeliveryException.Remedy remedy,
      long seconds) {
    HttpHeaders headers =
        HttpHeaders.of(
            Map.of("retry-after", List.of(retryAfter), "date", List.of(date)), (k, v) -> true);
    DeliveryException rejection =
        Rejections.of(status, headers, body, "why", Instant.parse("2030-01-01T00:00:00Z"));
    assertThat(rejection.remedy()).isEqualTo(remedy);
    assertThat(rejection.pause()).hasSeconds(seconds);
  }
}
