package pagedyno.harness.compare;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.CommonMetric;
import pagedyno.harness.result.Estimate;
import pagedyno.harness.result.Intervals;
import pagedyno.harness.result.Part;
import pagedyno.harness.result.Row;
import pagedyno.harness.result.RowBuilder;
import pagedyno.harness.result.Speedup;
import pagedyno.harness.turns.Rounds;
import pagedyno.harness.turns.RowSpec;
import pagedyno.harness.turns.Timing;

/** One row of a paired comparison: its two sides, their times round by round, and its result. */
final class PairedRow {
    final Case key;
    final OneSide a;
    final OneSide b;
    final SequentialTest test;
    final RowBuilder row;

    private final Rounds rounds;
    private final int rows;
    boolean hadARound;
    private int mostCopies;
    private double secondsPerRound;

    /**
     * One side of it.
     *
     * @param counted what verifying found, to which its times are added
     * @param usersFile the name and digest of its file, if it is the user's code
     */
    record OneSide(
            String label,
            RowSpec spec,
            RowBuilder counted,
            @Nullable String usersFile,
            List<Double> cpuNanos) {
        OneSide(String label, RowSpec spec, RowBuilder counted, @Nullable String usersFile) {
            this(label, spec, counted, usersFile, new ArrayList<>());
        }
    }

    PairedRow(Case key, OneSide a, OneSide b, int rows, Question question, Rounds rounds) {
        this.key = key;
        this.a = a;
        this.b = b;
        this.rounds = rounds;
        this.rows = rows;
        test = new SequentialTest(rows, question, Compilations.sidesInJava(a.spec.binding(), b.spec.binding()));
        row = new RowBuilder(key);
    }

    Stream<RowSpec> specs(int copies) {
        return Stream.of(a, b).flatMap(side -> IntStream.range(0, copies).mapToObj(side.spec::copy));
    }

    /** Says why more rounds would be of no use. It is asked after the first. */
    Optional<String> problem() {
        if (rounds.of(a.spec).isEmpty() || rounds.of(b.spec).isEmpty()) {
            return Optional.of("there is nothing to time, as no block was stored compressed by both sides");
        }
        return specs(mostCopies).flatMap(one -> rounds.uncounted(one).stream()).findFirst();
    }

    /** Takes in the round that has just ended. */
    void addRound(int copies, double seconds) {
        hadARound = true;
        mostCopies = Math.max(mostCopies, copies);
        secondsPerRound = seconds;
        if (problem().isEmpty()) {
            test.add(addLast(a, copies) / addLast(b, copies), copies);
        }
    }

    private double addLast(OneSide side, int copies) {
        side.cpuNanos.add(IntStream.range(0, copies)
                .mapToDouble(copy -> rounds.of(side.spec.copy(copy)).getLast().cpuNanos())
                .average()
                .orElseThrow());
        return side.cpuNanos.getLast();
    }

    Row result() {
        Optional<String> problem = problem();
        if (problem.isPresent()) {
            return row.notCompared(problem.orElseThrow()).build();
        }
        row.metric(CompareMetric.LAUNCHES, test.launches());
        if (specs(mostCopies).anyMatch(rounds::isUnsettled)) {
            return row.metric(CommonMetric.UNSETTLED, 1)
                    .notCompared("its timing never settled; try it again on an idle machine")
                    .build();
        }
        VerdictRow.judge(row, a.label, test.estimate(), test.verdict());
        addParts();
        return VerdictRow.sides(row, timed(a), timed(b))
                .metric(
                        CompareMetric.MORE_SECONDS_TO_SETTLE,
                        test.settled() ? Double.NaN : Math.ceil(test.moreLaunchesToSettle() * secondsPerRound))
                .build();
    }

    /** Each round's time is split as that of its first copy was. The parts share an error rate of their own. */
    private void addParts() {
        row.parts(b.counted.parts());
        for (Part part : b.counted.parts().keySet()) {
            List<Double> inA = nanos(a, part);
            List<Double> inB = nanos(b, part);
            if (Stream.concat(inA.stream(), inB.stream()).allMatch(nanos -> nanos > 0)) {
                double alpha = Intervals.ALPHA / (rows * b.counted.parts().size());
                Estimate speed = Compilations.allowedFor(
                        Intervals.pairedRatio(inA, inB, alpha),
                        Compilations.sidesInJava(a.spec.binding(), b.spec.binding()),
                        inA.size(),
                        alpha);
                row.timePart(part, Intervals.geometricMean(inB), Speedup.of(a.label, speed));
            }
        }
    }

    private List<Double> nanos(OneSide side, Part part) {
        List<Double> shares = rounds.series(
                side.spec, timing -> timing.partCpuNanos().getOrDefault(part, Double.NaN) / timing.cpuNanos());
        return IntStream.range(0, side.cpuNanos.size())
                .mapToObj(round -> shares.get(round) * side.cpuNanos.get(round))
                .toList();
    }

    private Row timed(OneSide side) {
        return side.counted
                .times(rounds.series(side.spec, Timing::wallNanos), side.cpuNanos)
                .path(rounds.of(side.spec).getFirst().path())
                .metric(
                        CommonMetric.ALLOCATED_BYTES_PER_OP,
                        Intervals.median(rounds.series(side.spec, Timing::allocatedBytes)))
                .build();
    }
}
