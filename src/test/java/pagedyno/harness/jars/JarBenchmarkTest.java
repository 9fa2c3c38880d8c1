package pagedyno.harness.jars;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openjdk.jmh.annotations.Mode;
import pagedyno.harness.guest.Declared;
import pagedyno.harness.guest.Declared.Phase;
import pagedyno.harness.jars.JarBenchmark.Slot;
import pagedyno.harness.result.Case;

/** A benchmark runs as it declares, unless the user says otherwise. */
class JarBenchmarkTest {
    private static final long SECOND = 1_000_000_000;
    private static final Phase NONE = new Phase(Phase.UNDECLARED, Phase.UNDECLARED, 1);
    private static final Phase TWICE = new Phase(2, 3 * SECOND, 1);
    private static final Phases AS_DECLARED = new Phases(null, null);

    private static JarBenchmark of(
            Phases phases, Mode mode, Phase warmup, Phase measurement, int threads, String... methods) {
        Declared declared = new Declared(
                "x",
                mode,
                TimeUnit.SECONDS,
                Map.of("size", List.of()),
                warmup,
                measurement,
                threads,
                List.of(methods),
                1,
                null,
                List.of("-Dits"),
                0,
                false);
        Case key = new Case(JarRows.SUITE, "b", "x", mode.shortLabel(), new TreeMap<>());
        return phases.appliedTo(new JmhJar(Path.of("b"), List.of(), List.of("-Dusers")), key, declared);
    }

    private static JarBenchmark timed(Phase warmup, Phase measurement) {
        return of(AS_DECLARED, Mode.Throughput, warmup, measurement, 1);
    }

    @Test
    void whatItLeavesOpenIsFiveIterationsOfASecond() {
        assertThat(timed(TWICE, NONE).declared())
                .extracting(Declared::warmup, Declared::measurement)
                .containsExactly(TWICE, new Phase(5, SECOND, 1));
        assertThat(List.of(timed(TWICE, TWICE), timed(new Phase(2, Phase.UNDECLARED, 1), TWICE), timed(NONE, NONE)))
                .extracting(JarBenchmark::ourPhases)
                .containsExactly(0, 1, 2);
        assertThat(AS_DECLARED.sentences(List.of(timed(TWICE, TWICE)))).isEmpty();
        assertThat(AS_DECLARED.sentences(List.of(timed(TWICE, NONE))))
                .singleElement()
                .asString()
                .contains("five iterations");
    }

    @Test
    void theUsersSecondsReplaceAPhaseButNotASingleShot() {
        Phases users = new Phases(0.0, 1.5);
        assertThat(of(users, Mode.Throughput, TWICE, TWICE, 1).slots(false))
                .containsExactly(new Slot(0, true, 750_000_000), new Slot(1, true, 750_000_000));
        assertThat(of(users, Mode.SingleShotTime, TWICE, NONE, 1).slots(false))
                .containsExactly(new Slot(0, false, 0), new Slot(1, false, 0), new Slot(2, true, 0));
    }

    @Test
    void eachPhaseIsCutByItsOwnLength() {
        assertThat(timed(new Phase(1, SECOND / 4, 1), new Phase(1, SECOND, 1)).slots(true))
                .containsExactly(
                        new Slot(0, false, SECOND / 4), new Slot(1, true, SECOND / 2), new Slot(1, true, SECOND));
    }

    @ParameterizedTest
    @CsvSource({
        "Throughput, 1, 1, true",
        "AverageTime, 1, 1, true",
        "SampleTime, 1, 1, false",
        "SingleShotTime, 1, 1, false",
        "Throughput, 2, 1, false",
        "Throughput, 1, 9, false"
    })
    void onlyOneThreadThatCountsCallsIsCut(Mode mode, int threads, int batch, boolean mayBeCut) {
        assertThat(of(AS_DECLARED, mode, TWICE, new Phase(2, SECOND, batch), threads)
                        .mayBeCut())
                .isEqualTo(mayBeCut);
    }

    @Test
    void anotherUnitOfWorkIsNamedAndOtherTimesAreOnlyNoted() {
        JarBenchmark a = timed(TWICE, TWICE);
        assertThat(a.otherUnitIn(timed(TWICE, new Phase(2, 3 * SECOND, 9))).orElseThrow())
                .contains("batch size is 1 in A, and 9 in B");
        assertThat(a.otherUnitIn(of(AS_DECLARED, Mode.Throughput, TWICE, TWICE, 2))
                        .orElseThrow())
                .contains("threads");
        assertThat(a.otherUnitIn(of(AS_DECLARED, Mode.Throughput, TWICE, TWICE, 1, "read"))
                        .orElseThrow())
                .contains("group");
        assertThat(a.otherUnitIn(timed(NONE, TWICE))).isEmpty();
        assertThat(a.differencesIn(timed(NONE, TWICE)))
                .containsExactly("the warm-up is 2 iterations of 3.00 s in A, and 5 iterations of 1.00 s in B");
    }

    @Test
    void theUsersFlagsComeLastAndAParameterNeedsAValue() {
        assertThat(timed(TWICE, TWICE).jvmArguments()).containsExactly("-Dits", "-Dusers");
        assertThat(timed(TWICE, TWICE).problem().orElseThrow()).contains("size has no value");
        JarBenchmark open = timed(TWICE, TWICE);
        assertThat(new JarBenchmark(open.jar(), open.key().withParam("size", "1"), open.declared(), 0).problem())
                .isEmpty();
    }
}
