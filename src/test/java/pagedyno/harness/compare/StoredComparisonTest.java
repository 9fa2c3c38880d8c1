package pagedyno.harness.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import pagedyno.harness.host.Machine;
import pagedyno.harness.host.Progress;
import pagedyno.harness.result.Binding;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.CommonMetric;
import pagedyno.harness.result.Environment;
import pagedyno.harness.result.Row;
import pagedyno.harness.result.RowBuilder;
import pagedyno.harness.result.Run;
import pagedyno.harness.result.Unavailable;
import pagedyno.harness.result.Verdict;
import pagedyno.harness.run.SuiteSide;
import pagedyno.harness.suite.Selection;
import pagedyno.harness.suite.Suite;
import pagedyno.harness.turns.RowSpec;

/** Two stored runs as the sides, with rounds that the test has written down. */
class StoredComparisonTest {
    private static final Gates GATE = new Gates(2, 5.0, false, null, null);
    private static final Selection ALL = new Selection(List.of(), List.of(), List.of(), Map.of(), List.of(), null);
    private static final Environment HERE = Machine.describe("");

    private static RowBuilder row(String impl, String op, double nanos) {
        List<Double> rounds = DoubleStream.of(0.99, 1, 1.01, 1, 0.99, 1.01)
                .mapToObj(noise -> nanos * noise)
                .toList();
        return new RowBuilder(new Case("codec", impl, op, Suite.INPUT, new TreeMap<>()))
                .binding(Binding.FFM)
                .times(rounds, rounds);
    }

    private static StoredSide side(String label, Environment where, RowBuilder... rows) {
        return StoredSide.of(
                label,
                Run.of("codec", where, Stream.of(rows).map(RowBuilder::build).toList(), List.of(), List.of()),
                ALL);
    }

    private static Run compare(StoredSide a, StoredSide b) {
        return StoredComparison.of(a, b, GATE, HERE, Progress.silent())
                .result("a", "b", HERE)
                .run();
    }

    private static Row compare(RowBuilder a, RowBuilder b) {
        return compare(side("old", HERE, a), side("new", HERE, b)).rows().getFirst();
    }

    @Test
    void theIntervalIsWelchsAndItsErrorRateIsSharedAmongTheRows() {
        Row alone = compare(row("x", "op", 100), row("y", "op", 50));
        // The logarithms have a variance of 8e-5, and Student's t for ten degrees of freedom is 2.228.
        assertThat(alone.speedup().high()).isCloseTo(2 * Math.exp(2.228 * Math.sqrt(2 * 8e-5 / 6)), within(1e-4));
        assertThat(alone.verdict()).isEqualTo(Verdict.FASTER);
        Run two = compare(
                side("old", HERE, row("x", "op", 100), row("x", "other", 100)),
                side("new", HERE, row("x", "op", 50), row("x", "other", 100)));
        assertThat(two.rows().getFirst().speedup().high())
                .isGreaterThan(alone.speedup().high());
        assertThat(two.details()).containsEntry("paired", false).containsEntry("cleared", true);
    }

    @Test
    void severalImplementationsMeetByNameAndOneThatASideLacksIsNotCompared() {
        Run run = compare(
                side("old", HERE, row("x", "op", 100), row("y", "op", 300)), side("new", HERE, row("y", "op", 100)));
        assertThat(run.rows().getFirst().speedup().value()).isCloseTo(3, within(1e-9));
        assertThat(run.unavailable()).containsExactly(new Unavailable("x op", "new has no time for it"));
        assertThat(GATE.pass(run)).isFalse();
    }

    @Test
    void aRowThatNeverSettledOrHadOneRoundHasNoTime() {
        assertThat(compare(row("x", "op", 100).metric(CommonMetric.UNSETTLED, 1), row("x", "op", 100))
                        .notCompared())
                .isEqualTo("its timing in old never settled");
        assertThat(compare(row("x", "op", 100), row("x", "op", 100).times(List.of(1.0), List.of(1.0)))
                        .notCompared())
                .isEqualTo("new has no time for it");
    }

