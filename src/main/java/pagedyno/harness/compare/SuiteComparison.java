package pagedyno.harness.compare;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import pagedyno.harness.host.Progress;
import pagedyno.harness.host.Watchdog;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.CommonMetric;
import pagedyno.harness.result.Estimate;
import pagedyno.harness.result.Failure;
import pagedyno.harness.result.Intervals;
import pagedyno.harness.result.Lists;
import pagedyno.harness.result.Part;
import pagedyno.harness.result.Row;
import pagedyno.harness.result.RowBuilder;
import pagedyno.harness.result.Speedup;
import pagedyno.harness.run.SuiteSide;
import pagedyno.harness.turns.Rounds;
import pagedyno.harness.turns.RowSpec;
import pagedyno.harness.turns.SuiteForks;
import pagedyno.harness.turns.Timing;

/** Compares rows of one of our suites. All that are still open get their round together, and take turns in it. */
public final class SuiteComparison extends Comparison implements Comparison.Batch {
    /** Rounds differ more than turns do, so they are short. */
    private static final int MILLIS_EACH_ROW = 50;

    /**
     * Two copies of the same Java differ by some 3% within one JVM, by how each was compiled and where its data lies. So
     * a round with few rows holds several copies of each, which costs less than more rounds would.
     */
    private static final int MOST_COPIES = 4;

    private static final int PAIRS_IN_A_ROUND = 8;
    private static final int SCREENING_ROUNDS = 3;
    /** Copies are added only while a round stays this short, since a decision needs some ten rounds. */
    private static final double VERDICT_ROUND_SECONDS = 13;

    private static final double GATE_ROUND_SECONDS = 5;

    private final SuiteSide a;
    private final SuiteSide b;
    private final Function<List<RowSpec>, Map<RowSpec, Timing>> runner;
    private final Rounds rounds = new Rounds();
    private final List<Pair> pairs = new ArrayList<>();

    /** Of the last round, for one copy of one row. It is unknown at first, which allows one copy. */
    private double secondsEachPair = Double.POSITIVE_INFINITY;

    /** A row on both sides. */
    private record Pair(RowSpec a, RowSpec b, SequentialTest test) {
        Stream<RowSpec> specs(int copies) {
            return Stream.of(a, b).flatMap(side -> IntStream.range(0, copies).mapToObj(side::copy));
        }
    }

    /** Verifies both sides on all of the input. */
    public SuiteComparison(SuiteSide a, SuiteSide b, Gates gates, Progress progress) {
        this(a, b, gates, progress, new SuiteForks(b.suite, MILLIS_EACH_ROW, true)::run);
    }

    SuiteComparison(
            SuiteSide a,
            SuiteSide b,
            Gates gates,
            Progress progress,
            Function<List<RowSpec>, Map<RowSpec, Timing>> runner) {
        super(a, b, gates, progress);
        this.a = a;
        this.b = b;
        this.runner = runner;
        verify("A", a);
        verify("B", b);
        for (Case key : comparable()) {
            RowSpec ofA = a.spec(inA(key), "A (" + a.label(inA(key)) + ")", key.impl());
            RowSpec ofB = b.spec(key, "B (" + b.label(key) + ")", key.impl());
            SequentialTest test =
                    new SequentialTest(cases.size(), gates, Compilations.of(ofA.binding(), ofB.binding()));
            pairs.add(new Pair(ofA, ofB, test));
            tests.put(key, test);
        }
        if (!pairs.isEmpty()) {
            batches.add(this);
        }
    }

    private static void verify(String letter, SuiteSide side) {
        try {
            var _ = side.verify(side.cases(), true);
        } catch (Failure e) {
            throw Watchdog.keptABlock() ? new Failure(letter + ": " + e.getMessage()) : e;
        }
    }

    @Override
    public double nextSeconds(boolean oneLook) {
        List<Pair> open = open();
        boolean isOver = open.isEmpty() || (oneLook && !needsFirstLook(open));
        return isOver ? Double.NaN : secondsEachPair * open.size() * copies(open);
    }

    private boolean screens() {
        return !gates.limitsTime() && pairs.size() > PAIRS_IN_A_ROUND;
    }

    private boolean needsFirstLook(List<Pair> some) {
        return some.stream()
                .anyMatch(pair -> pair.test.rounds() < (screens() ? SCREENING_ROUNDS : SequentialTest.QUICK_LOOK));
    }

