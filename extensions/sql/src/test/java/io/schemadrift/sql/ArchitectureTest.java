package io.schemadrift.sql;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses EXTENSION =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("io.schemadrift.sql");

  @Test
  void theWorkingsHaveNoCycle() {
    slices().matching("io.schemadrift.sql.(*)..").should().beFreeOfCycles().check(EXTENSION);
  }

  @Test
  void onlyWhatParsesKnowsTheParser() {
    noClasses()
        .that()
        .resideOutsideOfPackage("..sql.parse")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("net.sf.jsqlparser..")
        .check(EXTENSION);
  }

  @Test
  void aFolderFitsOnOneScreen() {
    assertThat(
            EXTENSION.stream()
                .filter(JavaClass::isTopLevelClass)
                .collect(Collectors.groupingBy(JavaClass::getPackageName, Collectors.counting())))
        .allSatisfy((folder, count) -> assertThat(count).as(folder).isLessThanOrEqualTo(26));
  }
}