    @Test
    void otherInputOrOtherFlagsAreNotCompared() {
        StoredSide old = side("old", HERE.with(Map.of(), "one"), row("x", "op", 100));
        assertThat(compare(old, side("new", HERE.with(Map.of(), "two"), row("x", "op", 100)))
                        .unavailable())
                .singleElement()
                .matches(row -> row.reason().contains("different input"));
        Environment flagged = HERE.with(Map.of(), "one").forkedWith(List.of("-Xint"));
        assertThat(compare(old, side("new", flagged, row("x", "op", 100))).unavailable())
                .singleElement()
                .matches(row -> row.reason().contains("JVM flags"));
    }

    @Test
    void aRowsOwnDigestCountsBeforeThatOfItsRun() {
        StoredSide old =
                side("old", HERE.with(Map.of(), "one"), row("x", "op", 100).metric(CommonMetric.INPUT_DIGEST, 7));
        StoredSide same =
                side("new", HERE.with(Map.of(), "two"), row("x", "op", 100).metric(CommonMetric.INPUT_DIGEST, 7));
        assertThat(GATE.pass(compare(old, same))).isTrue();
    }

    private static SuiteSide live(String impl, String... ops) {
        Selection rows = new Selection(List.of(impl), List.of(ops), List.of(), Map.of(), List.of(), null);
        return new SuiteSide(
                new SuiteComparisonTest.Paper(), rows, Map.of(), new RowSpec.Build(null, List.of()), Progress.silent());
    }

    private static RowBuilder onPaper(String impl, String op) {
        return new RowBuilder(new Case("paper", impl, op, "data", new TreeMap<>()))
                .times(List.of(1.0, 1.0), List.of(1.0, 1.0));
    }

    @Test
    void aLiveSideMeetsItsOwnNameOrTheOnlyOneOfItsSuite() {
        StoredSide several = side("old", HERE, onPaper("x", "op0"), onPaper("larger", "op1"), row("java", "op", 1));
        assertThat(several.facing(live("larger")).cases()).extracting(Case::op).containsExactly("op1");
        assertThatThrownBy(() -> several.facing(live("java"))).hasMessage("old has no timed row of java");
        assertThat(side("old", HERE, onPaper("x", "op0"), row("y", "op", 1))
                        .facing(live("java"))
                        .cases())
                .extracting(Case::impl)
                .containsExactly("x");
    }

    @Test
    void aRowThatWasChosenButNeverStoredFailsTheGate() {
        StoredSide old = side("old", HERE, onPaper("x", "op0"));
        Run again =
                side("", HERE, onPaper("x", "op0"), onPaper("larger", "op0")).run();
        assertThat(GATE.pass(compare(old, StoredSide.of(live("x", "op0"), again))))
                .isTrue();
        assertThat(compare(old, StoredSide.of(live("x", "op0", "op1"), again)).unavailable())
                .containsExactly(new Unavailable("x op1", "old has no time for it"));
    }

    @Test
    void aLiveSideIsRunWithTheStoredParameters() {
        Case key = new Case("paper", "old", "op0", "data", new TreeMap<>());
        List<Case> stored = List.of(key.withParam("size", "1"), key.withParam("size", "4"));
        Selection same = new StoredSide("old", side("", HERE).run(), stored).sameRows(live("x").selection);
        assertThat(same)
                .isEqualTo(new Selection(
                        List.of("x"),
                        List.of("op0"),
                        List.of("data"),
                        Map.of("size", List.of("1", "4")),
                        List.of(),
                        null));
    }

    @Test
    void aLiveSideHasEachOfItsRowsOnceAndNoneOfItsPeers() {
        Run again = side("", HERE, onPaper("x", "op0"), onPaper("larger", "op0"), onPaper("x", "op1"))
                .run();
        assertThat(StoredSide.of(live("x", "op0", "op1", "op2"), again).cases())
                .extracting(key -> key.impl() + " " + key.op())
                .containsExactly("x op0", "x op1", "x op2");
        Case sized = onPaper("x", "op0").build().key().withParam("size", "4");
        Run withSize = side("", HERE, new RowBuilder(sized).times(List.of(1.0, 1.0), List.of(1.0, 1.0)))
                .run();
        assertThat(StoredSide.of(live("x", "op0"), withSize).cases()).containsExactly(sized);
    }

    @Test
    void anUnsureRowIsToldHowManyRoundsWouldSettleIt() {
        Row unsure = compare(row("x", "op", 100), row("x", "op", 98.7));
        assertThat(unsure.verdict()).isEqualTo(Verdict.UNSURE);
        assertThat(VerdictRow.remedy(unsure)).matches("runs of about \\d\\d rounds.*");
    }
}
