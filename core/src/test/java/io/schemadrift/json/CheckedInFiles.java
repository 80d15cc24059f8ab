package io.schemadrift.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.schemadrift.json.document.JsonFormat;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** The files that are kept for each version of a format, and what they use between them. */
public final class CheckedInFiles {
  private static final String ADVICE = "A new key or word needs a new format version and its file";

  /** By the key that holds the object, itself or in an array. */
  private final Map<String, Set<String>> keys = new HashMap<>();

  /** By that key and their own, such as {@code tables.kind}. */
  private final Map<String, Set<String>> words = new HashMap<>();

  private CheckedInFiles() {}

  /**
   * Checks that each version has a file, such as {@code diff-v2.json} or {@code
   * diff-v2-objects.json}, and that each of them opens.
   */
  public static CheckedInFiles all(Class<?> beside, JsonFormat<?> format) throws IOException {
    CheckedInFiles all = new CheckedInFiles();
    Path folder = Path.of("src/test/resources", beside.getPackageName().replace('.', '/'));
    for (int version = 1; version <= format.version(); version++) {
      List<Path> files = new ArrayList<>();
      try (var found =
          Files.newDirectoryStream(folder, format.kind() + "-v" + version + "*.json")) {
        found.forEach(files::add);
      }
      assertThat(files).as("the files of version " + version).isNotEmpty();
      for (Path file : files) {
        JsonNode tree = new ObjectMapper().readTree(file.toFile());
        assertThat(tree.get("format_version").asInt()).isEqualTo(version);
        assertWrittenBack(format, file, version);
        all.collect("", "", tree);
      }
    }
    all.usesKeys(format.keys(), "");
    return all;
  }

  private static <T> void assertWrittenBack(JsonFormat<T> format, Path file, int version) {
    T value = format.read(file);
    String written = format.write(value);
    assertThat(written).as(file.toString()).contains("\"format_version\": " + version + ",");
    assertThat(format.read(written)).as(file.toString()).isEqualTo(value);
  }

  static String text(Class<?> beside, String name) throws IOException {
    return new String(bytes(beside, name), UTF_8);
  }

  public static String sha256(Class<?> beside, String name)
      throws IOException, NoSuchAlgorithmException {
    return HexFormat.of()
        .formatHex(MessageDigest.getInstance("SHA-256").digest(bytes(beside, name)));
  }

  private static byte[] bytes(Class<?> beside, String name) throws IOException {
    try (InputStream in = beside.getResourceAsStream(name)) {
      assertThat(in).as("the checked-in file " + name).isNotNull();
      return in.readAllBytes();
    }
  }

  private void collect(String holder, String key, JsonNode value) {
    if (value.isArray()) {
      value.forEach(element -> collect(holder, key, element));
    } else if (value.isObject()) {
      Set<String> used = keys.computeIfAbsent(key, k -> new HashSet<>());
      for (Map.Entry<String, JsonNode> member : value.properties()) {
        used.add(member.getKey());
        collect(key, member.getKey(), member.getValue());
      }
    } else {
      words.computeIfAbsent(holder + "." + key, k -> new HashSet<>()).add(value.asText());
    }
  }

  /** Checks that the objects under {@code holders} have all these keys between them. */
  public void usesKeys(List<String> all, String... holders) {
    assertThat(usedAt(keys, holders)).as(ADVICE).containsAll(all);
  }

  /** Checks that each constant's word stands in one of these places. */
  public void usesWords(Class<? extends Enum<?>> type, String... places) {
    assertThat(usedAt(words, places))
        .as(ADVICE)
        .containsAll(
            Arrays.stream(type.getEnumConstants())
                .map(constant -> constant.name().toLowerCase(Locale.ROOT))
                .toList());
  }

  private static List<String> usedAt(Map<String, Set<String>> used, String... places) {
    return Arrays.stream(places).flatMap(at -> used.getOrDefault(at, Set.of()).stream()).toList();
  }
}
