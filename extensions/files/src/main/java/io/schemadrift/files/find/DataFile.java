package io.schemadrift.files.find;

import java.nio.file.Path;
import java.nio.file.attribute.FileTime;

/**
 * A file as it was listed.
 *
 * @param name its path within its table's folder, with slashes
 */
public record DataFile(String name, Path path, long size, FileTime modified) {
  /** The folders that it lies in, within its table's folder. */
  public String folder() {
    return name.substring(0, Math.max(0, name.lastIndexOf('/')));
  }

  /** Whether it has no bytes, and is not of a format in which that means that it is cut short. */
  public boolean hasNoRows() {
    return size == 0 && !FileNames.isParquet(name);
  }

  /** Markers such as {@code DONE} and {@code pay.ok} have none, and nor have Hive's files. */
  public boolean hasDataExtension() {
    String fileName = FileNames.of(path);
    return !FileNames.extension(fileName).isEmpty() && FileNames.mayBeData(fileName);
  }

  /** Whether it is named as Spark and Hadoop name the output of one task among several. */
  public boolean isPart() {
    return FileNames.of(path).startsWith("part-");
  }
}
