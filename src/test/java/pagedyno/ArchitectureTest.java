package pagedyno;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import pagedyno.bench.Suites;
import pagedyno.harness.suite.Choice;
import pagedyno.harness.suite.Parameter;
import pagedyno.harness.suite.Suite;

/** The arrows of docs/development.md. */
class ArchitectureTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("pagedyno");

    private static final String LOOPS = "kernel codec delta chunk buffer hot";

    @ParameterizedTest
    @CsvSource({
        "kernel, kernel",
        "codec, kernel",
        "chunk, kernel",
        "buffer, kernel",
        "delta, kernel chunk codec",
        "hot, kernel delta"
    })
    void theMeasuredLoopsNeedOnlyTheJdk(String name, String allowed) {
        classes()
                .that()
                .resideInAPackage(below(name))
                .should()
                .onlyDependOnClassesThat(resideInAnyPackage("java..", "jdk.incubator.vector..", "org.jspecify..")
                        .or(in(name + " " + allowed)))
                .check(CLASSES);
    }

    @ParameterizedTest
    @CsvSource({
        "harness, harness",
        "peer, " + LOOPS + " harness.result harness.host",
        "input, " + LOOPS + " harness.result harness.host",
        "bench, " + LOOPS + " harness peer input",
        "postgres, " + LOOPS + " harness peer input bench"
    })
    void theOtherGroupsKeepToTheirArrows(String name, String allowed) {
        classes()
                .that()
                .resideInAPackage(below(name))
                .should()
                .onlyDependOnClassesThat(resideOutsideOfPackage("pagedyno..").or(in(name + " " + allowed)))
                .check(CLASSES);
    }

    @Test
    void postgresUsesOnlyTheCodecAndDeltaSuites() {
        noClasses()
                .that()
                .resideInAPackage(below("postgres"))
                .should()
                .dependOnClassesThat(in("bench.hash bench.chunk bench.buffer bench.hot"))
                .check(CLASSES);
    }

    private static String below(String name) {
        return "pagedyno." + name + "..";
    }

    private static DescribedPredicate<JavaClass> in(String names) {
        return resideInAnyPackage(
                Arrays.stream(names.split(" ")).map(ArchitectureTest::below).toArray(String[]::new));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "pagedyno",
                "pagedyno.harness",
                "pagedyno.input",
                "pagedyno.peer",
                "pagedyno.postgres",
                "pagedyno.postgres.advice"
            })
    void theSubPackagesOfAGroupHaveNoCycle(String group) {
        slices().matching(group + ".(*)..").should().beFreeOfCycles().check(CLASSES);
    }

    @Test
    void nothingUsesUnsafe() {
        noClasses().should().dependOnClassesThat().resideInAPackage("sun..").check(CLASSES);
    }

    @Test
    void eachSuiteHasItsOwnFolderAndBenchmarkClass() {
        slices().matching("pagedyno.bench.(*)..")
                .should()
                .notDependOnEachOther()
                .check(CLASSES);
        for (Suite suite : Suites.all()) {
            assertThat(List.of(suite, suite.benchmark()))
                    .allMatch(part -> part.getClass()
                            .getPackageName()
                            .equals("pagedyno.bench." + suite.catalogue().suite()));
            assertThat(suite.catalogue().ops())
                    .allMatch(op -> suite.benchmark().method(op.value()).isAnnotationPresent(Benchmark.class));
        }
    }

    /** JMH needs its parameters as annotated fields, and the catalogue holds their ranges and meanings. */
    @Test
    void jmhsParametersAreThoseOfTheCatalogue() throws NoSuchFieldException {
        for (Suite suite : Suites.all()) {
            Class<?> benchmark = suite.benchmark().getClass();
            List<Parameter> parameters = suite.catalogue().parameters().stream()
                    .filter(parameter -> !parameter.name().matches("cut|unpack")) // They need --input, which JMH lacks.
                    .toList();
            assertThat(benchmark.getFields())
                    .extracting(field -> field.getName())
                    .containsExactlyInAnyOrderElementsOf(Stream.concat(
                                    Stream.of("impl", "workload"),
                                    parameters.stream().map(Parameter::name))
                            .toList());
            for (Parameter parameter : parameters) {
                List<String> jmhs = List.of(benchmark
                        .getField(parameter.name())
                        .getAnnotation(Param.class)
                        .value());
                assertThat(parameter.choose(jmhs)).extracting(Choice::value).isEqualTo(jmhs);
            }
        }
    }

    @Test
    void theHarnessNamesNoClassOfTheProductInAString() throws IOException {
        try (Stream<Path> files = Files.walk(Path.of("src/main/java/pagedyno/harness"))) {
            assertThat(files.filter(Files::isRegularFile))
                    .isNotEmpty()
                    .allSatisfy(
                            file -> assertThat(file)
                                    .content()
                                    .doesNotContainPattern(
                                            "\"[^\"\\n]*pagedyno[./\\\\]+(bench|codec|delta|chunk|buffer|hot|kernel|peer|input|postgres)\\b"));
        }
    }
}
