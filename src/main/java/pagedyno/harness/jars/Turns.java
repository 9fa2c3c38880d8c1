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
import pagedyno.harness.jars.JarBenchmark.Slot;
import pagedyno.harness.result.JmhJson.Score;
import pagedyno.harness.result.Lists;

/** Some turns of one fork, and the figures that JMH would give for them. A figure of no turns is NaN. */
public final class Turns {
    /** The unit of a counter that JMH adds up over the iterations. */
    private static final String EVENTS = "#";

    private final Declared benchmark;
    private final List<Turn> turns;

    Turns(Declared benchmark, List<Turn> turns) {
        this.benchmark = benchmark;
        this.turns = List.copyOf(turns);
    }

    Turns in(Predicate<Slot> wanted) {
        return new Turns(
                benchmark,
                turns.stream().filter(turn -> wanted.test(turn.slot())).toList());
    }

    /** By declared iteration. */
    List<Turns> iterations() {
        return Lists.grouped(turns, turn -> turn.slot().iteration()).stream()
                .map(some -> new Turns(benchmark, some))
                .toList();
    }

    private double sum(ToDoubleFunction<Turn> figure) {
        return turns.stream().mapToDouble(figure).sum();
    }

    /** The time of an operation that a result stands for. JMH averages the iterations' scores, and pools samples. */
    public double nanos(String label) {
        double weights = 0;
        double total = 0;
        for (Turns iteration : iterations()) {
            double weight = benchmark.mode() == Mode.SampleTime ? iteration.sum(Turn::samples) : 1;
            double nanos = iteration.sum(turn -> count(turn) * nanos(turn, label) * shareWithACore(turn))
                    / iteration.sum(Turns::count);
            weights += weight;
            total += weight * (isRate() ? 1 / nanos : nanos);
        }
        return isRate() ? weights / total : total / weights;
    }

    private boolean isRate() {
        return benchmark.mode() == Mode.Throughput;
    }

    private static double count(Turn turn) {
        return (double) Math.max(1, turn.operations());
    }

    private double nanos(Turn turn, String label) {
        double score = requireNonNull(turn.scores().get(label), label).value();
        return (double) benchmark.unit().toNanos(1) * (isRate() ? 1 / score : score);
    }

    /** Several threads may take the cores from each other, which is the benchmark's own cost. */
    private double shareWithACore(Turn turn) {
        return benchmark.threads() > 1 || benchmark.mode() == Mode.SingleShotTime
                ? 1
                : 1 - turn.cpu().starved() / (double) turn.wall();
    }

    /** The part of the turns that JMH timed, and that was not spent in fixtures. */
    private double timedShare() {
        double timed = benchmark.threads() == 1
                ? sum(turn -> count(turn) * nanos(turn, PRIMARY))
                : sum(turn -> (double) turn.slot().endNanos());
        return Math.min(1, timed / sum(Turn::wall));
    }

    /** For one operation, with the collector. It is NaN where the fixtures took most of the time, and would decide it. */
    public double cpuNanos() {
        return timedShare() < 0.5
                ? Double.NaN
                : timedShare()
                        * sum(turn -> turn.cpu().benchmark() + turn.cpu().collector())
                        / sum(Turn::allOperations);
    }

    /** Whether its CPU time is most of its score, or more. */
    public boolean mostlyComputes() {
        return !Double.isNaN(cpuNanos()) && waitingShare() < 0.5;
    }

    /** The part of its threads' time in which they neither ran nor were ready to. */
    double waitingShare() {
        double busy = sum(
                turn -> turn.cpu().benchmark() + turn.cpu().ready() + turn.cpu().collector());
        return Math.max(0, 1 - busy / (benchmark.threads() * sum(Turn::wall)));
    }

    /** How many cores it kept busy, or would have. */
    double cores() {
        double used = sum(turn -> turn.cpu().benchmark()) / sum(Turn::wall);
        return used > benchmark.threads() + 0.1 ? Math.ceil(used) : benchmark.threads();
    }

    /** Its CPU time between its turns, over their length. */
    double shareBetweenTurns() {
        return sum(turn -> turn.cpu().betweenTurns()) / sum(Turn::wall);
    }

    /** For one operation. */
    public double allocatedBytes() {
        return sum(Turn::allocatedBytes) / sum(Turn::allOperations);
    }

    double allocatedBytesPerSecond() {
        return 1e9 * sum(Turn::allocatedBytes) / sum(Turn::wall);
    }

    /** For one call of the method, with its fixtures. */
    double callNanos() {
        return sum(Turn::wall) * benchmark.operationsPerInvocation() / sum(Turns::count);
    }

    /** All of JMH's results in the declared unit, by their labels. */
    Map<String, Score> scores() {
        Map<String, Score> scores = new TreeMap<>(counters());
        for (String label : Lists.concat(List.of(PRIMARY), benchmark.methods())) {
            double time = nanos(label) / (double) benchmark.unit().toNanos(1);
            String unit = requireNonNull(turns.getFirst().scores().get(label)).unit();
            scores.put(label, new Score(isRate() ? 1 / time : time, unit));
        }
        return scores;
    }

    /** Its {@code @AuxCounters}. A benchmark that has any is never cut, so each turn is an iteration. */
    public Map<String, Score> counters() {
        Map<String, Score> counters = new TreeMap<>();
        for (Turn turn : turns) {
            turn.scores().forEach((label, score) -> {
                if (!label.equals(PRIMARY) && !benchmark.methods().contains(label)) {
                    double part = score.value() / (score.unit().equals(EVENTS) ? 1 : turns.size());
                    counters.merge(
                            label,
                            new Score(part, score.unit()),
                            (sum, _) -> new Score(sum.value() + part, sum.unit()));
                }
            });
        }
        return counters;
    }
}
