package io.schemadrift.examples.compare;

import io.schemadrift.files.FileSource;
import io.schemadrift.fleet.Fleet;
import io.schemadrift.fleet.FleetGroup;
import java.nio.file.Path;

public class CheckFolder {
  public static void main(String[] args) {
    Fleet fleet = FileSource.of(Path.of(args[0])).fleet();
    System.out.println(fleet.summary());
    for (FleetGroup group : fleet.odd()) {
      System.out.println("To rewrite: " + group.members());
    }
  }
}
