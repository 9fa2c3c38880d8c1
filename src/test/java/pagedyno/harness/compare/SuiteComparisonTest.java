package pagedyno.harness.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.function.DoubleSupplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import pagedyno.harness.host.Machine;
import pagedyno.harness.host.Progress;
import pagedyno.harness.report.SuiteView;
import pagedyno.harness.result.Binding;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.CommonMetric;
import pagedyno.harness.result.Estimate;
import pagedyno.harness.result.Intervals;
import pagedyno.harness.result.Part;
import pagedyno.harness.result.Row;
import pagedyno.harness.result.Run;
import pagedyno.harness.result.Sizes;
import pagedyno.harness.result.Verdict;
import pagedyno.harness.run.SuiteSide;
import pagedyno.harness.suite.Catalogue;
import pagedyno.harness.suite.Choice;
import pagedyno.harness.suite.Counts;
import pagedyno.harness.suite.Implementation;
import pagedyno.harness.suite.Layout;
import pagedyno.harness.suite.Selection;
import pagedyno.harness.suite.Suite;
import pagedyno.harness.suite.row.RowBenchmark;
import pagedyno.harness.turns.RowSpec;
import pagedyno.harness.turns.Timing;

/** Which rows get which rounds and verdicts, on a runner that says what the test tells it. */
public class SuiteComparisonTest {
    private static final long AMPLE_SECONDS = 600;
    private static final int MOST_ROUNDS = 200;
    private static final Part COMMON = new Part(Part.By.KIND, "common");
    private static final Part RARE = new Part(Part.By.KIND, "rare");
    private static final Gates VERDICT = new Gates(2, null, false, null, null);
    private static final Gates GATE = new Gates(2, 5.0, false, null, null);

    private final Random random = new Random(1);
    private final Map<String, DoubleSupplier> nanosOfB = new LinkedHashMap<>();
    private final List<List<RowSpec>> rounds = new ArrayList<>();
    private Map<Part, Double> partsOfB = Map.of();
    private double driftOfA;
    private double driftOfB;
    private String uncountedSide = "none";

    /** Its name decides what an implementation counts. It has nothing to run. */
    public static final class Paper implements Suite {
        @Override
        public Catalogue<?> catalogue() {
            List<Implementation<String>> impls = new ArrayList<>();
            for (String name : List.of("x", "larger", "unverified", "other-input")) {
                impls.add(Implementation.of(name, Choice.Level.QUICK, Binding.FFM, "", () -> name));
            }
            impls.add(Implementation.java("java", "", () -> "java"));
            List<Choice> ops = Choice.of(
                    Choice.Level.QUICK,
                    IntStream.range(0, 12).mapToObj(op -> "op" + op).toList());
            return new Catalogue<>("paper", "", impls, ops, Choice.firstOf("data"), List.of());
        }

        @Override
        public Counts count(Case data, List<String> impls, List<Path> inputs, Progress progress) {
            Counts counts = new Counts();
            for (String impl : impls) {
                counts.digest(new byte[impl.equals("other-input") ? 2 : 1]);
                counts.put(impl, CommonMetric.OUTPUT_BYTES, impl.equals("larger") ? 150 : 100);
                counts.put(impl, CommonMetric.OUTPUT_DIGEST, impl.length());
                counts.put(impl, CommonMetric.UNVERIFIED, impl.equals("unverified") ? 1 : 0);
                counts.putParts(impl, Map.of(COMMON, Sizes.of(9, 9, 9), RARE, Sizes.of(1, 1, 1)));
            }
            return counts;
        }

        @Override
        public long memoryBytes(Case key) {
            return key.impl().equals("larger") ? 1 : 0;
        }

        @Override
        public Layout layout() {
            return new Layout("none.", List.of(), List.of(), List.of(), List.of(), List.of(), List.of());
        }

        @Override
        public RowBenchmark<?> benchmark() {
            throw new UnsupportedOperationException();
        }

        @Override
        public SuiteView view() {
            throw new UnsupportedOperationException();
        }
    }

    /** A row that says NaN has nothing to time. */
    private Map<RowSpec, Timing> time(List<RowSpec> group) {
        rounds.add(group);
        assertThat(rounds).hasSizeLessThan(MOST_ROUNDS);
        Map<RowSpec, Timing> timings = new HashMap<>();
        for (RowSpec one : group) {
            boolean isA = one.side().startsWith("A");
            double nanos = isA ? 100 : nanosOfB.get(one.key().op()).getAsDouble();
            Map<Part, Double> parts = new HashMap<>(partsOfB);
            parts.replaceAll((_, share) -> isA ? 1 : share);
            if (!Double.isNaN(nanos)) {
                timings.put(
                        one,
                        new Timing(
                                null,
                                1,
                                nanos,
                                nanos,
                                0,
                                isA ? 8 : 32,
                                100,
                                isA ? driftOfA : driftOfB,
                                false,
                                parts,
                                0,
                                0,
                                one.side().startsWith(uncountedSide) ? "it spins" : null,
                                List.of("-D" + one.side().charAt(0))));
            }
        }
        return timings;
    }

