package io.schemadrift;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses LIBRARY =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("io.schemadrift");

  private static final Map<String, List<String>> MAY_USE =
      Map.ofEntries(
          Map.entry("text", List.of()),
          Map.entry("model", List.of()),
          Map.entry("source", List.of("model")),
          Map.entry("diff", List.of("model")),
          Map.entry("consumers", List.of("model", "diff")),
          Map.entry("fleet", List.of("model", "diff")),
          Map.entry("follow", List.of("model", "diff")),
          Map.entry("report", List.of("model", "diff", "consumers", "fleet", "follow")),
          Map.entry("json", List.of("model", "diff", "source", "consumers", "fleet", "follow")),
          Map.entry("formats", List.of("model", "json")),
          Map.entry(
              "expect",
              List.of("model", "source", "diff", "consumers", "report", "json", "formats")),
          Map.entry(
              "monitor",
              List.of("model", "source", "diff", "consumers", "report", "json", "formats")));

  private static final String[] PURE = {
    "io.schemadrift.model..", "io.schemadrift.diff..", "io.schemadrift.consumers.."
  };

  @Test
  void eachPackageUsesOnlyThoseThatItMay() {
    Set<String> packages =
        LIBRARY.stream()
            .map(type -> type.getPackageName().split("\\.", -1)[2])
            .collect(Collectors.toSet());
    assertThat(packages).contains("model", "diff").isSubsetOf(MAY_USE.keySet());
    for (String name : packages) {
      Stream<String> own =
          Stream.concat(Stream.of(name), MAY_USE.get(name).stream())
              .map(p -> "io.schemadrift." + p + "..");
      Stream<String> others =
          Stream.of(
              "io.schemadrift.text",
              "java..",
              "org.jspecify..",
              "com.fasterxml.jackson..",
              "org.slf4j..");
      classes()
          .that()
          .resideInAPackage("io.schemadrift." + name + "..")
          .should()
          .onlyDependOnClassesThat()
          .resideInAnyPackage(Stream.concat(own, others).toArray(String[]::new))
          .check(LIBRARY);
    }
  }

  @Test
  void modelAndDiffHaveNoInputOutputClockOrLogging() {
    noClasses()
        .that()
        .resideInAnyPackage(PURE)
        .should()
        .dependOnClassesThat(
            JavaClass.Predicates.resideInAnyPackage(
                    "java.io..",
                    "java.nio.file..",
                    "java.net..",
                    "java.sql..",
                    "java.time..",
                    "java.util.logging..",
                    "org.slf4j..",
                    "com.fasterxml..")
                .and(DescribedPredicate.not(JavaClass.Predicates.equivalentTo(Serializable.class))))
        .orShould()
        .callMethod(System.class, "currentTimeMillis")
        .orShould()
        .callMethod(System.class, "nanoTime")
        .check(LIBRARY);
  }

  @Test
  void modelAndDiffHaveNoStaticMutableState() {
    fields()
        .that()
        .areStatic()
        .and()
        .areDeclaredInClassesThat()
        .resideInAnyPackage(PURE)
        .should()
        .beFinal()
        .check(LIBRARY);
  }

  @Test
  void noPublicSignatureShowsJacksonOrAWorking() {
    List<JavaClass> api = LIBRARY.stream().filter(ArchitectureTest::isApi).toList();
    assertThat(api).isNotEmpty().noneMatch(JavaClass::isRecord);
    assertThat(
            api.stream()
                .flatMap(type -> type.getMembers().stream())
                .filter(member -> member.getModifiers().contains(JavaModifier.PUBLIC))
                .map(JavaMember::getAllInvolvedRawTypes)
                .flatMap(Set::stream))
        .noneMatch(type -> type.getName().startsWith("com.fasterxml") || isWorking(type));
  }

  @Test
  void theWorkingsHaveNoCycle() {
    slices()
        .matching("io.schemadrift.(**)")
        .should()
        .beFreeOfCycles()
        .check(
            LIBRARY.that(DescribedPredicate.describe("are workings", ArchitectureTest::isWorking)));
  }

  @Test
  void aFolderFitsOnOneScreen() throws IOException {
    try (Stream<Path> files = Files.walk(Path.of("src"))) {
      assertThat(
              files
                  .filter(
                      file ->
                          file.toString().endsWith(".java") && !file.endsWith("package-info.java"))
                  .collect(Collectors.groupingBy(Path::getParent, Collectors.counting())))
          .isNotEmpty()
          .allSatisfy(
              (folder, count) ->
                  assertThat(count).as("files in " + folder).isLessThanOrEqualTo(25));
    }
  }

  /** Whether the type is in a package that the module does not export to everyone. */
  private static boolean isWorking(JavaClass type) {
    return type.getPackageName().matches("io.schemadrift.(?!\\w+\\.spi)\\w+\\..+");
  }

  private static boolean isApi(JavaClass type) {
    return type.getModifiers().contains(JavaModifier.PUBLIC)
        && !isWorking(type)
        && type.getEnclosingClass().map(ArchitectureTest::isApi).orElse(true);
  }
}