    /** The time is too short for many verdicts, so after a screening it goes to the rows most likely to have changed. */
    private List<Pair> open() {
        List<Pair> open = Lists.where(pairs, pair -> !pair.test.settled());
        if (!screens() || needsFirstLook(open)) {
            return open;
        }
        return open.stream()
                .sorted(Comparator.comparingDouble(pair -> -pair.test.suspicion()))
                .limit(PAIRS_IN_A_ROUND / MOST_COPIES)
                .toList();
    }

    private int copies(List<Pair> open) {
        if (open.stream().flatMap(pair -> pair.specs(1)).anyMatch(one -> one.memoryBytes() > 0 || one.needsOwnJvm())) {
            return 1;
        }
        double seconds = gates.limitsTime() ? GATE_ROUND_SECONDS : VERDICT_ROUND_SECONDS;
        return Math.clamp(
                Math.round(Math.min(PAIRS_IN_A_ROUND, seconds / secondsEachPair)) / open.size(), 1, MOST_COPIES);
    }

    @Override
    public Runnable runRound() {
        long start = System.nanoTime();
        List<Pair> open = open();
        int copies = copies(open);
        List<RowSpec> specs = open.stream().flatMap(pair -> pair.specs(copies)).toList();
        List<List<RowSpec>> groups = SuiteForks.groups(specs, rounds::note);
        Collections.shuffle(groups);
        Map<RowSpec, Timing> round = new HashMap<>();
        groups.forEach(group -> round.putAll(runner.apply(group)));
        double seconds = (double) (System.nanoTime() - start) / 1e9;
        secondsEachPair = seconds / (copies * open.size());
        return () -> {
            rounds.add(specs, round);
            open.forEach(pair -> add(pair, copies, seconds));
        };
    }

    /** Takes in the round that has just ended, and judges the row anew. */
    private void add(Pair pair, int copies, double seconds) {
        Case key = pair.b.key();
        Optional<String> problem =
                rounds.of(pair.a).isEmpty() || rounds.of(pair.b).isEmpty()
                        ? Optional.of("there is nothing to time, as no block was stored compressed by both sides")
                        : rounds.uncounted(pair.a).or(() -> rounds.uncounted(pair.b));
        if (problem.isPresent()) {
            leaveOut(key, problem.orElseThrow());
            pairs.remove(pair);
            return;
        }
        Row ofA = rounds.fill(pair.a, a.counted(pair.a.key())).build();
        Row ofB = rounds.fill(pair.b, b.counted(key)).build();
        pair.test.add(
                ofA.forkCpuNanosPerOp().getLast() / ofB.forkCpuNanosPerOp().getLast(), copies);
        RowBuilder row = restart(key).metric(CompareMetric.LAUNCHES, pair.test.rounds());
        if (ofA.neverSettled() || ofB.neverSettled()) {
            row.metric(CommonMetric.UNSETTLED, 1)
                    .notCompared("its timing never settled; try it again on an idle machine");
            return;
        }
        VerdictRow.sides(row, ofA, ofB)
                .speedup(Speedup.of(a.label(pair.a.key()), pair.test.estimate()))
                .verdict(pair.test.verdict())
                .metric(CompareMetric.MORE_SECONDS_TO_SETTLE, Math.ceil(pair.test.moreRoundsToSettle() * seconds));
        addParts(pair, row.parts(b.counted(key).parts()));
    }

    /** The parts share an error rate of their own. */
    private void addParts(Pair pair, RowBuilder row) {
        double alpha = Intervals.ALPHA / (cases.size() * row.parts().size());
        for (Part part : List.copyOf(row.parts().keySet())) {
            List<Double> ofA = rounds.series(pair.a, part);
            List<Double> ofB = rounds.series(pair.b, part);
            if (Lists.concat(ofA, ofB).stream().allMatch(nanos -> nanos > 0)) {
                Estimate speed =
                        pair.test.compilations.allowedFor(Intervals.pairedRatio(ofA, ofB, alpha), ofA.size(), alpha);
                row.timePart(part, Intervals.geometricMean(ofB), Speedup.of(a.label(pair.a.key()), speed));
            }
        }
    }

    @Override
    Method method() {
        List<String> ofA = rounds.jvmArguments(Lists.distinct(pairs, Pair::a));
        return new Method(
                true, ofA, rounds.jvmArguments(Lists.distinct(pairs, Pair::b)), rounds.notes(), null, Map.of());
    }
}