    private void row(double nanos, double spread) {
        nanosOfB.put("op" + nanosOfB.size(), () -> nanos * Math.exp(spread * random.nextGaussian()));
    }

    private SuiteSide side(String impl) {
        Selection rows =
                new Selection(List.of(impl), List.copyOf(nanosOfB.keySet()), List.of(), Map.of(), List.of(), null);
        return new SuiteSide(new Paper(), rows, Map.of(), new RowSpec.Build(null, List.of()), Progress.silent());
    }

    private Run run(String a, String b, Gates gates, long seconds, boolean oneLook) {
        Comparison comparison = new SuiteComparison(side(a), side(b), gates, Progress.silent(), this::time);
        comparison.measure(System.nanoTime() + TimeUnit.SECONDS.toNanos(seconds), oneLook);
        return comparison.result(a, b, Machine.describe("")).run();
    }

    private List<Row> run(Gates gates, long seconds, boolean oneLook) {
        return run("x", "x", gates, seconds, oneLook).rows();
    }

    private static int roundsOf(Row row) {
        return (int) row.metric(CompareMetric.LAUNCHES);
    }

    @Test
    void aKindOfDataThatLosesIsNamedThoughTheBlendWins() {
        row(80, 0.001);
        partsOfB = Map.of(COMMON, 0.9, RARE, 2.0);
        Row row = run(VERDICT, AMPLE_SECONDS, false).getFirst();
        assertThat(row.verdict()).isEqualTo(Verdict.FASTER);
        assertThat(row.kinds().get("rare").speedup().value()).isCloseTo(100 / 160.0, within(0.01));
        assertThat(PartTables.sentence(row, "blend", 0.02).orElseThrow())
                .startsWith("But blend is slower on rare")
                .doesNotContain("common");
    }

    @Test
    void aDecidedRowStopsWhileANoisyOneGoesOn() {
        row(100, 0.001);
        row(100, 0.08);
        Run run = run("x", "x", GATE, AMPLE_SECONDS, false);
        assertThat(run.details())
                .containsEntry("cleared", true)
                .containsEntry("paired", true)
                .containsEntry("forkArgumentsA", List.of("-DA"));
        assertThat(run.environment().forkArguments()).containsExactly("-DB");
        assertThat(roundsOf(run.rows().getFirst())).isEqualTo(5);
        assertThat(roundsOf(run.rows().getLast())).isGreaterThan(5);
    }

    @Test
    void withoutTimeEachRowStillGetsOneRoundWhichClearsNothing() {
        row(100, 0.001);
        row(50, 0.001);
        Run run = run("x", "x", GATE, 0, false);
        assertThat(run.rows()).extracting(SuiteComparisonTest::roundsOf).containsExactly(1, 1);
        assertThat(run.details()).containsEntry("cleared", false);
    }

    @Test
    void oneLookEndsThereThoughNothingIsDecided() {
        row(100, 0.3);
        Row row = run(VERDICT, AMPLE_SECONDS, true).getFirst();
        assertThat(roundsOf(row)).isEqualTo(SequentialTest.QUICK_LOOK);
        assertThat(row.verdict()).isEqualTo(Verdict.UNSURE);
    }

    @Test
    void aRowThatHoldsMemoryIsNeverCopied() {
        row(100, 0.3);
        var _ = run("x", "larger", VERDICT, AMPLE_SECONDS, true);
        assertThat(rounds).hasSize(SequentialTest.QUICK_LOOK).allMatch(specs -> specs.size() == 2);
    }

    @Test
    void laterRoundsOfFewRowsHaveSeveralCopies() {
        row(100, 0.3);
        var _ = run(VERDICT, AMPLE_SECONDS, true);
        assertThat(rounds).extracting(List::size).startsWith(2, 8, 8);
    }

    @Test
    void manyRowsAreScreenedForAVerdictButAGateLooksAtEach() {
        IntStream.range(0, 12).forEach(_ -> row(100, 0.001));
        assertThat(run(VERDICT, AMPLE_SECONDS, true)).allMatch(row -> roundsOf(row) == 3);
        assertThat(run(GATE, AMPLE_SECONDS, true)).allMatch(row -> GATE.answer(row) == Gates.Answer.CLEARED);
    }

