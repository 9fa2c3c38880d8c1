package pagedyno.harness.jars;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToLongFunction;
import pagedyno.harness.turns.Timing;

/** Some turns of one {@link JarFork}, and what they show. */
final class TurnLog {
    private final List<JarFork.Turn> turns = new ArrayList<>();
    private final int threads;

    TurnLog(int threads) {
        this.threads = threads;
    }

    void add(JarFork.Turn turn) {
        turns.add(turn);
    }

    int size() {
        return turns.size();
    }

    double sum(ToLongFunction<JarFork.Turn> figure) {
        return (double) turns.stream().mapToLong(figure).sum();
    }

    /** A turn's CPU time is shared between the benchmark and its fixtures by how long each took. */
    private double cpuNanos(List<JarFork.Turn> some) {
        return some.stream()
                        .mapToDouble(turn -> (double) turn.cpu()
                                * (double) turn.measured()
                                / (double) Math.max(
                                        1, Math.max(turn.measured(), Math.min(turn.wall(), turn.ready() / threads))))
                        .sum()
                / (double) some.stream().mapToLong(JarFork.Turn::operations).sum();
    }

    /** How much dearer an operation was in the second half of the turns, as a logarithm. */
    double drift() {
        return Math.log(cpuNanos(turns.subList(size() / 2, size())) / cpuNanos(turns.subList(0, size() / 2)));
    }

    /** Says why the CPU time of these turns is not that of the benchmark's work, and all of it. */
    Optional<String> problem() {
        if (sum(JarFork.Turn::operations) == 0) {
            return Optional.of("it finished no operation in a turn of " + JarFork.TURN_MILLIS + " ms");
        }
        if (sum(turn -> Math.min(turn.ready(), turn.measured())) < sum(JarFork.Turn::measured) / 2) {
            return Optional.of("it mostly waits, so its CPU time says little about its speed");
        }
        return sum(JarFork.Turn::outOfTurn) > sum(JarFork.Turn::cpu) / 20
                ? Optional.of("a thread of the benchmark kept working between its turns")
                : Optional.empty();
    }

    Timing timing(double usualDrift, boolean compiling) {
        double cpu = cpuNanos(turns);
        double wall = threads * sum(JarFork.Turn::measured) / sum(JarFork.Turn::operations);
        return new Timing(
                null,
                1,
                cpu,
                wall,
                0,
                Double.NaN,
                100 * cpu / wall,
                drift() - usualDrift,
                compiling,
                Map.of(),
                sum(JarFork.Turn::collector) / sum(JarFork.Turn::cpu),
                null);
    }

    static Timing refused(String cause) {
        return new Timing(null, 1, Double.NaN, Double.NaN, 0, Double.NaN, Double.NaN, 0, false, Map.of(), 0, cause);
    }
}
