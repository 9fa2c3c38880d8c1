package pagedyno.harness.jars;

import java.util.Map;
import pagedyno.harness.jars.JarBenchmark.Slot;
import pagedyno.harness.result.JmhJson.Score;

/**
 * What a fork did in one iteration of JMH's, which is a declared iteration or a piece of one.
 *
 * @param wall in nanoseconds, with the fixtures
 * @param operations those that JMH timed; {@code allOperations} adds those with which threads wait for each other
 * @param scores JMH's results, by their labels
 */
record Turn(
        Slot slot,
        long wall,
        long operations,
        long allOperations,
        long samples,
        long allocatedBytes,
        Map<String, Score> scores,
        Cpu cpu) {

    /**
     * Nanoseconds, which are NaN where the system does not tell.
     *
     * @param benchmark the CPU time of the workers, and of any thread that they have started
     * @param ready how long those threads waited for a core
     * @param starved how long the busiest of them did, if it never waited for anything else
     * @param betweenTurns their CPU time since the last turn
     */
    record Cpu(double benchmark, double collector, double ready, double starved, double betweenTurns) {
        static final Cpu UNKNOWN = new Cpu(Double.NaN, Double.NaN, Double.NaN, 0, Double.NaN);
    }
}
