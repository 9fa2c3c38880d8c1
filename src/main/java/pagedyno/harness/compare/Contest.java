package pagedyno.harness.compare;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.CommonMetric;
import pagedyno.harness.result.Intervals;
import pagedyno.harness.result.Row;
import pagedyno.harness.result.RowBuilder;
import pagedyno.harness.turns.Entrant;
import pagedyno.harness.turns.Rounds;
import pagedyno.harness.turns.Timing;

/** One row of a paired comparison: its two sides, their times round by round, and its result. */
final class Contest {
    final Pair sides;
    final Entrant a;
    final Entrant b;
    final SequentialTest test;
    final RowBuilder row;
    private final Rounds rounds;
    private final List<Double> nanosA = new ArrayList<>();
    private final List<Double> nanosB = new ArrayList<>();
    private int mostCopies;
    private double secondsPerRound;

    Contest(Pair sides, Case key, Path sample, SequentialTest test, Rounds rounds) {
        this.sides = sides;
        this.test = test;
        this.rounds = rounds;
        a = entrant("A", sides.a(), key, sample);
        b = entrant("B", sides.b(), key, sample);
        row = new RowBuilder(key);
    }

    private static Entrant entrant(String letter, Side.Live side, Case key, Path sample) {
        return Entrant.of(side.suite(), key.withImpl(side.impl()), sample, key.impl(), side.jvmArguments())
                .onSide(letter + " (" + side.label() + ")", side.jar());
    }

    Stream<Entrant> entrants(int copies) {
        return Stream.of(a, b).flatMap(side -> IntStream.range(0, copies).mapToObj(side::copy));
    }

    /** Whether a side stored every page uncompressed, which leaves its decoder nothing to do. */
    boolean hasNothingToTime() {
        return rounds.of(a).isEmpty() || rounds.of(b).isEmpty();
    }

    /** Takes in the round that has just ended. */
    void addRound(int copies, double seconds) {
        mostCopies = Math.max(mostCopies, copies);
        secondsPerRound = seconds;
        nanosA.add(lastNanos(a, copies));
        nanosB.add(lastNanos(b, copies));
        test.add(nanosA.getLast() / nanosB.getLast());
    }

    private double lastNanos(Entrant side, int copies) {
        return IntStream.range(0, copies)
                .mapToDouble(copy -> rounds.of(side.copy(copy)).getLast().cpuNanos())
                .average()
                .orElseThrow();
    }

    Row result() {
        Timing firstA = rounds.of(a).getFirst();
        Timing firstB = rounds.of(b).getFirst();
        boolean settled = entrants(mostCopies).noneMatch(rounds::isUnsettled);
        if (settled) {
            row.speedup(sides.a().label(), test.estimate()).verdict(test.verdict());
        } else {
            row.metric(CommonMetric.UNSETTLED, 1);
        }
        boolean sameBytes =
                firstA.outputBytes() == firstB.outputBytes() && firstA.outputDigest() == firstB.outputDigest();
        return row.binding(
                        sides.b().suite().implementation(b.key().impl()).probe().binding())
                .path(firstB.path())
                .metric(CompareMetric.LAUNCHES, test.launches())
                .metric(
                        CompareMetric.CPU_NANOS_PER_OP_A,
                        Intervals.geometricMean(nanosA).value())
                .metric(
                        CompareMetric.CPU_NANOS_PER_OP_B,
                        Intervals.geometricMean(nanosB).value())
                .metric(CompareMetric.OUTPUT_BYTES_A, firstA.outputBytes() == 0 ? null : firstA.outputBytes())
                .metric(CompareMetric.OUTPUT_BYTES_B, firstB.outputBytes() == 0 ? null : firstB.outputBytes())
                .metric(
                        CompareMetric.SIZE_CHANGE_PERCENT,
                        100.0 * ((double) firstB.outputBytes() / (double) firstA.outputBytes() - 1))
                .metric(
                        CompareMetric.SAME_BYTES,
                        sameBytes && firstA.outputDigest() == 0 ? null : Integer.valueOf(sameBytes ? 1 : 0))
                .metric(
                        CompareMetric.ALLOCATED_BYTES_PER_OP_A,
                        Intervals.median(rounds.series(a, Timing::allocatedBytes)))
                .metric(
                        CompareMetric.ALLOCATED_BYTES_PER_OP_B,
                        Intervals.median(rounds.series(b, Timing::allocatedBytes)))
                .metric(
                        CompareMetric.MORE_SECONDS_TO_SETTLE,
                        settled && !test.settled()
                                ? Math.ceil(test.moreLaunchesToSettle() * secondsPerRound)
                                : Double.NaN)
                .build();
    }
}
