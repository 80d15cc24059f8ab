package io.schemadrift.tool;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.schemadrift.tool.text.Json;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Calls a server on loopback. */
public record Client(int port, String token) {
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  public record Answer(int status, HttpResponse<String> response) {
    public JsonNode json() {
      return Json.parse(response.body());
    }

    public JsonNode ok() {
      assertThat(status).as(response.body()).isEqualTo(200);
      return json();
    }

    public String header(String name) {
      return response.headers().firstValue(name).orElse("");
    }

    public Answer isError(int expected, String code, String words) {
      assertThat(status).as(response.body()).isEqualTo(expected);
      assertThat(header("Content-Type")).startsWith("application/json");
      assertThat(header("X-Content-Type-Options")).isEqualTo("nosniff");
      assertThat(json().at("/error/code").asText()).isEqualTo(code);
      assertThat(json().at("/error/message").asText()).contains(words);
      return this;
    }
  }

  public Answer get(String path) {
    return send("GET", path, "");
  }

  public Answer post(String path) {
    return send("POST", path, "");
  }

  /** A path without a leading slash lies under the API's base. */
  public Answer send(String method, String path, String body) {
    URI uri =
        URI.create(
            "http://127.0.0.1:"
                + port
                + (path.startsWith("/") ? "" : "/api/v1/sdk/schema/")
                + path);
    HttpRequest.Builder request =
        HttpRequest.newBuilder(uri)
            .timeout(Duration.ofMinutes(1))
            .method(method, HttpRequest.BodyPublishers.ofString(body));
    if (token != null) {
      request.header("Authorization", "Bearer " + token);
    }
    HttpResponse<String> response =
        HTTP.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString()).join();
    return new Answer(response.statusCode(), response);
  }

  /** One field of each item of an array. */
  public static List<String> each(JsonNode array, String field) {
    List<String> values = new ArrayList<>();
    array.forEach(item -> values.add(item.get(field).asText()));
    return values;
  }
}