    @Test
    void rowsNearTheThresholdLeaveRoundsForTheOthers() {
        IntStream.range(0, 10).forEach(_ -> row(100, 0.002));
        row(104, 0.06);
        row(104, 0.06);
        List<Row> rows = run(VERDICT, AMPLE_SECONDS, false);
        assertThat(rows).noneMatch(row -> row.verdict() == Verdict.UNSURE);
        assertThat(rows.getLast().verdict()).isEqualTo(Verdict.SLOWER);
    }

    @Test
    void aRowWithNothingToTimeGetsNoFurtherRoundAndIsNotCompared() {
        row(Double.NaN, 0);
        row(100, 0.001);
        assertThat(run(GATE, AMPLE_SECONDS, false)).extracting(Row::wasCompared).containsExactly(false, true);
        assertThat(rounds.get(1)).allMatch(spec -> spec.key().op().equals("op1"));
    }

    @ParameterizedTest
    @CsvSource({"0.1, 0, none, never settled", "0, -0.1, none, never settled", "0, 0, A, it spins", "0, 0, B, it spins"
    })
    void aSideWhoseTimeIsInDoubtIsNotCompared(double inA, double inB, String uncounted, String cause) {
        row(100, 0.001);
        driftOfA = inA;
        driftOfB = inB;
        uncountedSide = uncounted;
        Run run = run("x", "x", GATE, AMPLE_SECONDS, false);
        assertThat(run.rows().getFirst().notCompared()).contains(cause);
        assertThat(GATE.pass(run)).isFalse();
    }

    @ParameterizedTest
    @CsvSource({
        "x, other-input, different input",
        "unverified, x, unverified was not",
        "x, unverified, unverified was not"
    })
    void sidesThatDidNotDoTheSameWorkGetNoRound(String a, String b, String cause) {
        row(100, 0.001);
        assertThat(run(a, b, GATE, AMPLE_SECONDS, false).unavailable())
                .singleElement()
                .matches(row -> row.reason().contains(cause));
        assertThat(rounds).isEmpty();
    }

    @Test
    void twoNamesArePairedAndEachSidesBytesAreKept() {
        row(100, 0.001);
        Row row = run("x", "larger", VERDICT, AMPLE_SECONDS, false).rows().getFirst();
        assertThat(row.speedup().over()).isEqualTo("x");
        assertThat(row.metric(CompareMetric.SIZE_CHANGE_PERCENT)).isEqualTo(50);
        assertThat(row.metric(CompareMetric.SAME_BYTES)).isZero();
        assertThat(VerdictRow.addedAllocation(row)).isEqualTo(24);
        assertThat(run(VERDICT, 0, false).getFirst().metric(CompareMetric.SAME_BYTES))
                .isOne();
    }

    @Test
    void eachSideInJavaWidensTheInterval() {
        row(100, 0);
        List<Double> lows = Stream.of("x x", "java x", "x java", "java java")
                .map(both -> run(both.split(" ", 2)[0], both.split(" ", 2)[1], GATE, AMPLE_SECONDS, true)
                        .rows()
                        .getFirst()
                        .speedup()
                        .low())
                .toList();
        assertThat(lows.get(0)).isCloseTo(1, within(1e-9));
        assertThat(lows.get(1)).isEqualTo(lows.get(2)).isLessThan(0.99).isGreaterThan(lows.get(3));
    }

    @Test
    void afterTheScreeningTheTwoRowsThatSeemMostChangedComeFirst() {
        IntStream.range(0, 12).forEach(number -> row(number % 6 == 3 ? 150 : 100, 0.001));
        var _ = run(VERDICT, AMPLE_SECONDS, false);
        assertThat(rounds.get(3)).extracting(spec -> spec.key().op()).containsOnly("op3", "op9");
    }

    @Test
    void theKindsOfARowShareAnErrorRate() {
        row(100, 0.01);
        partsOfB = Map.of(COMMON, 1.0, RARE, 1.0);
        Row row = run(VERDICT, AMPLE_SECONDS, true).getFirst();
        Random same = new Random(1);
        List<Double> nanos = rounds.stream()
                .map(round -> DoubleStream.generate(() -> 100 * Math.exp(0.01 * same.nextGaussian()))
                        .limit(round.size() / 2)
                        .average()
                        .orElseThrow())
                .toList();
        Estimate forTwo = Intervals.pairedRatio(Collections.nCopies(nanos.size(), 100.0), nanos, 0.05 / 2);
        assertThat(row.kinds().get("rare").speedup().low()).isCloseTo(forTwo.low(), within(1e-9));
    }
}
