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
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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
        "peer, bytes history codec chunk delta buffer result",
        "wal, bytes page codec peer result",
        "corpus, bytes page wal result",
        "bench, bytes page history codec chunk delta buffer hot result peer wal corpus",
        "compare, bench result corpus",
        "advice, page codec delta peer wal corpus bench result",
        "live, page delta hot wal corpus bench advice result",
        "report, result"
    })
    void theUpperPackagesKeepToTheirArrows(String name, String allowed) {
        assertUses(name, allowed, "java..", "com..", "org..", "net..", "io..", "me..", "one..", "tools..", "gg..");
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
