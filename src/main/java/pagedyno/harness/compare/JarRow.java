package pagedyno.harness.compare;

import static pagedyno.harness.guest.TurnProfiler.PRIMARY;

import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.jars.JarRounds;
import pagedyno.harness.jars.JarRounds.Round;
import pagedyno.harness.jars.Turns;
import pagedyno.harness.result.Binding;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.JarFigures;
import pagedyno.harness.result.JmhJson.Score;
import pagedyno.harness.result.RowBuilder;

/** One of JMH's results on both sides. Its score decides; where it mostly computes, its CPU time is tested too. */
final class JarRow {
    private static final int SIDES_IN_JAVA = 2;

    final Case key;
    final SequentialTest score;
    private final SequentialTest cpu;
    private final String label;
    private final JarRounds rounds;
    private final @Nullable Gate gate;

    /** The label is JMH's for this result. */
    JarRow(Case key, String label, JarRounds rounds, int rows, Question question) {
        this.key = key;
        this.label = label;
        this.rounds = rounds;
        gate = question.gate();
        score = new SequentialTest(rows, question, SIDES_IN_JAVA);
        cpu = new SequentialTest(rows, question, SIDES_IN_JAVA);
    }

    /** Whether JMH's score is of any use: without an operation, it is zero or endless. */
    boolean hasScore(Round round) {
        return isRatio(round.ratio(this::nanos));
    }

    private static boolean isRatio(double ratio) {
        return ratio > 0 && Double.isFinite(ratio);
    }

    private double nanos(Turns turns) {
        return turns.nanos(label);
    }

    /** The threads of a group are counted together, so only its total has these. */
    private double ofTotal(double figure) {
        return label.equals(PRIMARY) ? figure : Double.NaN;
    }

    void add(Round round) {
        score.add(round.ratio(this::nanos), round.isWhole());
        double cpuRatio = ofTotal(round.ratio(Turns::cpuNanos));
        if (isRatio(cpuRatio) && rounds.rounds().getFirst().sides().stream().anyMatch(Turns::mostlyComputes)) {
            cpu.add(cpuRatio, round.isWhole());
        }
    }

    private boolean gateNeedsCpu() {
        return gate != null && cpu.launches() > 0;
    }

    boolean isSettled() {
        if (gate == null || !gateNeedsCpu()) {
            return score.settled();
        }
        return (score.settled() && cpu.settled())
                || Stream.of(score, cpu)
                        .anyMatch(test -> test.settled() && gate.answer(test.estimate()) == Gate.Answer.TOO_SLOW);
    }

    boolean wantsAWholeRound() {
        return score.doubtsShortRounds() || (gateNeedsCpu() && cpu.doubtsShortRounds());
    }

    RowBuilder result(String labelA, double secondsPerRound) {
        RowBuilder row = new RowBuilder(key)
                .binding(Binding.JAVA)
                .speedup(labelA, score.estimate())
                .verdict(score.verdict())
                .metric(CompareMetric.LAUNCHES, rounds.rounds().size())
                .metric(CompareMetric.NANOS_PER_OP_A, mean(0, this::nanos))
                .metric(CompareMetric.NANOS_PER_OP_B, mean(1, this::nanos))
                .metric(CompareMetric.CPU_NANOS_PER_OP_A, ofTotal(mean(0, Turns::cpuNanos)))
                .metric(CompareMetric.CPU_NANOS_PER_OP_B, ofTotal(mean(1, Turns::cpuNanos)))
                .metric(CompareMetric.ALLOCATED_BYTES_PER_OP_A, ofTotal(mean(0, Turns::allocatedBytes)))
                .metric(CompareMetric.ALLOCATED_BYTES_PER_OP_B, ofTotal(mean(1, Turns::allocatedBytes)))
                .jmh(figures());
        if (cpu.launches() > 0) {
            row.metric(CompareMetric.CPU_SPEEDUP, cpu.estimate());
        }
        SequentialTest open = score.settled() && gateNeedsCpu() ? cpu : score;
        return row.metric(
                CompareMetric.MORE_SECONDS_TO_SETTLE,
                isSettled() ? Double.NaN : Math.ceil(open.moreLaunchesToSettle() * secondsPerRound));
    }

    /** Over the whole rounds, since those are what JMH would have run. */
    private double mean(int side, ToDoubleFunction<Turns> figure) {
        return rounds.rounds().stream()
                .filter(Round::isWhole)
                .map(round -> round.sides().get(side))
                .mapToDouble(figure)
                .average()
                .orElseThrow();
    }

    private JarFigures figures() {
        SortedMap<String, JarFigures.Counter> counters = new TreeMap<>();
        if (label.equals(PRIMARY)) {
            List<Turns> first = rounds.rounds().getFirst().sides();
            Map<String, Score> a = first.getFirst().counters();
            Map<String, Score> b = first.getLast().counters();
            for (Map<String, Score> side : List.of(a, b)) {
                side.forEach((name, counted) -> counters.put(
                        name, new JarFigures.Counter(valueOf(a.get(name)), valueOf(b.get(name)), counted.unit())));
            }
        }
        return new JarFigures(
                rounds.rounds().stream()
                        .map(round -> new JarFigures.OfRound(
                                round.isWhole(),
                                figures(round.sides().getFirst()),
                                figures(round.sides().getLast())))
                        .toList(),
                counters,
                rounds.jvmArguments(0),
                rounds.jvmArguments(1));
    }

    private JarFigures.OfSide figures(Turns turns) {
        return new JarFigures.OfSide(
                known(nanos(turns)), known(ofTotal(turns.cpuNanos())), known(ofTotal(turns.allocatedBytes())));
    }

    private static @Nullable Double valueOf(@Nullable Score score) {
        return score == null ? null : known(score.value());
    }

    private static @Nullable Double known(double figure) {
        return Double.isFinite(figure) ? figure : null;
    }
}
