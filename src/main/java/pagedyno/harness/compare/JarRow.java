package pagedyno.harness.compare;

import static pagedyno.harness.guest.TurnProfiler.PRIMARY;

import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.guest.TurnProfiler.Score;
import pagedyno.harness.jars.JarRound;
import pagedyno.harness.jars.JarRounds;
import pagedyno.harness.jars.Turns;
import pagedyno.harness.result.Binding;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.JarFigures;
import pagedyno.harness.result.Lists;
import pagedyno.harness.result.RowBuilder;
import pagedyno.harness.result.Speedup;

/** One of JMH's results on both sides. Its score decides; where it mostly computes, its CPU time is tested too. */
final class JarRow {
    final Case key;
    final SequentialTest score;
    private final SequentialTest cpu;
    private final String label;
    private final List<JarRound> rounds;
    private final Gates gates;

    /** The label is JMH's for this result. */
    JarRow(Case key, String label, JarRounds rounds, int rows, Gates gates) {
        this.key = key;
        this.label = label;
        this.rounds = rounds.kept;
        this.gates = gates;
        score = new SequentialTest(rows, gates, Compilations.of(Binding.JAVA, Binding.JAVA));
        cpu = new SequentialTest(rows, gates, score.compilations);
    }

    /** Whether JMH's score is of any use: without an operation, it is zero or endless. */
    boolean hasScore(JarRound round) {
        return isRatio(round.ratio(this::nanos));
    }

    private static boolean isRatio(double ratio) {
        return ratio > 0 && Double.isFinite(ratio);
    }

    private double nanos(Turns turns) {
        return turns.nanos(label);
    }

    /** The threads of a group are counted together, so only its total has this and the next. */
    private double cpuNanos(Turns turns) {
        return label.equals(PRIMARY) ? turns.cpuNanos() : Double.NaN;
    }

    private double allocatedBytes(Turns turns) {
        return label.equals(PRIMARY) ? turns.allocatedBytes() : Double.NaN;
    }

    void add(JarRound round) {
        score.add(round.ratio(this::nanos), round.isWhole());
        if (isRatio(round.ratio(this::cpuNanos)) && rounds.getFirst().mostlyComputes()) {
            cpu.add(round.ratio(this::cpuNanos), round.isWhole());
        }
    }

    /** Those that a row waits for. */
    private List<SequentialTest> tests() {
        return gates.limitsTime() && cpu.rounds() > 0 ? List.of(score, cpu) : List.of(score);
    }

    boolean isSettled() {
        List<SequentialTest> settled = Lists.where(tests(), SequentialTest::settled);
        return settled.equals(tests())
                || settled.stream().anyMatch(test -> gates.answer(test.estimate()) == Gates.Answer.TOO_SLOW);
    }

    boolean wantsAWholeRound() {
        return tests().stream().anyMatch(SequentialTest::doubtsShortRounds);
    }

    void fill(RowBuilder row, String labelA, double secondsPerRound) {
        double more = isSettled() ? Double.NaN : (score.settled() ? cpu : score).moreRoundsToSettle();
        row.binding(Binding.JAVA)
                .speedup(Speedup.of(labelA, score.estimate()))
                .verdict(score.verdict())
                .metric(CompareMetric.LAUNCHES, rounds.size())
                .metric(CompareMetric.NANOS_PER_OP_A, mean(JarRound::a, this::nanos))
                .metric(CompareMetric.NANOS_PER_OP_B, mean(JarRound::b, this::nanos))
                .metric(CompareMetric.CPU_NANOS_PER_OP_A, mean(JarRound::a, this::cpuNanos))
                .metric(CompareMetric.CPU_NANOS_PER_OP_B, mean(JarRound::b, this::cpuNanos))
                .metric(CompareMetric.ALLOCATED_BYTES_PER_OP_A, mean(JarRound::a, this::allocatedBytes))
                .metric(CompareMetric.ALLOCATED_BYTES_PER_OP_B, mean(JarRound::b, this::allocatedBytes))
                .metric(CompareMetric.MORE_SECONDS_TO_SETTLE, Math.ceil(more * secondsPerRound))
                .jmh(figures());
        if (cpu.rounds() > 0) {
            row.metric(CompareMetric.CPU_SPEEDUP, cpu.estimate());
        }
    }

    /** Over the whole rounds, since those are what JMH would have run. */
    private double mean(Function<JarRound, Turns> side, ToDoubleFunction<Turns> figure) {
        return rounds.stream()
                .filter(JarRound::isWhole)
                .map(side)
                .mapToDouble(figure)
                .average()
                .orElseThrow();
    }

    private JarFigures figures() {
        JarRound first = rounds.getFirst();
        Map<String, Score> a = label.equals(PRIMARY) ? first.a().counters() : Map.of();
        Map<String, Score> b = label.equals(PRIMARY) ? first.b().counters() : Map.of();
        SortedMap<String, JarFigures.Counter> counters = new TreeMap<>();
        for (Map<String, Score> side : List.of(a, b)) {
            side.forEach((name, counted) -> counters.put(
                    name, new JarFigures.Counter(valueOf(a.get(name)), valueOf(b.get(name)), counted.unit())));
        }
        List<JarFigures.OfRound> each = rounds.stream()
                .map(round -> new JarFigures.OfRound(round.isWhole(), figures(round.a()), figures(round.b())))
                .toList();
        return new JarFigures(
                each, counters, first.a().jvmArguments(), first.b().jvmArguments());
    }

    private JarFigures.OfSide figures(Turns turns) {
        return new JarFigures.OfSide(known(nanos(turns)), known(cpuNanos(turns)), known(allocatedBytes(turns)));
    }

    private static @Nullable Double valueOf(@Nullable Score score) {
        return score == null ? null : known(score.value());
    }

    private static @Nullable Double known(double figure) {
        return Double.isFinite(figure) ? figure : null;
    }
}
