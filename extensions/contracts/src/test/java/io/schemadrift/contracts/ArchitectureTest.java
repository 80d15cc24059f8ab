package io.schemadrift.contracts;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses READERS =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .importPackages("io.schemadrift.contracts");

  @Test
  void theWorkingsHaveNoCycle() {
    slices().matching("io.schemadrift.contracts.(*)..").should().beFreeOfCycles().check(READERS);
  }

  @Test
  void nothingIsFetchedAndNoYamlBecomesAnObject() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("java.net..", "org.yaml.snakeyaml.constructor..")
        .check(READERS);
  }
}
