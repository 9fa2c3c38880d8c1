package pagedyno;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openjdk.jmh.annotations.Benchmark;
import pagedyno.bench.Suites;
import pagedyno.harness.Suite;

class ArchitectureTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("pagedyno");

    private static final Set<String> API =
            Set.of("codec", "codec.pglz", "codec.lz4", "codec.snappy", "codec.columnar", "chunk", "delta");

    @ParameterizedTest
    @CsvSource({
        "bytes, bytes",
        "page, bytes",
        "history, bytes",
        "chunk, bytes",
        "buffer, bytes",
        "codec, bytes page history",
        "delta, bytes history chunk codec",
        "hot, bytes page delta"
    })
    void theLowerPackagesNeedOnlyTheJdk(String name, String allowed) {
        assertUses(name, allowed, "java..", "jdk.incubator.vector..", "org.jspecify..");
    }

    @ParameterizedTest
    @CsvSource({
        "result, result",
        "host, result",
        "peer, bytes history codec chunk delta buffer result host",
        "input, result",
        "wal, bytes page codec peer input result",
        "corpus, bytes page input wal result",
        "report, result",
        "harness, input page result host peer wal corpus report",
        "bench, input bytes page history codec chunk delta buffer hot result host peer wal corpus harness report",
        "compare, bench harness host peer result corpus report",
        "advice, input bytes page codec delta peer wal corpus host harness bench result report",
        "live, input page codec delta hot peer wal corpus host harness bench advice result report"
    })
    void theUpperPackagesKeepToTheirArrows(String name, String allowed) {
        assertUses(
                name,
                allowed,
                "java..",
                "com..",
                "org..",
                "net..",
                "io..",
                "me..",
                "one..",
                "tools..",
                "gg..",
                "jdk.jfr..");
    }

    private static void assertUses(String name, String allowed, String... outside) {
        String[] packages = Stream.concat(
                        Arrays.stream((name + " " + allowed).split(" ")).map(other -> "pagedyno." + other + ".."),
                        Arrays.stream(outside))
                .toArray(String[]::new);
        classes()
                .that()
                .resideInAPackage("pagedyno." + name + "..")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(packages)
                .check(CLASSES);
    }

    @Test
    void eachSuiteHasItsOwnFolderAndBenchmarkClass() {
        slices().matching("pagedyno.bench.(*)..")
                .should()
                .notDependOnEachOther()
                .check(CLASSES);
        for (Suite suite : Suites.all()) {
            assertThat(List.of(suite, suite.benchmark(), suite.view()))
                    .allMatch(part -> part.getClass()
                            .getPackageName()
                            .equals("pagedyno.bench." + suite.catalogue().suite()));
            assertThat(suite.catalogue().ops())
                    .allMatch(op -> suite.benchmark().method(op.value()).isAnnotationPresent(Benchmark.class));
        }
    }

    @Test
    void hasNoCycleAndNoUnsafe() {
        slices().matching("pagedyno.(*)..").should().beFreeOfCycles().check(CLASSES);
        noClasses().should().dependOnClassesThat().resideInAPackage("sun..").check(CLASSES);
    }

    @Test
    void everyPackageOutsideTheApiSaysThatItIsInternal() {
        assertThat(CLASSES.stream()
                        .map(type -> type.getPackageName().substring("pagedyno.".length()))
                        .distinct()
                        .filter(name -> !API.contains(name)))
                .filteredOn(name -> !name.contains("jmh_generated"))
                .allSatisfy(name -> assertThat(
                                Path.of("src/main/java/pagedyno", name.replace('.', '/'), "package-info.java"))
                        .content()
                        .contains("Internal"));
    }
}
