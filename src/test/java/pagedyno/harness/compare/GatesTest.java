package pagedyno.harness.compare;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import pagedyno.harness.host.Machine;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.Estimate;
import pagedyno.harness.result.RowBuilder;
import pagedyno.harness.result.Run;
import pagedyno.harness.result.Speedup;
import pagedyno.harness.result.Unavailable;
import pagedyno.harness.result.Verdict;

/** What each gate makes of one row, at and beside its limit. */
class GatesTest {
    private static final Case KEY = new Case("codec", "b", "op", "data", new TreeMap<>());
    private static final Gates WITHIN = new Gates(2, 25.0, false, null, null);
    private static final Gates IF_SLOWER = new Gates(2, null, true, null, null);

    private static RowBuilder row(double value, double low, double high) {
        Speedup speed = new Speedup("a", value, low, high);
        return new RowBuilder(KEY).speedup(speed).verdict(Verdict.of(speed.ratio(), 0.02));
    }

    private static Run run(List<Unavailable> missing, RowBuilder... rows) {
        return Run.of(
                "compare",
                Machine.describe(""),
                Stream.of(rows).map(RowBuilder::build).toList(),
                missing,
                List.of());
    }

    private static boolean passes(Gates gates, RowBuilder... rows) {
        return gates.pass(run(List.of(), rows));
    }

    @ParameterizedTest
    @CsvSource({
        "0.8, 1.1, CLEARED",
        "0.799, 1.1, UNDECIDED",
        "0.7, 0.8, UNDECIDED",
        "0.7, 0.799, TOO_SLOW",
        "NaN, NaN, UNDECIDED"
    })
    void aQuarterMoreTimeIsASpeedOfFourFifths(double low, double high, Gates.Answer answer) {
        RowBuilder row = row((low + high) / 2, low, high);
        assertThat(WITHIN.answer(row.build())).isEqualTo(answer);
        assertThat(passes(WITHIN, row(1, 0.9, 1.1), row)).isEqualTo(answer == Gates.Answer.CLEARED);
    }

    @ParameterizedTest
    @CsvSource({"0.9, 0.85, 0.95, false", "0.9, 0.7, 1.1, true", "0.99, 0.985, 0.995, true", "1, NaN, NaN, false"})
    void aRowMustNotBeShownSlowerAndMustHaveAnInterval(double value, double low, double high, boolean passes) {
        assertThat(passes(IF_SLOWER, row(value, low, high))).isEqualTo(passes);
    }

    @Test
    void theCpuTimeIsGatedBesideTheScore() {
        RowBuilder dearer = row(1, 0.99, 1.01).metric(CompareMetric.CPU_SPEEDUP, new Estimate(0.5, 0.4, 0.6));
        assertThat(WITHIN.objections(dearer.build())).containsExactly("needs over 25% more CPU time in B.");
        assertThat(WITHIN.objections(row(0.5, 0.4, 0.6).build())).containsExactly("needs over 25% more time in B.");
        assertThat(passes(IF_SLOWER, dearer)).isFalse();
        assertThat(passes(
                        IF_SLOWER,
                        row(1, 0.99, 1.01).metric(CompareMetric.CPU_SPEEDUP, new Estimate(0.99, 0.985, 0.995))))
                .isTrue();
    }

    @ParameterizedTest
    @CsvSource({"10, true", "10.6, false", "NaN, false"})
    void sizeAndAllocationMayReachTheirLimitsButMustBeKnown(double more, boolean passes) {
        RowBuilder slow = row(0.5, Double.NaN, Double.NaN)
                .metric(CompareMetric.SIZE_CHANGE_PERCENT, more)
                .metric(CompareMetric.ALLOCATED_BYTES_PER_OP_A, 100)
                .metric(CompareMetric.ALLOCATED_BYTES_PER_OP_B, 100 + more);
        assertThat(passes(new Gates(2, null, false, 10.0, null), slow)).isEqualTo(passes);
        assertThat(passes(new Gates(2, null, false, null, 10.0), slow)).isEqualTo(passes);
    }

    @Test
    void whatWasNotComparedFailsEveryGateAndNothingFailsWithoutOne() {
        RowBuilder lost = new RowBuilder(KEY).notCompared("it crashed");
        for (Gates gates : List.of(
                WITHIN, IF_SLOWER, new Gates(2, null, false, 1.0, null), new Gates(2, null, false, null, 1.0))) {
            assertThat(passes(gates)).isFalse();
            assertThat(passes(gates, lost)).isFalse();
            assertThat(passes(gates, new RowBuilder(KEY).verdict(Verdict.NEW))).isTrue();
        }
        assertThat(WITHIN.pass(run(List.of(new Unavailable("other", "it crashed")), row(1, 0.9, 1.1))))
                .isFalse();
        assertThat(passes(new Gates(2, null, false, null, null), lost)).isTrue();
    }
}
