package io.schemadrift.sql.dbt;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import io.schemadrift.text.Printable;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;

/**
 * What a dbt {@code manifest.json} says about the data's flow. Tests and disabled nodes are left
 * out.
 *
 * @param adapter dbt's name for the engine, such as {@code postgres}; empty if it is not given
 * @param nodes in the file's order
 */
public record DbtManifest(String adapter, List<DbtNode> nodes) {
  public DbtManifest {
    nodes = List.copyOf(nodes);
  }

  /**
   * Reads a manifest of version 10 to 12.
   *
   * @throws UncheckedIOException if the file cannot be read
   * @throws IllegalArgumentException if it is not such a manifest
   */
  public static DbtManifest read(Path file) {
    String failure = "Cannot read the dbt manifest " + file + ": ";
    try (InputStream in = Files.newInputStream(file);
        JsonParser json = ManifestReader.JSON.createParser(in)) {
      return new ManifestReader(json).read();
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          failure + Printable.line(String.valueOf(e.getMessage())), e);
    } catch (JsonProcessingException e) {
      throw new IllegalArgumentException(failure + Printable.line(badJson(e)), e);
    } catch (CharConversionException e) {
      throw new IllegalArgumentException(failure + "bad JSON: " + e.getMessage(), e);
    } catch (NoSuchFileException e) {
      throw new UncheckedIOException(failure + "no such file. `dbt compile` writes it.", e);
    } catch (AccessDeniedException e) {
      throw new UncheckedIOException(failure + "permission denied", e);
    } catch (IOException e) {
      throw new UncheckedIOException(failure + e.getMessage(), e);
    }
  }

  private static String badJson(JsonProcessingException e) {
    JsonLocation at = e.getLocation();
    String place = at == null ? "" : " at line " + at.getLineNr() + ", column " + at.getColumnNr();
    return "bad JSON" + place + ": " + e.getOriginalMessage();
  }
}
