package io.schemadrift.tool;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.model.Snapshot;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  @Test
  void usesOnlyWhatTheLibrariesExport() throws Exception {
    Set<String> exported = new HashSet<>();
    for (Class<?> member : List.of(Snapshot.class, JdbcSource.class)) {
      Path place = Path.of(member.getProtectionDomain().getCodeSource().getLocation().toURI());
      ModuleFinder.of(place).findAll().stream()
          .flatMap(module -> module.descriptor().exports().stream())
          .filter(export -> !export.isQualified())
          .map(ModuleDescriptor.Exports::source)
          .forEach(exported::add);
    }
    JavaClasses tool =
        new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("io.schemadrift.tool");

    assertThat(
            tool.stream()
                .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                .map(dependency -> dependency.getTargetClass().getPackageName())
                .filter(
                    name ->
                        name.startsWith("io.schemadrift")
                            && !name.startsWith("io.schemadrift.tool"))
                .distinct())
        .contains("io.schemadrift.monitor")
        .noneMatch(name -> name.contains("internal"))
        .isSubsetOf(exported);
  }
}
