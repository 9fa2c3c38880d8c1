package pagedyno.harness.jars;

import static java.util.Objects.requireNonNull;
import static pagedyno.harness.guest.TurnProfiler.PRIMARY;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import org.openjdk.jmh.annotations.Mode;
import pagedyno.harness.guest.Declared;
import pagedyno.harness.guest.TurnProfiler.Report;
import pagedyno.harness.guest.TurnProfiler.Score;
import pagedyno.harness.jars.JarBenchmark.Slot;
import pagedyno.harness.result.JmhJson;
import pagedyno.harness.result.Lists;

/** Some turns of one fork, and the figures that JMH would give for them. A figure of no turns is NaN. */
public record Turns(JarBenchmark benchmark, List<String> jvmArguments, List<Turn> turns) {
    Turns with(List<Turn> others) {
        return new Turns(benchmark, jvmArguments, others);
    }

    Turns in(Predicate<Slot> wanted) {
        return with(Lists.where(turns, turn -> wanted.test(turn.slot())));
    }

    /** By declared iteration. */
    List<Turns> iterations() {
        return Lists.grouped(turns, turn -> turn.slot().iteration()).stream()
                .map(this::with)
                .toList();
    }

    private Declared declared() {
        return benchmark.declared();
    }

    private double sum(ToDoubleFunction<Turn> figure) {
        return turns.stream().mapToDouble(figure).sum();
    }

    private double reported(ToDoubleFunction<Report> figure) {
        return sum(turn -> figure.applyAsDouble(turn.report()));
    }

    private double cpu(ToDoubleFunction<Turn.Cpu> figure) {
        return sum(turn -> figure.applyAsDouble(turn.cpu()));
    }

    /** The time of an operation that a result stands for. JMH averages the iterations' scores, and pools samples. */
    public double nanos(String label) {
        double weights = 0;
        double total = 0;
        for (Turns iteration : iterations()) {
            double weight = declared().mode() == Mode.SampleTime ? iteration.reported(Report::samples) : 1;
            double nanos = iteration.sum(turn -> timedNanos(turn.report(), label) * shareWithACore(turn))
                    / iteration.reported(Turns::count);
            weights += weight;
            total += weight * timeOrRate(nanos);
        }
        return timeOrRate(total / weights);
    }

    /** Turns a time into what the mode counts, and back. */
    private double timeOrRate(double figure) {
        return declared().mode() == Mode.Throughput ? 1 / figure : figure;
    }

    private static double count(Report report) {
        return (double) Math.max(1, report.operations());
    }

    private double timedNanos(Report report, String label) {
        double score = requireNonNull(report.scores().get(label), label).value();
        return count(report) * (double) declared().unit().toNanos(1) * timeOrRate(score);
    }

    /** Several threads may take the cores from each other, which is the benchmark's own cost. */
    private double shareWithACore(Turn turn) {
        return declared().threads() > 1 || benchmark.isSingleShot()
                ? 1
                : 1 - turn.cpu().starved() / (double) turn.report().wall();
    }

    /** For one operation, with the collector. It is NaN where the fixtures took most of the time, and would decide it. */
    public double cpuNanos() {
        double timed = declared().threads() == 1
                ? reported(report -> timedNanos(report, PRIMARY))
                : sum(turn -> (double) turn.slot().endNanos());
        double share = Math.min(1, timed / reported(Report::wall));
        return share < 0.5
                ? Double.NaN
                : share * cpu(cpu -> cpu.benchmark() + cpu.collector()) / reported(Report::allOperations);
    }

    /** The part of its threads' time in which they neither ran nor were ready to. */
    double waitingShare() {
        double busy = cpu(cpu -> cpu.benchmark() + cpu.ready() + cpu.collector());
        return Math.max(0, 1 - busy / (declared().threads() * reported(Report::wall)));
    }

    /** How many cores it kept busy, or would have. */
    double cores() {
        double used = cpu(Turn.Cpu::benchmark) / reported(Report::wall);
        return used > declared().threads() + 0.1 ? Math.ceil(used) : declared().threads();
    }

    /** Its CPU time between its turns, over their length. */
    double shareBetweenTurns() {
        return cpu(Turn.Cpu::betweenTurns) / reported(Report::wall);
    }

    /** For one operation. */
    public double allocatedBytes() {
        return reported(Report::allocatedBytes) / reported(Report::allOperations);
    }

    double allocatedBytesPerSecond() {
        return 1e9 * reported(Report::allocatedBytes) / reported(Report::wall);
    }

    /** For one call of the method, with its fixtures. */
    double callNanos() {
        return reported(Report::wall) * declared().operationsPerInvocation() / reported(Turns::count);
    }

    /** All of JMH's results in the declared unit, by their labels, and what its profilers would add. */
    Map<String, Score> scores() {
        Map<String, Score> scores = counters();
        for (String label : benchmark.rows().values()) {
            String unit = requireNonNull(turns.getFirst().report().scores().get(label))
                    .unit();
            scores.put(
                    label,
                    new Score(
                            timeOrRate(nanos(label) / (double) declared().unit().toNanos(1)), unit));
        }
        scores.put(JmhJson.ALLOCATION, new Score(allocatedBytes(), "B/op"));
        scores.put(JmhJson.CPU_TIME, new Score(cpuNanos(), "ns/op"));
        scores.values().removeIf(score -> !Double.isFinite(score.value()));
        return scores;
    }

    /** Its {@code @AuxCounters}. A benchmark that has any is never cut, so each turn is an iteration. */
    public Map<String, Score> counters() {
        Map<String, Score> counters = new TreeMap<>();
        for (Turn turn : turns) {
            turn.report().scores().forEach((label, score) -> {
                double part = score.value() / (score.unit().equals(JmhJson.EVENTS) ? 1 : turns.size());
                double sum = counters.containsKey(label) ? counters.get(label).value() : 0;
                counters.put(label, new Score(sum + part, score.unit()));
            });
        }
        benchmark.rows().values().forEach(counters::remove);
        return counters;
    }
}
